"""What can be said of each answer before any of the notebook runs, and so can be believed."""

import ast
from collections.abc import Collection
from dataclasses import dataclass
from hashlib import sha256

from .names import DEFINITIONS, IMPORTS, globals_read
from .old_numpy import may_be_old, old_idioms
from .program import Place, Program, quoted
from .shortcuts import stands_alone
from .statements import Lines, Statement

MOST_LINES = 200  # of one statement, in feedback
MOST_EXCERPTS = 10
MOST_SPANS = 500
MANY = 1 << 30
Span = tuple[int, int, int, int]  # the first cell and line, and the last


@dataclass(frozen=True)
class Excerpt:
    cell: int
    line: int
    text: str


@dataclass(frozen=True, kw_only=True)
class Dependencies:
    """One answer, and what it rests on."""

    attempted: bool = False
    code: tuple[Excerpt, ...] = ()
    digest: str = ""  # of every statement of the student's that could affect it
    spans: tuple[Span, ...] = ()  # of the statements behind it
    calls: tuple[str, ...] = ()  # the other answers that it uses
    variables: tuple[str, ...] = ()  # the notebook's, which it may read in place of an argument
    errors: tuple[str, ...] = ()  # lines of its cell that are not Python
    old_numpy: tuple[str, ...] = ()  # what to change, for each old idiom
    stands_alone: bool = False  # both runs call the same code, in the same state

    def includes(self, place: Place) -> bool:
        first, last = (place.cell, place.line), (place.cell, place.line or MANY)
        return any(span[:2] <= last and first <= span[2:] for span in self.spans)


def dependencies_of(name: str, program: Program, answers: Collection[str]) -> Dependencies:
    statements = program.statements
    involved = program.behind([name])
    behind = sorted(involved - program.given)
    last = last_definition(name, program)
    used = used_by(last, program)
    functions = [i for i in used if i in last or isinstance(statements[i].node, DEFINITIONS)]
    names = {name for i in functions for name in statements[i].names.uses}
    cells = {program.cell_of[i] for i in last}
    errors = [(cell, lines) for cell, lines in program.broken if cell in cells]
    return Dependencies(
        attempted=any(not statements[i].names.stub for i in last),
        code=_code(name, program, used, answers),
        digest=_digest(name, program, last, involved),
        spans=_spans(behind, program),
        calls=tuple(sorted(names.intersection(answers) - {name})),
        variables=tuple(sorted(_variables(functions, program).difference(answers))),
        errors=tuple(f"{quoted(cell, lines)}\n{lines.error}" for cell, lines in errors[:3]),
        old_numpy=_old_numpy([statements[i] for i in behind]),
        stands_alone=stands_alone(name, program, involved),
    )


def last_definition(name: str, program: Program) -> list[int]:
    """That statement, if there is one. A stub or an import does not replace the student's own."""
    binders = program.binders.get(name, [])
    for i in reversed(binders):
        statement = program.statements[i]
        if not statement.names.stub and not isinstance(statement.node, IMPORTS):
            return [i]
    return binders[-1:]


def used_by(start: list[int], program: Program) -> list[int]:
    """These statements, then the last definition of each name that they use, and so on."""
    found, seen = list(start), set[str]()
    for i in found:
        new = program.statements[i].names.uses - seen
        seen |= new
        found += [j for name in sorted(new) for j in last_definition(name, program)]
    return list(dict.fromkeys(found))


def _spans(behind: list[int], program: Program) -> tuple[Span, ...]:
    """Past a few hundred, one span takes in all the rest, which errs towards asking a TA."""
    cells, statements = program.cell_of, program.statements
    ends = [(i, i) for i in behind[:MOST_SPANS]]
    if len(behind) > MOST_SPANS:
        ends.append((behind[MOST_SPANS], behind[-1]))
    return tuple(
        (cells[i], statements[i].span[0], cells[j], statements[j].span[-1]) for i, j in ends
    )


def _variables(functions: list[int], program: Program) -> set[str]:
    """A constant, such as a tolerance, counts only where an argument goes unused."""
    found = set()
    for statement in (program.statements[i] for i in functions):
        node = statement.node
        read = {name for name in statement.names.uses if _is_variable(name, program)}
        if read and isinstance(node, ast.FunctionDef):
            if not _ignores_an_argument(node):
                read = {name for name in read if not _is_constant(name, program)}
            found |= read & globals_read(statement.names.code)
    return found


def _is_variable(name: str, program: Program) -> bool:
    last = (program.statements[i] for i in program.binders.get(name, [])[-1:])
    return any(not s.names.imports and not isinstance(s.node, DEFINITIONS) for s in last)


def _is_constant(name: str, program: Program) -> bool:
    statement = program.statements[program.binders[name][-1]]
    return not statement.names.uses and not isinstance(statement.node, ast.For)


def _ignores_an_argument(function: ast.FunctionDef) -> bool:
    named = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    return any(argument.arg not in named for argument in function.args.args)


def _code(
    name: str, program: Program, used: list[int], answers: Collection[str]
) -> tuple[Excerpt, ...]:
    """Its definition and the student's statements that it uses, but for the other answers."""
    statements = program.statements
    names = {name}.union(*(statements[i].names.uses for i in used))
    shown: list[tuple[int, Lines]] = [(program.cell_of[i], statements[i]) for i in used[:1]]
    shown += [(cell, lines) for cell, lines in program.broken if lines.meant_to_define & names]
    shown += [
        (program.cell_of[i], statements[i])
        for i in used[1:]
        if i not in program.given and statements[i].names.binds.isdisjoint(answers)
    ]
    excerpts = {_excerpt(cell, lines) for cell, lines in shown[:MOST_EXCERPTS]}
    return tuple(sorted(excerpts, key=lambda excerpt: (excerpt.cell, excerpt.line)))


def _excerpt(cell: int, lines: Lines) -> Excerpt:
    shortened = (line[:300] for line in lines.source.split("\n")[:MOST_LINES])
    return Excerpt(cell, lines.span.start, "\n".join(shortened).rstrip())


def _digest(name: str, program: Program, last: list[int], behind: set[int]) -> str:
    """Where the definition cannot be seen, as behind `%run`, any statement could matter."""
    is_seen = any(i not in program.given for i in last)
    involved = sorted(behind | program.always_needed) if is_seen else program.own
    sources = [program.statements[i].source for i in involved if i not in program.given]
    names = {name}.union(*(program.statements[i].names.uses for i in involved))
    sources += [lines.source for _, lines in program.broken if lines.meant_to_define & names]
    return sha256("\n".join(sources).encode()).hexdigest()[:16]


def _old_numpy(statements: list[Statement]) -> tuple[str, ...]:
    if not any(map(may_be_old, statements)):
        return ()
    return tuple(old_idioms(statement.node for statement in statements))
