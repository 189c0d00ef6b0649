"""A notebook's statements in order, and those that a name can depend on.

Statements are known by their index. Every search here visits a statement and a name once.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from .names import DEFINITIONS, IMPORTS
from .statements import Lines, NotPython, Statement, statements_in

# With one of these in the notebook, any statement could define or use any name.
OPAQUE = {"eval", "exec", "globals", "vars", "locals", "modules", "__main__", "builtins"}
# Calls to these can change what a later statement sees, without assigning to anything.
REACHING_OUT = {"open", "setattr"}
WRITES_A_FILE = re.compile(r"%%(writefile|file)")
# Bare calls into these only draw or wait, where others may set options that an answer relies on.
IDLE = re.compile(
    r"(matplotlib|mpl_toolkits|pylab|seaborn|IPython|ipywidgets|time|svmkit|\w*pictures)\b"
)


@dataclass(frozen=True)
class Place:
    cell: int  # counted from 1, over cells of every kind
    line: int  # 0 for the cell as a whole


def texts_of(cells: Iterable[str]) -> set[str]:
    return {statement.text for cell in cells for statement in statements_in(cell)}


def quoted(cell: int, lines: Lines) -> str:
    text = "".join(lines.cell_lines[lines.line - 1 : lines.line]).strip()
    return f"Cell {cell}, line {lines.line}: {text:.200}"


class Program:
    def __init__(self, cells: Iterable[tuple[int, str]] = (), released: Collection[str] = ()):
        """`cells` are numbered sources. `released` has the texts of the release's statements."""
        self.cells = list(cells)
        self.statements: list[Statement] = []
        self.cell_of: list[int] = []
        self.broken: list[tuple[int, NotPython]] = []
        self.given: set[int] = set()  # stubs, and statements that came with the notebook
        self.yielded: list[tuple[int, Statement]] = []  # given ones that would undo the student's
        self.binders: dict[str, list[int]] = defaultdict(list)
        students: dict[str, Statement] = {}
        for number, source in self.cells:
            for statement in statements_in(source):
                if isinstance(statement, NotPython):
                    self.broken.append((number, statement))
                    continue
                if statement.names.stub or statement.text in released:
                    if _would_undo(statement, students):
                        self.yielded.append((number, statement))
                        continue
                    self.given.add(len(self.statements))
                else:
                    students |= dict.fromkeys(statement.names.binds, statement)
                for name in statement.names.binds:
                    self.binders[name].append(len(self.statements))
                self.statements.append(statement)
                self.cell_of.append(number)

    @cached_property
    def own(self) -> list[int]:
        """The statements that the student wrote."""
        return [i for i in range(len(self.statements)) if i not in self.given]

    def place(self, i: int) -> Place:
        return Place(self.cell_of[i], self.statements[i].line)

    def definitions(self, names: Iterable[str]) -> set[int]:
        """The statements that define or assign into these names, and so on for what they use."""
        found: set[int] = set()
        seen = set(names)
        waiting = list(seen)
        while waiting:
            name = waiting.pop()
            storing = [i for i in self._storers.get(name, ()) if self._acts(i)]
            for i in {*self.binders.get(name, ()), *storing} - found:
                found.add(i)
                waiting += self.statements[i].names.uses - seen
                seen |= self.statements[i].names.uses
        return found

    def behind(self, names: Iterable[str], start: Iterable[int] = ()) -> set[int]:
        """As `definitions`, with every statement that may change those values by using them."""
        found: set[int] = set()
        live: set[str] = set()
        followed: set[str] = set()
        new_names, new_statements = [*names, "*"], list(start)
        while new_names or new_statements:
            if new_statements:
                i = new_statements.pop()
                if i not in found:
                    found.add(i)
                    new_names += self.statements[i].names.uses
                    if self._acts(i):  # what it makes may be an alias of what it used
                        new_names += self.statements[i].names.binds
            elif (name := new_names.pop()) not in live:
                live.add(name)
                new_statements += self.binders.get(name, ())
                new_statements += self._running(self._may_change(name), followed)
        return found

    def needed(self, answers: Iterable[str]) -> list[int]:
        """The statements of the fast run: all but those that seem unable to affect an answer."""
        return sorted(self.behind(answers) | self.always_needed)

    @cached_property
    def always_needed(self) -> set[int]:
        return self.behind([], self._far_reaching)

    @cached_property
    def is_opaque(self) -> bool:
        """Whether any statement could define or use any name."""
        return any(not OPAQUE.isdisjoint(self.statements[i].names.words) for i in self.own)

    def _may_change(self, name: str) -> list[int]:
        is_data = any(not self.statements[i].names.inert for i in self.binders.get(name, ()))
        touching = self._users.get(name, []) if is_data else []
        return self._storers.get(name, []) + touching

    def _running(self, statements: Iterable[int], followed: set[str]) -> list[int]:
        """Those of these that act, and those that act by calling a function among them."""
        reached = list(statements)
        for i in reached:
            node = self.statements[i].node
            if isinstance(node, DEFINITIONS) and node.name not in followed:
                followed.add(node.name)
                reached += self._users.get(node.name, ())
        return [i for i in reached if self._acts(i)]

    def _acts(self, i: int) -> bool:
        """Whether running it can change a value. The given demos do so only by assigning."""
        names = self.statements[i].names
        return not names.inert and (i not in self.given or bool(names.stores))

    @cached_property
    def _far_reaching(self) -> list[int]:
        """Statements whose effect cannot be followed by name, such as writing a file."""
        if self.is_opaque:
            return self.own
        libraries = {
            name
            for statement in self.statements
            if not isinstance(statement.node, DEFINITIONS)
            and any(not IDLE.match(path) for path in statement.names.imports)
            for name in statement.names.binds
        }
        direct = [i for i in self.own if _reaches_out(self.statements[i], libraries)]
        return self._running(direct, set())

    @cached_property
    def _users(self) -> dict[str, list[int]]:
        return _by_name(statement.names.uses for statement in self.statements)

    @cached_property
    def _storers(self) -> dict[str, list[int]]:
        return _by_name(statement.names.stores for statement in self.statements)


def _by_name(names_of_each: Iterable[set[str]]) -> dict[str, list[int]]:
    index = defaultdict(list)
    for i, names in enumerate(names_of_each):
        for name in names:
            index[name].append(i)
    return index


def _reaches_out(statement: Statement, libraries: set[str]) -> bool:
    names = statement.names
    sets_an_option = (names.stores | names.commands) & libraries
    return bool(sets_an_option or names.uses & REACHING_OUT or WRITES_A_FILE.match(statement.text))


def _would_undo(given: Statement, students: dict[str, Statement]) -> bool:
    """Stubs and demos yield to the student. A given function yields only to the student's own."""
    earlier = [students[name] for name in given.names.binds & students.keys()]
    if isinstance(given.node, DEFINITIONS) and not given.names.stub:
        return any(isinstance(statement.node, DEFINITIONS) for statement in earlier)
    return bool(earlier) and not isinstance(given.node, IMPORTS)
