"""Run a notebook's statements and answers, and trace a missing name back to its first cause."""

import builtins
import linecache
import sys
from collections.abc import Callable, Collection
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from ..kit.calls import Answers, Printed
from .program import Program, Statement
from .seeding import reseed

NOT_PERMITTED = "is not one of the libraries permitted in this lab"


class Shell:
    """Stands in for IPython's shell: magics and shell commands do nothing, but for %%writefile."""

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        if name in ("writefile", "file"):
            with open(line.split()[-1], "a" if "-a" in line.split() else "w") as file:
                file.write(cell)

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *args, **kwargs: None


class Session(Answers):
    def __init__(self, program: Program, libraries: Collection[str]) -> None:
        self.module = ModuleType("__main__")
        super().__init__(vars(self.module))
        self.program, self.libraries = program, libraries
        self.label, self.calls = "", 0
        self.on_call: Callable[[], None] = lambda: None
        self.out_of_memory = False
        self.problems: list[str] = []
        self.causes: dict[str, str] = {}  # why each name was not defined
        self.namespace["__builtins__"] = vars(builtins) | {
            "__import__": self._import,
            "display": print,
            "get_ipython": Shell,
            "exit": sys.exit,
            "quit": sys.exit,
        }
        for statement in program.statements:
            linecache.cache[statement.cell] = (0, None, statement.lines, "")
        for statement in program.broken:
            self.failed(statement, f"{program.place(statement)}\n{statement.error}")

    def run(self, i: int) -> None:
        statement, names = self.program.statements[i], self.program.names[i]
        if not names.inert:
            reseed(f"statement {i}")
        try:
            with redirect_stdout(Printed()), redirect_stderr(Printed()):
                exec(names.code, self.namespace)
        except BaseException as error:
            self.failed(statement, self.explain(error))

    def failed(self, statement: Statement, why: str) -> None:
        self.problems.append(why)
        for name in statement.binds:
            self.causes[name] = why

    def permits(self, module: str) -> bool:
        top = module.partition(".")[0]
        own = top.isidentifier() and (Path(f"{top}.py").exists() or Path(top).is_dir())
        return top in self.libraries or top in sys.stdlib_module_names or top == "__main__" or own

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
