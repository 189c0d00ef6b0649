"""What a notebook means: its statements in order, and those that its answers can depend on.

Nothing here runs student code.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha1

from .names import DEFINITIONS, IMPORTS, Names, globals_read, names_in
from .statements import PARSE_ERRORS, Broken, split

# With one of these in the notebook, any statement could define or use any name.
OPAQUE = {"eval", "exec", "globals", "vars", "locals", "modules", "__main__", "builtins"}
# Calls to these can change what a later statement sees, without assigning to anything.
REACHING_OUT = {"open", "setattr"}
# Bare calls into these only draw or wait, where others may set options that an answer relies on.
IDLE = re.compile(r"(matplotlib|mpl_toolkits|pylab|seaborn|IPython|ipywidgets|time|svmkit)\b")
MAY_DEFINE = re.compile(r"(?:\b(?:def|class|import|as)\s+(\w+)|^(\w+)[ \t]*=)", re.MULTILINE)


@dataclass
class Statement:
    cell: str  # a file name made from the cell's source, so that parsing can be cached
    lines: list[str]  # of the whole cell
    line: int
    binds: set[str]  # if it is not Python, the names that it seems meant to define
    span: range
    node: ast.stmt | None = None
    names: Names | None = None
    error: str = ""

    @cached_property
    def text(self) -> str:
        """Its own lines, without the white space that an export may change."""
        return "".join("".join(self.lines[self.span.start - 1 : self.span.stop - 1]).split())


@lru_cache(4096)
def statements_in(source: str) -> list[Statement]:
    cell, lines = f"<cell {sha1(source.encode()).hexdigest()}>", source.split("\n")
    found = []
    for piece in split(source):
        if isinstance(piece, ast.stmt):
            span = range(piece.lineno, (piece.end_lineno or piece.lineno) + 1)
            try:
                names = names_in(piece, cell)
                found.append(Statement(cell, lines, piece.lineno, names.binds, span, piece, names))
                continue
            except PARSE_ERRORS as error:  # such as `return` outside a function
                piece = Broken.by(error, span)
        text = "\n".join(lines[piece.span.start - 1 : piece.span.stop - 1])
        meant = {a or b for a, b in MAY_DEFINE.findall(text)}
        found.append(Statement(cell, lines, piece.line, meant, piece.span, error=piece.message))
    return found


def texts_of(cells: Iterable[str]) -> set[str]:
    return {statement.text for cell in cells for statement in statements_in(cell)}


def _would_undo(ours: Statement, students: dict[str, Statement]) -> bool:
    """Stubs and demos yield to the student. A given function yields only to the student's own."""
    earlier = [students[name] for name in ours.binds & students.keys()]
    if isinstance(ours.node, DEFINITIONS) and not (ours.names and ours.names.stub):
        return any(isinstance(statement.node, DEFINITIONS) for statement in earlier)
    return bool(earlier) and not isinstance(ours.node, IMPORTS)


