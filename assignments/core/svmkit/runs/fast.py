"""The fast run: only the statements that answers seem to need, one by one, without IPython."""

import linecache
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from importlib import invalidate_caches
from inspect import CO_COROUTINE
from pathlib import Path

from svmkit.notebook.program import Place, quoted
from svmkit.notebook.shortcuts import may_draw

from ..answers import Printed
from .run import Run, Setback, nothing


class StandInShell:
    """Magics and shell commands do nothing, but for %%writefile."""

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        if name in ("writefile", "file"):
            path = Path(line.split()[-1])
            path.parent.mkdir(parents=True, exist_ok=True)  # the student's `!mkdir` did not run
            with open(path, "a" if "-a" in line.split() else "w", encoding="utf-8") as file:
                file.write(cell)
            invalidate_caches()

    def __getattr__(self, name: str) -> Callable[..., None]:
        return nothing


class FastRun(Run):
    def statements(self) -> list[int]:
        return self.program.needed(self.names)

    def load(self, skip: Mapping[Place, Setback]) -> None:
        stand_ins = {"display": nothing, "get_ipython": StandInShell}
        self.namespace["__builtins__"] = self._builtins() | stand_ins
        needed = self.statements()
        self._may_draw = any(may_draw(self.program.statements[i]) for i in needed)
        for i in needed:
            self._run(i, skip)
            if self.out_of_memory:
                break

    def _run(self, i: int, skip: Mapping[Place, Setback]) -> None:
        statement, place = self.program.statements[i], self.program.place(i)
        self._cells[statement.filename] = place.cell
        linecache.cache[statement.filename] = (0, None, statement.cell_lines, "")
        self._begin(place)
        if fatal := skip.get(place):
            message = f"{quoted(place.cell, statement)}\n{fatal.message}"
            self._failed(replace(fatal, message=message), statement.names.binds)
        elif statement.names.code.co_flags & CO_COROUTINE:
            message = f"{quoted(place.cell, statement)}\nIt awaits, so it needs the full run."
            self._failed(Setback(place, message), statement.names.binds)
        elif statement.names.stub:
            self._define_stub(i)
        else:
            try:
                with redirect_stdout(Printed()), redirect_stderr(Printed()):
                    exec(statement.names.code, self.namespace)
            except BaseException as error:
                raised = self.explain(error)
                self._failed(Setback(place, raised.message, raised.cause), statement.names.binds)
