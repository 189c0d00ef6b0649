"""The search for a live notebook's answer, in a fresh process that is thrown away."""

import json
import os
import pickle
import signal
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from svmkit.notebook.dependencies import last_definition, used_by
from svmkit.notebook.program import Program, texts_of

from ..checking import check_answer
from ..handin.fence import Fence
from ..judge import Trial
from ..libraries import given_modules
from ..marks import Pointer
from ..runs.fast import FastRun
from ..runs.run import nothing
from ..runs.seeding import fixed_entropy
from .bench import Bench
from .live import CPU_SECONDS, Request
from .search import find_pointers

MOST_BYTES = 3 << 30


def main() -> None:
    folder = Path(sys.argv[2])
    request: Request = pickle.loads((folder / "request").read_bytes())
    _limit()
    time.sleep = nothing  # it would be waited for once for each edit
    sys.path.append(os.getcwd())  # for the student's own modules
    with open(folder / "found", "a", encoding="utf-8") as found, fixed_entropy():
        sys.addaudithook(Fence(folder).on_event)
        for pointer in _pointers(request):
            print(json.dumps(vars(replace(pointer, cell=0))), file=found, flush=True)
    os._exit(0)


def _limit() -> None:
    if sys.platform != "win32":
        import resource

        signal.signal(signal.SIGPROF, signal.SIG_DFL)  # which ends the process
        signal.setitimer(signal.ITIMER_PROF, max(CPU_SECONDS - time.process_time(), 0.1))
        with suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))


def _pointers(request: Request) -> Iterator[Pointer]:
    edition, name = request.edition, request.trial.question.name
    cells = _cells_behind(name, Program(enumerate(request.history)))
    program = Program(cells, texts_of(edition.cells))
    run = FastRun(program, [name], [*edition.libraries, *given_modules(edition.files)])
    sys.modules["__main__"] = run.module
    run.load({})
    others = [other for other in edition.exercises if other != name and other in run.namespace]
    # An edit that makes up for another answer's mistake would mislead.
    if all(check_answer(edition.exercises[other], run, edition).passed for other in others):
        # Judged again, so that importing the judges does not count among the search's steps.
        trial = Trial.of(request.trial.question, request.trial.outcomes)
        yield from find_pointers(Bench(run, name, others), trial)


def _cells_behind(name: str, history: Program) -> list[tuple[int, str]]:
    """With only the latest definition of what the answer uses, each line where it was."""
    used = {*used_by(last_definition(name, history), history), *history.binders.get("*", ())}
    cells: dict[int, list[str]] = defaultdict(list)
    for i in sorted(used):
        statement, lines = history.statements[i], cells[history.cell_of[i]]
        lines += [""] * (statement.span.start - 1 - len(lines))
        lines[statement.span.start - 1 :] = statement.source.split("\n")
    return [(number, "\n".join(lines)) for number, lines in cells.items()]