class Program:
    def __init__(self, cells: Iterable[tuple[int, str]] = (), released: Collection[str] = ()):
        """`cells` are numbered sources. `released` has the texts of the release's statements."""
        self.statements: list[Statement] = []
        self.names: list[Names] = []
        self.broken: list[Statement] = []
        self.numbers: dict[str, int] = {}
        self.ours: set[int] = set()
        self.binders: dict[str, list[int]] = defaultdict(list)
        students: dict[str, Statement] = {}
        for number, source in cells:
            for statement in statements_in(source):
                self.numbers[statement.cell] = number
                if statement.names is None:
                    self.broken.append(statement)
                    continue
                if statement.names.stub or statement.text in released:
                    if _would_undo(statement, students):
                        continue
                    self.ours.add(len(self.statements))
                else:
                    students |= dict.fromkeys(statement.binds, statement)
                for name in statement.binds:
                    self.binders[name].append(len(self.statements))
                self.statements.append(statement)
                self.names.append(statement.names)

    def place(self, statement: Statement) -> str:
        text = "".join(statement.lines[statement.line - 1 : statement.line]).strip()
        return f"Cell {self.numbers[statement.cell]}, line {statement.line}: {text:.200}"

    def behind(self, names: Iterable[str], *, last_only: bool = False) -> set[int]:
        """The statements that define these names, what those use, and so on."""
        found: set[int] = set()
        waiting = list(names)
        while waiting:
            for i in self.binders.get(waiting.pop(), [])[-1 if last_only else 0 :]:
                if i not in found:
                    found.add(i)
                    waiting += self.names[i].uses
        return found

    def needed(self, answers: Iterable[str]) -> list[int]:
        """The statements to run: all but those that cannot affect an answer."""
        active = {
            i: self._effects(i)
            for i, names in enumerate(self.names)
            if not names.inert and (i not in self.ours or names.stores)
        }
        own = [i for i in range(len(self.names)) if i not in self.ours]
        needed = self.behind([*answers, "*"])
        if any(self.names[i].words & OPAQUE for i in own):
            needed |= {*own, *self.behind(name for i in own for name in self.names[i].uses)}
        while True:
            live = {name for i in needed for name in self.names[i].uses}.union(answers)
            # What a needed statement makes may be an alias of what it used.
            live.update(*(self.names[i].binds for i in needed & active.keys()))
            stored = {name for i in needed for name in self.names[i].stores}
            mutable = {name for name in live if name in stored or self._is_data(name)}
            more = {
                i
                for i, (uses, stores, reaches_out) in active.items()
                if stores & live or (i not in self.ours and (reaches_out or uses & mutable))
            } - needed
            if not more:
                return sorted(needed)
            needed |= more | self.behind(name for i in more for name in self.names[i].uses)

    def variables(self, answer: str) -> set[str]:
        """The notebook's variables that an answer's functions read."""
        functions = self.with_functions(self.binders.get(answer, [])[-1:])
        return {
            name
            for i in functions
            if isinstance(self.statements[i].node, DEFINITIONS)
            for name in self.names[i].uses
            for j in self.binders.get(name, [])[-1:]
            if not self.names[j].imports
            and not isinstance(self.statements[j].node, DEFINITIONS)
            and name in globals_read(self.names[i].code)
        }

    def with_functions(self, start: Iterable[int]) -> set[int]:
        """These statements and the notebook's functions that they may call."""
        found, waiting = set(start), list(start)
        while waiting:
            for name in self.names[waiting.pop()].uses:
                for i in self.binders.get(name, ()):
                    if i not in found and isinstance(self.statements[i].node, DEFINITIONS):
                        found.add(i)
                        waiting.append(i)
        return found

    def _effects(self, i: int) -> tuple[set[str], set[str], bool]:
        """What running it may read and change, and whether it may change a library or a file."""
        run = [self.names[j] for j in self.with_functions([i])]
        uses = {name for names in run for name in names.uses}
        stores = {name for names in run for name in names.stores}
        touched = stores.union(*(names.commands for names in run))
        writes_file = "get_ipython" in uses and bool(
            re.match(r"%%(writefile|file)", self.statements[i].text)
        )
        reaches_out = (
            writes_file or bool(uses & REACHING_OUT) or any(map(self._in_library, touched))
        )
        return uses, stores, reaches_out

    def _in_library(self, name: str) -> bool:
        """Whether the name is a library's object, directly or as in `options = solvers.options`."""
        binders = list(self.binders.get(name, ()))
        for i in binders[:]:
            node = self.statements[i].node
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.Attribute | ast.Name):
                binders += [j for used in self.names[i].uses for j in self.binders.get(used, ())]
        return any(
            not IDLE.match(path) and not path.endswith("pictures")
            for i in binders
            if not isinstance(self.statements[i].node, DEFINITIONS)
            for path in self.names[i].imports
        )

    def _is_data(self, name: str) -> bool:
        return any(not self.names[i].inert for i in self.binders.get(name, ()))
