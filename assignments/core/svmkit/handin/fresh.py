"""One run of a saved notebook in this fresh process, with grading's limits imitated."""

import _thread
import math
import os
import pickle
import signal
import sys
import threading
import time
from functools import partial
from pathlib import Path

from svmkit.notebook.dependencies import dependencies_of
from svmkit.notebook.program import Place, Program, texts_of
from svmkit.notebook.setup import typed_id
from svmkit.notebook.shortcuts import takes_shortcuts

from ..checking import check_answer
from ..edition import Edition
from ..libraries import given_modules
from ..runs.kinds import PATIENCE, RunKind, run_of
from ..runs.seeding import fixed_entropy
from .fence import Fence
from .rehearsal import Reply, Request


class Alarm:
    """Interrupts the main thread at a deadline, as a student would, on any system."""

    def __init__(self) -> None:
        self.deadline = math.inf
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=self._watch, daemon=True).start()

    def set(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds

    def _watch(self) -> None:
        while True:
            time.sleep(0.05)
            if time.monotonic() > self.deadline:
                self.set(1)  # again, should it be caught
                if sys.platform == "win32":
                    _thread.interrupt_main()
                else:
                    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def main() -> None:
    path = Path(sys.argv[2])
    request: Request = pickle.loads(path.read_bytes())
    with fixed_entropy():
        reply = _reply(request, Edition.of(request.lab).for_student(typed_id(request.cells)))
    path.with_name("reply").write_bytes(pickle.dumps(reply))
    os._exit(0)  # without waiting for any thread that the notebook left running


def _reply(request: Request, edition: Edition) -> Reply:
    program = Program(request.cells, texts_of(edition.cells))
    kind = RunKind.FULL if request.in_full else RunKind.FAST
    permitted = [*edition.libraries, *given_modules(edition.files)]
    run = run_of(kind)(program, list(edition.exercises), permitted)
    asked = [dependencies_of(name, program, ()) for name in request.names]
    imports = {program.place(i) for i in program.own if program.statements[i].names.imports}
    alarm, fence = Alarm(), Fence(request.scratch)

    def begin_statement(place: Place) -> None:
        needed = any(dependencies.includes(place) for dependencies in asked)
        fence.for_answers = needed or place in imports  # a module is read only the first time
        patience = PATIENCE if needed and request.in_full else 1
        alarm.set(edition.statement_seconds * patience)

    sys.modules["__main__"] = run.module
    sys.addaudithook(fence.on_event)
    run.on_statement = begin_statement
    run.load({})
    fence.for_answers = True
    checks = {}
    for name in request.names:
        exercise = edition.exercises[name]
        # The margin is for an import inside the answer, which grading does not charge for.
        seconds = exercise.seconds + edition.statement_seconds
        run.on_call = partial(alarm.set, seconds)
        alarm.set(math.inf)
        checks[name] = check_answer(exercise, run, edition)
    alarm.set(math.inf)
    shortcuts = bool(run.setbacks) or takes_shortcuts(program, run.statements())
    return Reply(
        checks=checks,
        read=fence.read,
        read_for_answers=fence.read_for_answers,
        took_shortcuts=shortcuts,
    )
