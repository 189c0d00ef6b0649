"""How the fast run of a notebook differs from Jupyter's."""

import ast
import re
from collections.abc import Callable, Collection

from .names import IMPORTS
from .program import Program, quoted

MOST_NOTES = 20
MAGIC = re.compile(r"^[ \t]*[%!]|= *[%!]", re.MULTILINE)
NEVER_RUN = re.compile(r"!|%(?:pip|conda|matplotlib(?!inline))")
FROM_IPYTHON = {"display", "get_ipython", "IPython"}


def takes_shortcuts(program: Program, needed: Collection[int]) -> bool:
    """Whether the fast run leaves out or imitates anything of the student's."""
    if program.broken or not set(program.own) <= set(needed):
        return True
    if any(MAGIC.search(source) for _, source in program.cells):
        return True
    own = [program.statements[i] for i in program.own]
    return any(s.names.words & FROM_IPYTHON or _may_read_annotations(s.node) for s in own)


def notes_on(program: Program, needed: set[int], permits: Callable[[str], bool]) -> list[str]:
    """Lines that neither run can honour, whether or not an answer depends on them."""
    found = []
    for i in program.own:
        statement = program.statements[i]
        if isinstance(statement.node, IMPORTS):
            if i not in needed and not all(map(permits, statement.names.imports)):
                found.append((i, "That library is not there during grading."))
        elif NEVER_RUN.match(statement.text):
            found.append((i, "Magics like this and shell commands are not run."))
    return [
        f"{quoted(program.cell_of[i], program.statements[i])}\n{why}"
        for i, why in found[:MOST_NOTES]
    ]


def _may_read_annotations(node: ast.stmt) -> bool:
    """The fast run does not evaluate annotations, which classes and decorators can act on."""
    return isinstance(node, ast.ClassDef) or bool(getattr(node, "decorator_list", None))
