"""Grade on every core: one judge process, with its own sandbox, for each."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache

from .examiner import Examiner, Job
from .result import Result

Submit = Callable[[dict[str, bytes]], Future[Result]]
_job: list[Job] = []  # in a lane, the job that it was started for


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_lanes(job: Job, count: int) -> Iterator[tuple[Submit, int]]:
    """A way to submit files, and how many can be graded at once."""
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _start, (job,))
    try:
        pool.submit(int)  # forks the lanes now, before the caller starts any thread
        yield (lambda files: pool.submit(_grade, files)), count
    finally:
        # A lane holds nothing worth saving, and its server cleans up when the lane is gone.
        for lane in set(multiprocessing.active_children()) - others:
            lane.kill()
        pool.shutdown(cancel_futures=True)


def _start(job: Job) -> None:
    _job[:] = [job]
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@cache
def _examiner() -> Examiner:
    return Examiner(_job[0])


def _grade(files: dict[str, bytes]) -> Result:
    return _examiner().grade(files)
