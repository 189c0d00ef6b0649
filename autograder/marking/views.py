"""Rewrite the grades, gradebook and feedback a moment after each change."""

import threading
import time
import traceback
from pathlib import Path

from ..course.record import Record
from ..errors import UserError
from ..reports.folder import update

PAUSE = 1.0  # seconds at least, in which further changes gather
REST = 3  # times as long as the last rewrite took, so that a large class leaves the page its speed
RETRY = 5.0  # seconds, after a failure such as a spreadsheet that is open


class Views:
    """It starts with a rewrite, since an earlier server may have been killed before its last."""

    def __init__(self, out: Path) -> None:
        self.out = out
        self.problem = ""
        self._wanted, self._stopping = threading.Event(), threading.Event()
        self._wanted.set()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def rewrite_soon(self) -> None:
        self._wanted.set()

    def finish(self) -> None:
        self._stopping.set()
        self._wanted.set()
        self._thread.join()

    def _run(self) -> None:
        is_last, rested = False, 0.0
        while not is_last:
            self._wanted.wait(RETRY if self.problem else None)
            self._stopping.wait(max(PAUSE, rested - time.monotonic()))
            self._wanted.clear()
            is_last = self._stopping.is_set()
            start = time.thread_time()
            self._rewrite()
            rested = time.monotonic() + REST * (time.thread_time() - start)

    def _rewrite(self) -> None:
        try:
            with Record(self.out) as record:
                update(record)
            self.problem = ""
        except Exception as error:  # the thread must live to try again
            if not isinstance(error, UserError | OSError):
                traceback.print_exc()
            self.problem = f"Your marks are saved, but the grades and feedback are behind: {error}"
