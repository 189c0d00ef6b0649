"""Run a notebook's statements and answers, and trace a missing name back to its first cause."""

import builtins
import linecache
import sys
from collections.abc import Callable, Collection
from contextlib import redirect_stderr, redirect_stdout
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any

from ..kit.calls import Answers, Outcome, Printed
from ..kit.libraries import is_permitted
from .program import Program, Statement
from .seeding import reseed

NOT_PERMITTED = "is not one of the libraries permitted in this lab"


def _nothing(*args: Any, **kwargs: Any) -> None:
    pass


class Shell:
    """Stands in for IPython's shell: magics and shell commands do nothing, but for %%writefile."""

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        if name in ("writefile", "file"):
            path = Path(line.split()[-1])
            path.parent.mkdir(parents=True, exist_ok=True)  # the student's `!mkdir` did not run
            with open(path, "a" if "-a" in line.split() else "w") as file:
                file.write(cell)
            invalidate_caches()

    def __getattr__(self, name: str) -> Callable[..., None]:
        return _nothing


class Session(Answers):
    def __init__(self, program: Program, libraries: Collection[str]) -> None:
        self.module = ModuleType("__main__")
        super().__init__(vars(self.module))
        self.program, self.libraries = program, libraries
        self.label, self.calls = "", 0
        self.on_call: Callable[[], None] = lambda: None
        self.out_of_memory = False
        self.stubs: set[str] = set()
        self.problems: list[str] = []
        self.causes: dict[str, str] = {}  # why each name was not defined
        self.namespace["__builtins__"] = vars(builtins) | {
            "__import__": self._import,
            "breakpoint": _nothing,
            "display": _nothing,
            "get_ipython": Shell,
            "exit": sys.exit,
            "quit": sys.exit,
        }
        reseed("statements")
        for statement in program.statements:
            linecache.cache[statement.cell] = (0, None, statement.lines, "")
        for statement in program.broken:
            self.failed(statement, f"{program.place(statement)}\n{statement.error}")

    def run(self, i: int) -> None:
        statement, names = self.program.statements[i], self.program.names[i]
        if names.stub:
            if names.binds <= self.namespace.keys():
                return  # defined where the analysis cannot see, as by `from mine import *`
            self.stubs |= names.binds
        try:
            with redirect_stdout(Printed()), redirect_stderr(Printed()):
                exec(names.code, self.namespace)
            if not names.stub:
                self.stubs -= names.binds
        except BaseException as error:
            self.failed(statement, self.explain(error))

    def failed(self, statement: Statement, why: str) -> None:
        self.problems.append(why)
        for name in statement.binds:
            self.causes[name] = why

    def permits(self, module: str) -> bool:
        return is_permitted(module, self.libraries)

    def outcome(self, name: str, calls: list[list[Any]]) -> Outcome:
        if name in self.stubs and name in self.causes:  # an attempt that never replaced the stub
            return Outcome(error=self.missing(name))
        return super().outcome(name, calls)

    def call(self, function: Any, args: list[Any]) -> Any:
        self.calls += 1
        self.on_call()
        reseed(f"{self.label} {self.calls}")
        return function(*args)  # freshly decoded, so the answer may change them

    def start(self, label: str) -> None:
        """Begin a case. Its random numbers depend on the label, and not on what ran before."""
        self.label, self.calls = label, 0

    def missing(self, name: str) -> str:
        if name in self.causes:
            return f"{name} was never defined, because of this:\n{self.causes[name]}"
        return f"{name} is not defined anywhere in the notebook's code."

    def place(self, filename: str, line: int) -> str:
        return f"Cell {self.program.numbers.get(filename, '?')}, line {line}"

    def explain(self, error: BaseException) -> str:
        self.out_of_memory |= isinstance(error, MemoryError)
        if isinstance(error, NameError) and error.name:
            if cause := self.causes.get(error.name):
                return f"{cause}\nSo {error.name} was never defined, and the answer needs it."
            if cause := self.causes.get("*"):
                return f"{cause}\nThen:\n{super().explain(error)}"
        return super().explain(error)

    def _import(self, name: str, scope: Any = None, *args: Any, **kwargs: Any) -> Any:
        # A library's C code imports through its caller's builtins, with a list as its `fromlist`.
        by_library = len(args) > 1 and isinstance(args[1], list)
        if not by_library and not self.permits(name):
            raise ModuleNotFoundError(f"{name} {NOT_PERMITTED}")
        return __import__(name, scope, *args, **kwargs)
