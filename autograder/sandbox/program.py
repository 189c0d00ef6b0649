"""What a notebook means: its statements in order, and those that its answers can depend on.

Nothing here runs student code.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from .names import DEFINITIONS, IMPORTS, Names, names_in
from .statements import PARSE_ERRORS, Broken, split

# With one of these in the notebook, any statement could define any name.
OPAQUE = {"exec", "globals", "vars", "locals", "__main__", "builtins", "__builtins__"}
# Calls to these can change what a later statement sees, without assigning to anything.
REACHING_OUT = {"open", "setattr"}
# Bare calls into these only draw or wait, where others may set options that an answer relies on.
IDLE = re.compile(r"(matplotlib|mpl_toolkits|pylab|seaborn|IPython|ipywidgets|time|svmkit)\b")
MAY_DEFINE = re.compile(r"(?:\b(?:def|class|import|as)\s+(\w+)|^(\w+)[ \t]*=)", re.MULTILINE)


@dataclass
class Statement:
    cell: int
    line: int
    source: str
    node: ast.stmt | None
    names: Names | None  # None if it is not Python
    error: str = ""

    @property
    def place(self) -> str:
        text = self.source.split("\n")[self.line - 1].strip()
        return f"Cell {self.cell}, line {self.line}: {text:.200}"

    @property
    def text(self) -> str:
        """Its own lines, with white space that an export may change left out."""
        end = self.node.end_lineno if self.node else self.line
        return "".join("".join(self.source.split("\n")[self.line - 1 : end]).split())


@cache
def statements_in(cell: int, source: str) -> list[tuple[Statement, set[str]]]:
    """Each statement, with the names that it defines or, if it is broken, seems meant to."""
    found = []
    for piece in split(source):
        if isinstance(piece, ast.stmt):
            try:
                names = names_in(piece, f"<cell {cell}>")
                found.append((Statement(cell, piece.lineno, source, piece, names), names.binds))
                continue
            except PARSE_ERRORS as error:  # such as `return` outside a function
                text = "\n".join(source.split("\n")[piece.lineno - 1 : piece.end_lineno])
                line = getattr(error, "lineno", None) or piece.lineno
                piece = Broken(text, line, f"SyntaxError: {getattr(error, 'msg', error)}")
        meant = {a or b for a, b in MAY_DEFINE.findall(piece.source)}
        found.append((Statement(cell, piece.line, source, None, None, piece.message), meant))
    return found


class Program:
    def __init__(self, cells: Iterable[tuple[int, str]], is_ours: Callable[[Statement], bool]):
        """`cells` are numbered sources. `is_ours` knows the release's own unedited statements."""
        self.statements: list[Statement] = []
        self.names: list[Names] = []
        self.broken: list[tuple[Statement, set[str]]] = []
        self.ours: set[int] = set()
        self.binders: dict[str, list[int]] = defaultdict(list)
        students: set[str] = set()
        for cell, source in cells:
            for statement, binds in statements_in(cell, source):
                if statement.names is None:
                    self.broken.append((statement, binds))
                    continue
                if statement.names.stub or is_ours(statement):
                    if binds & students and not isinstance(statement.node, IMPORTS):
                        continue  # it would undo the student's work
                    self.ours.add(len(self.statements))
                else:
                    students |= binds
                for name in binds:
                    self.binders[name].append(len(self.statements))
                self.statements.append(statement)
                self.names.append(statement.names)

    def behind(self, names: Iterable[str]) -> set[int]:
        """The statements that define these names, what those use, and so on."""
        found: set[int] = set()
        waiting = list(names)
        while waiting:
            for i in self.binders.get(waiting.pop(), ()):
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
        everything = any(uses & OPAQUE for uses, _, _ in active.values())
        needed = self.behind([*answers, "*"])
        while True:
            live = {name for i in needed for name in self.names[i].uses}.union(answers)
            stored = {name for i in needed for name in self.names[i].stores}
            mutable = {name for name in live if name in stored or self._is_data(name)}
            more = {
                i
                for i, (uses, stores, reaches_out) in active.items()
                if stores & live
                or (i not in self.ours and (everything or reaches_out or uses & mutable))
            } - needed
            if not more:
                return sorted(needed)
            needed |= more | self.behind(name for i in more for name in self.names[i].uses)

    def variables(self, answer: str) -> set[str]:
        """The notebook's variables that an answer's functions read."""
        functions = self._with_functions(self.binders.get(answer, [])[-1:])
        return {
            name
            for i in functions
            if isinstance(self.statements[i].node, DEFINITIONS)
            for name in self.names[i].uses
            for j in self.binders.get(name, [])[-1:]
            if not self.names[j].imports and not isinstance(self.statements[j].node, DEFINITIONS)
        }

    def _with_functions(self, start: Iterable[int]) -> set[int]:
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
        run = [self.names[j] for j in self._with_functions([i])]
        uses = {name for names in run for name in names.uses}
        stores = {name for names in run for name in names.stores}
        touched = stores.union(*(names.commands for names in run))
        writes_file = "get_ipython" in uses and bool(
            re.match(r"\s*%%(writefile|file)\b", self.statements[i].source)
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
