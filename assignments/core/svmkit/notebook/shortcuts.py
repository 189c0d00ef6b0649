"""How the fast run of a notebook differs from Jupyter's."""

import ast
import builtins
import re
from collections.abc import Callable, Collection

from .names import DEFINITIONS, IMPORTS
from .program import Program, quoted
from .statements import Statement

MOST_NOTES = 20
MAGIC = re.compile(r"^[ \t]*[%!]|= *[%!]", re.MULTILINE)
NEVER_RUN = re.compile(r"!|%(?:pip|conda|matplotlib(?!inline))")
CHANGES_NO_NAME = re.compile(r"!|%(?:pip|conda|matplotlib)")
FROM_IPYTHON = {"display", "get_ipython", "IPython"}
STATELESS = re.compile(r"(numpy|math|random|itertools)(\.\w+)*")  # each call is seeded afresh
SOLVERS = re.compile(r"(cvxopt|cvxpy|scipy)(\.\w+)*")  # their options can be set from afar
BUILT_IN = set(vars(builtins))
READS_A_FILE = {"open", "load", "loadtxt", "genfromtxt", "fromfile", "memmap", "io", "load_npz"}


def takes_shortcuts(program: Program, needed: Collection[int]) -> bool:
    """Whether the fast run leaves out or imitates anything of the student's."""
    if program.broken or not set(program.own) <= set(needed):
        return True
    if any(MAGIC.search(source) for _, source in program.cells):
        return True
    own = [program.statements[i] for i in program.own]
    return any(s.names.words & FROM_IPYTHON or _may_read_annotations(s.node) for s in own)


def may_draw(statement: Statement) -> bool:
    """Whether it could use random numbers, itself or through anything that it imports."""
    is_plain = all(map(STATELESS.fullmatch, statement.names.imports))
    return "rand" in statement.source or not is_plain


def stands_alone(name: str, program: Program, behind: Collection[int]) -> bool:
    """Whether nothing that the fast run leaves out or imitates can change what this answer returns.

    It must rest on functions and constants that are each defined once, and on libraries that
    nothing else can alter. All that is left out could then do is cause or cure an error, so it may
    not catch one.
    """
    statements = [program.statements[i] for i in behind]
    defined = [s for s in statements if not s.names.stub and not isinstance(s.node, IMPORTS)]
    imports = [s for s in statements if isinstance(s.node, IMPORTS)]
    names = [bound for statement in defined for bound in statement.names.binds]
    names += {bound for statement in imports for bound in statement.names.binds}
    return (
        len(set(names) - BUILT_IN) == len(names)
        and all(_is_plain(statement, name) for statement in statements)
        and not _shares_a_solver(program, behind)
        and not program.broken
        and not program.is_opaque
        and not any(_may_change_a_name(program.statements[i]) for i in program.own)
    )


def _is_plain(statement: Statement, answer: str) -> bool:
    names = statement.names
    sets_the_answer = isinstance(statement.node, ast.Assign) and names.binds == {answer}
    return (
        (names.inert or (sets_the_answer and not names.stores))
        and all(STATELESS.fullmatch(path) or SOLVERS.fullmatch(path) for path in names.imports)
        and READS_A_FILE.isdisjoint(names.words)
        and "except" not in statement.source
    )


def _shares_a_solver(program: Program, behind: Collection[int]) -> bool:
    """Whether any other code of the student's names a solver's library that the answer uses."""
    statements = program.statements
    solvers = {library for i in behind for library in _solvers_in(statements[i])}
    if not solvers:
        return False
    importing = [s for s in statements if _solvers_in(s) & solvers]
    names = solvers.union(
        *(s.names.binds for s in importing if not isinstance(s.node, DEFINITIONS))
    )
    others = [statements[i] for i in program.own if i not in behind]
    return any(names & s.names.words for s in others if not isinstance(s.node, IMPORTS))


def _solvers_in(statement: Statement) -> set[str]:
    return {found[1] for found in map(SOLVERS.fullmatch, statement.names.imports) if found}


def _may_change_a_name(statement: Statement) -> bool:
    return "get_ipython" in statement.names.words and not CHANGES_NO_NAME.match(statement.text)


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
