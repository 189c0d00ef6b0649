"""The full run: every cell in IPython's real shell, as Jupyter would run it.

Only statements that came with the notebook, and that nothing of the student's mentions, are left
out: the pictures and the checks. And an untouched stub still never undoes an answer.
"""

import os
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from types import CodeType
from typing import Any

from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.profiledir import ProfileDir
from traitlets.config import Config

from svmkit.notebook.program import IDLE, Place, Program
from svmkit.notebook.splitting import blank_lines_above
from svmkit.notebook.statements import Statement

from ..answers import Printed
from ..outcomes import Cause
from .run import Run, Setback, nothing

# These did not happen in the student's own Jupyter, so there the cell went on.
ONLY_HERE = (
    Cause.INTERRUPT,
    Cause.SYSTEM,
    Cause.BARRED_LIBRARY,
    Cause.HELPER_IMPORT,
    Cause.OLD_NUMPY,
)


class Shell(InteractiveShell):
    """Has no screen and no terminal, and lets its run decide on each top-level statement."""

    run: "FullRun"
    place: Place | None = None  # of the statement in hand
    stops = False  # whether its error would have ended the cell in the student's Jupyter too
    system = enable_gui = showsyntaxerror = nothing

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Every error comes here, even one that a magic such as %run does not pass on."""
        if error := sys.exc_info()[1]:
            self.stops = self.run.record(self.place, error)

    async def run_code(self, code: CodeType, result: Any = None, *, async_: bool = False) -> Any:
        """Returns whether the cell stops here."""
        execute: Callable[..., Awaitable[bool]] = super().run_code
        if self.place:  # a magic such as %%capture runs its body as a cell
            self.run.note_file(code)
            return await execute(code, result, async_=async_) and self.stops
        self.place = self.run.admit(code)
        try:
            return self.place and await execute(code, result, async_=async_) and self.stops
        finally:
            self.place = None


class Profile(ProfileDir):
    check_startup_dir = nothing  # it copies a file with its mode, which a worker may not set


class FullRun(Run):
    def __init__(self, program: Program, names: Collection[str], libraries: Collection[str]):
        super().__init__(program, names, libraries)
        self._wanted = set(self.statements())
        self._yielded = {Place(n, line) for n, given in program.yielded for line in given.span}
        self._at_line: dict[Place, list[int]] = defaultdict(list)
        for i, statement in enumerate(program.statements):
            for line in statement.span:
                self._at_line[Place(program.cell_of[i], line)].append(i)
        self._skip: Mapping[Place, Setback] = {}
        self._cell, self._source = 0, ""  # the one in hand
        self._offsets: dict[str, int] = {}  # by file name, the lines that IPython dropped
        self._shell = self._new_shell()

    def statements(self) -> list[int]:
        program = self.program
        sources = [program.statements[i].source for i in program.own]
        sources += [lines.source for _, lines in program.broken]
        mentioned = {*self.names, *re.findall(r"\w+", "\n".join(sources))}
        # A script behind `%run -i` can use the given imports without the notebook naming them.
        libraries = [
            i
            for i in program.given
            if any(not IDLE.match(path) for path in program.statements[i].names.imports)
        ]
        return sorted({*program.own, *program.definitions(mentioned), *libraries})

    def load(self, skip: Mapping[Place, Setback]) -> None:
        program, self._skip = self.program, skip
        cells = {program.cell_of[i] for i in self._wanted}
        for number, source in program.cells:
            if number in cells and not self.out_of_memory:
                self._cell, self._source = number, source
                self._begin(Place(number, 0))
                if Place(number, 0) in skip:
                    self._skipped(Place(number, 0))
                    continue
                with redirect_stdout(Printed()), redirect_stderr(Printed()):
                    self._shell.run_cell(source, store_history=True)

    def note_file(self, code: CodeType) -> None:
        self._cells[code.co_filename] = self._cell

    def admit(self, code: CodeType) -> Place | None:
        """Where this statement is, if it is to be run."""
        self.note_file(code)
        self._offsets[code.co_filename] = above = blank_lines_above(self._source)
        if self._source.lstrip().startswith("%%"):
            return Place(self._cell, 0)
        first = next((line for _, _, line in code.co_lines() if line), code.co_firstlineno)
        place = Place(self._cell, first + above)
        here = self._at_line.get(place, [])
        if place in self._yielded or (here and self._wanted.isdisjoint(here)):
            return None
        self._begin(place)
        if place in self._skip:
            self._skipped(place)
            return None
        if len(here) == 1 and self.program.statements[here[0]].names.stub:
            self._define_stub(here[0])
            return None
        return place

    def record(self, place: Place | None, error: BaseException) -> bool:
        """Returns whether the error is the student's own."""
        place = place or Place(self._cell, 0)
        raised = self.explain(error)
        self._failed(Setback(place, raised.message, raised.cause), self._bound_at(place))
        unknown_magic = isinstance(error, UsageError) or self._is_magic(place)
        return not unknown_magic and raised.cause not in ONLY_HERE

    def place(self, filename: str, line: int) -> str:
        return super().place(filename, line + self._offsets.get(filename, 0))

    def _new_shell(self) -> Shell:
        home = tempfile.mkdtemp(prefix=".ipython-")
        with redirect_stdout(Printed()), redirect_stderr(Printed()):
            shell: Shell = Shell.instance(
                config=Config(HistoryManager={"enabled": False}),
                user_module=self.module,
                ipython_dir=home,
                profile_dir=Profile(location=home),
            )
        shell.run = self
        self.namespace["__builtins__"] = self._builtins() | {"get_ipython": shell.get_ipython}
        self.namespace |= {"exit": sys.exit, "quit": sys.exit}
        sys.path.append(os.curdir)  # Jupyter's path follows the working folder
        return shell

    def _skipped(self, place: Place) -> None:
        fatal = self._skip[place]
        line = f", line {place.line}" if place.line else ""
        message = f"Cell {place.cell}{line}: {fatal.message}"
        self._failed(replace(fatal, message=message), self._bound_at(place))

    def _statements_at(self, place: Place) -> list[Statement]:
        return [self.program.statements[i] for i in self._at_line.get(place, [])]

    def _bound_at(self, place: Place) -> set[str]:
        return {name for statement in self._statements_at(place) for name in statement.names.binds}

    def _is_magic(self, place: Place) -> bool:
        return any(statement.text.startswith("%") for statement in self._statements_at(place))
