"""Grade on every core: one judge process, with its own sandbox, for each."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from ..model.result import Result, Submission
from .autograder import Autograder, Job

_job: list[Job] = []  # in a judge process, the job that it was started for


@dataclass(frozen=True)
class Pool:
    submit: Callable[[Submission], Future[Result]]
    width: int  # how many it grades at once


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_pool(job: Job, count: int) -> Iterator[Pool]:
    others = set(multiprocessing.active_children())
    executor = ProcessPoolExecutor(
        count, mp_context=multiprocessing.get_context("fork"), initializer=_start, initargs=(job,)
    )
    try:
        for _ in range(count):  # this forks the judges, before the caller starts any thread
            executor.submit(_prepare)
        yield Pool(lambda submission: executor.submit(_grade, submission), count)
    finally:
        # A judge holds nothing worth saving, and its server cleans up when the judge is gone.
        for judge in set(multiprocessing.active_children()) - others:
            judge.kill()
        executor.shutdown(cancel_futures=True)


def _start(job: Job) -> None:
    _job[:] = [job]
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@cache
def _autograder() -> Autograder:
    return Autograder(_job[0])


def _prepare() -> None:
    """If this fails, the first submission meets the same error, and reports it."""
    _autograder()


def _grade(submission: Submission) -> Result:
    return _autograder().grade(submission)
