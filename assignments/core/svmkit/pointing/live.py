"""Point at the line in a live notebook. `aside.py` is the other end.

The edits run in a fresh Python that cannot write the student's files, so whatever they do, the
kernel and its variables are untouched.
"""

import json
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ..checking import Checked
from ..edition import KIT, Edition
from ..judge import Trial
from ..kernel import Kernel
from ..marks import Evidence, Pointer
from ..questions import FunctionQuestion
from ..runs.run import RERUNNING

# Steps end the search sooner, unless a library is slow or hangs. Where the system can, it counts
# CPU time, so that a busy machine finds the same lines.
CPU_SECONDS = 2.3
SECONDS = 20 if hasattr(signal, "setitimer") else 2.7
BOOT = f"import sys; sys.path.append(sys.argv[1]); from {__package__}.aside import main; main()"
ENVIRONMENT = {
    "MKL_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "Agg", "PYTHONHASHSEED": "0", RERUNNING: "1",
}  # fmt: skip


@dataclass(frozen=True)
class Request:
    edition: Edition
    trial: Trial
    history: list[str]  # every cell that has been run, in that order


@contextmanager
def pointing(kernel: Kernel, checked: Checked) -> Iterator[Callable[[], tuple[Pointer, ...]]]:
    """Starts the search, so that the check can go on meanwhile. Yields a way to wait for it."""
    trial, question = checked.trial, checked.trial.question
    failed = isinstance(question, FunctionQuestion) and any(trial.verdicts.values())
    if not (failed and kernel.shell and kernel.definition(question.name)) or checked.objection:
        yield tuple
        return
    request = Request(kernel.edition, trial, list(kernel.shell.history_manager.input_hist_raw))
    with ExitStack() as stack:
        wait: Callable[[], tuple[Pointer, ...]] = tuple
        with suppress(OSError):  # as in a browser's Python, which has no other processes
            wait = _start(request, stack)
        yield wait


def _start(request: Request, stack: ExitStack) -> Callable[[], tuple[Pointer, ...]]:
    deadline = time.monotonic() + SECONDS
    folder = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
    (folder / "request").write_bytes(pickle.dumps(request))
    (folder / "found").touch()
    process = subprocess.Popen(
        [sys.executable, "-B", "-P", "-c", BOOT, str(KIT.parent), str(folder)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | ENVIRONMENT,
    )
    stack.callback(process.wait)
    stack.callback(process.kill)

    def wait() -> tuple[Pointer, ...]:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(deadline - time.monotonic(), 0))
        whole_lines = (folder / "found").read_text(encoding="utf-8").split("\n")[:-1]
        found = map(json.loads, whole_lines)
        return tuple(Pointer(**each | {"evidence": Evidence(each["evidence"])}) for each in found)

    return wait
