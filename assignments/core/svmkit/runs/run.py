"""What both runs share: the rule on libraries, fixed seeds, and the record of what went wrong."""

import builtins
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from svmkit.notebook.program import Place, Program, quoted

from ..answers import Answers
from ..libraries import BarredLibraryError, is_permitted, library_of
from ..outcomes import Cause, Missing, Raised
from .seeding import reseed

# Set while a saved notebook is run again, so that its own calls to `grader` do nothing.
RERUNNING = "SVMLAB_RERUNNING"


@dataclass(frozen=True)
class Setback:
    """A top-level statement that did not finish."""

    place: Place
    message: str
    cause: Cause = Cause.ERROR


def nothing(*args: Any, **kwargs: Any) -> None:
    pass


class Run(Answers):
    """A notebook, to be run and then asked for its answers."""

    ON_INTERRUPT = "It was stopped there, at the time limit."

    def __init__(self, program: Program, names: Collection[str], libraries: Collection[str]):
        self.module = ModuleType("__main__")
        super().__init__(vars(self.module))
        self.program, self.names, self.libraries = program, names, libraries
        self.on_statement: Callable[[Place], None] = nothing
        self.on_call: Callable[[], None] = nothing
        self.setbacks: list[Setback] = []
        self.out_of_memory = False
        self._may_draw = True  # random numbers. To seed them takes longer than most calls.
        self._label, self._calls = "", 0
        self._cells: dict[str, int] = {}  # by file name
        self._stubs: dict[str, Any] = {}
        self._own: dict[str, Any] = {}  # each answer as it was before any import replaced it
        self._undefined: dict[str, Setback] = {}  # why each name was not defined
        for cell, lines in program.broken:
            setback = Setback(Place(cell, lines.line), f"{quoted(cell, lines)}\n{lines.error}")
            self._failed(setback, lines.meant_to_define)
        reseed("statements")

    def statements(self) -> list[int]:
        """Those that it will run."""
        raise NotImplementedError

    def load(self, skip: Mapping[Place, Setback]) -> None:
        """Run the notebook, but for the statements that ended an earlier attempt."""
        raise NotImplementedError

    def start(self, label: str) -> None:
        """Begin a case. Its random numbers depend on the label, and not on what ran before."""
        self._label, self._calls = label, 0

    def is_defined(self, name: str) -> bool:
        return True  # every cell has had its turn, so what is missing is the notebook's fault

    def permits(self, module: str) -> bool:
        return is_permitted(module, self.libraries)

    def answer(self, name: str) -> Any:
        self._keep_own([name])
        is_stub = name in self._stubs and self._own.get(name) is self._stubs[name]
        if name in self._undefined and (is_stub or name not in self._own):
            setback = self._undefined[name]
            message = f"{name} was never defined, because of this:\n{setback.message}"
            return Missing(message, setback.cause)
        if name in self._own:
            return self._own[name]
        if name in self.namespace:
            return super().answer(name)
        return Missing(f"{name} is not defined anywhere in the notebook's code.")

    def call(self, function: Any, args: list[Any]) -> Any:
        self._calls += 1
        self.on_call()
        if self._may_draw:
            reseed(f"{self._label} {self._calls}")
        return function(*args)

    def place(self, filename: str, line: int) -> str:
        return f"Cell {self._cells.get(filename, '?')}, line {line}"

    def explain(self, error: BaseException) -> Raised:
        """A missing name is traced back to its first cause."""
        self.out_of_memory |= isinstance(error, MemoryError)
        raised = super().explain(error)
        if isinstance(error, NameError) and error.name:
            if first := self._undefined.get(error.name):
                so = f"So {error.name} was never defined, and the answer needs it."
                return Raised(f"{first.message}\n{so}", first.cause)
            if first := self._undefined.get("*"):
                return Raised(f"{first.message}\nThen:\n{raised.message}", first.cause)
        return raised

    def _builtins(self) -> dict[str, Any]:
        stand_ins = {"breakpoint": nothing, "exit": sys.exit, "quit": sys.exit}
        return vars(builtins) | stand_ins | {"__import__": self._import}

    def _begin(self, place: Place) -> None:
        self._keep_own(self.names)
        self.on_statement(place)

    def _define_stub(self, i: int) -> None:
        """Unless the name is defined where the analysis cannot see, as by `from mine import *`."""
        names = self.program.statements[i].names
        if not names.binds <= self.namespace.keys():
            exec(names.code, self.namespace)
            self._stubs |= {name: self.namespace[name] for name in names.binds}

    def _failed(self, setback: Setback, names: Iterable[str]) -> None:
        self.setbacks.append(setback)
        self._undefined |= dict.fromkeys(names, setback)

    def _keep_own(self, names: Iterable[str]) -> None:
        for name in self.namespace.keys() & names:
            value = self.namespace[name]
            is_kept = name in self._own and self._own[name] is value
            if not is_kept and not library_of(value, name):
                self._own[name] = value

    def _import(self, name: str, scope: Any = None, *args: Any, **kwargs: Any) -> Any:
        # A library's C code imports through its caller's builtins, with a list as its `fromlist`.
        by_library = len(args) > 1 and isinstance(args[1], list)
        if not by_library and not self.permits(name):
            raise BarredLibraryError(name)
        return __import__(name, scope, *args, **kwargs)
