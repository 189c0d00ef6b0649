"""What can be said of a notebook before any of it runs, and so can be believed."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from .names import DEFINITIONS, IMPORTS
from .program import Program, Statement

MOST_LINES = 200  # of an answer's code, in feedback
MOST_NOTES = 20


@dataclass
class Excerpt:
    cell: int
    line: int
    text: str


@dataclass
class About:
    """One answer."""

    code: list[Excerpt] = field(default_factory=list)
    calls: list[str] = field(default_factory=list)  # the other answers that it uses
    variables: list[str] = field(default_factory=list)  # the notebook's variables that it reads
    forbidden: list[str] = field(default_factory=list)
    attempted: bool = False
    errors: list[str] = field(default_factory=list)  # lines of its cell that are not Python


def about(program: Program, answers: dict[str, list[str]]) -> dict[str, About]:
    """`answers` gives the names that each may not use."""
    found = {}
    for name, forbids in answers.items():
        last = program.binders.get(name, [])[-1:]
        own = [program.statements[i] for i in sorted(program.with_functions(last))]
        uses = {used for statement in own if statement.names for used in statement.names.uses}
        shown = [s for s in own if name in s.binds or not s.binds & answers.keys()]
        shown += [s for s in program.broken if s.binds & {name, *uses}]
        cells = {program.statements[i].cell for i in last}
        found[name] = About(
            [_excerpt(program, statement) for statement in shown[-6:]],
            sorted(uses & answers.keys() - {name}),
            sorted(program.variables(name) - answers.keys()),
            sorted(_words(program, name) & set(forbids)) if forbids else [],
            any(not program.names[i].stub for i in last),
            [f"{program.place(s)}\n{s.error}" for s in program.broken if s.cell in cells][:3],
        )
    return found


def notes(program: Program, needed: list[int], permits: Callable[[str], bool]) -> list[str]:
    """Lines that grading cannot honour, whether or not an answer depends on them."""
    found = []
    for i, (statement, names) in enumerate(zip(program.statements, program.names, strict=True)):
        if i in program.ours:
            continue
        unused_import = isinstance(statement.node, IMPORTS) and i not in needed
        if unused_import and not all(map(permits, names.imports)):
            found.append(f"{program.place(statement)}\nThat library is not there during grading.")
        elif re.match(r"!|%(?!%writefile|%file|time|pylab|run|matplotlibinline)", statement.text):
            found.append(f"{program.place(statement)}\nMagics and shell commands are not run.")
    return list(dict.fromkeys(found))[:MOST_NOTES]


def _words(program: Program, name: str) -> set[str]:
    """Identifiers behind an answer, but for the names of the student's own classes."""
    behind = program.behind([name], last_only=True)
    own = (program.statements[i] for i in behind)
    defined = {n for s in own if isinstance(s.node, DEFINITIONS) for n in s.binds}
    words = {word for i in behind for word in program.names[i].words}
    imported = {path.rpartition(".")[2] for i in behind for path in program.names[i].imports}
    return words - (defined - imported)


def _excerpt(program: Program, statement: Statement) -> Excerpt:
    lines = statement.lines[statement.span.start - 1 : statement.span.stop - 1]
    text = "\n".join(line[:300] for line in lines[:MOST_LINES]).rstrip()
    return Excerpt(program.numbers[statement.cell], statement.span.start, text)
