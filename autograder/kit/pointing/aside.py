"""The search for a live notebook's answer, in a fresh process that is thrown away."""

import json
import os
import pickle
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from autograder.notebook.dependencies import last_definition, used_by
from autograder.notebook.program import Program, texts_of

from ..checking import check_answer
from ..handin.fence import Fence
from ..libraries import given_modules
from ..marks import Pointer
from ..runs.fast import FastRun
from ..runs.seeding import fixed_entropy
from .bench import Bench
from .live import Request
from .search import find_pointers

MOST_BYTES = 3 << 30


def main() -> None:
    folder = Path(sys.argv[2])
    request: Request = pickle.loads((folder / "request").read_bytes())
    with suppress(ImportError, ValueError, OSError):  # not every system has this limit
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    sys.path.append(os.getcwd())  # for the student's own modules
    with open(folder / "found", "a", encoding="utf-8") as found, fixed_entropy():
        sys.addaudithook(Fence(folder).on_event)
        for pointer in _pointers(request):
            print(json.dumps(vars(replace(pointer, cell=0))), file=found, flush=True)
    os._exit(0)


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
        yield from find_pointers(Bench(run, name, others), request.trial)


def _cells_behind(name: str, history: Program) -> list[tuple[int, str]]:
    """With only the latest definition of what the answer uses, each line where it was."""
    used = {*used_by(last_definition(name, history), history), *history.binders.get("*", ())}
    cells: dict[int, list[str]] = defaultdict(list)
    for i in sorted(used):
        statement, lines = history.statements[i], cells[history.cell_of[i]]
        lines += [""] * (statement.span.start - 1 - len(lines))
        lines[statement.span.start - 1 :] = statement.source.split("\n")
    return [(number, "\n".join(lines)) for number, lines in cells.items()]
