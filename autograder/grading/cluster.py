"""The same grading function, on a dask.distributed cluster. No file system is shared."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from uuid import uuid4

from ..errors import UserError
from .examiner import Examiner, Job
from .lanes import Submit
from .result import FAULT, Result
from .store import grader_digest

_examiners: dict[tuple[str, int], Examiner] = {}  # on a node: one for each batch and thread


@contextmanager
def cluster_lanes(job: Job, address: str) -> Iterator[tuple[Submit, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise UserError("--scheduler needs Dask: install svmlab with its `dask` extra.") from None
    batch = uuid4().hex
    with Client(address, timeout=10, set_as_default=False) as client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError:
            raise UserError(f"The scheduler at {address} has no workers.") from None
        # A task, where scattered data would be lost with the node that held it.
        shared = client.submit(_identity, replace(job, private=[]), pure=False)
        digest = grader_digest()

        def submit(files: dict[str, bytes]) -> Future[Result]:
            local: Future[Result] = Future()
            remote = client.submit(_grade, shared, batch, digest, _Opaque(files), pure=False)
            remote.add_done_callback(lambda done: _relay(done, local))
            return local

        try:
            yield submit, sum(client.nthreads().values())
        finally:
            client.run(_finish, batch, on_error="ignore")


class _Opaque:
    """Keeps Dask from reading meaning into a student's file names."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self.files = files


def _identity(job: Job) -> Job:
    return job


def _relay(remote: Any, local: Future[Result]) -> None:
    try:
        local.set_result(remote.result())
    except UserError as error:
        local.set_exception(error)
    except BaseException as error:
        local.set_result(Result(FAULT, f"the cluster could not grade it: {error!r:.200}"))


def _grade(job: Job, batch: str, digest: str, submission: _Opaque) -> Result:
    key = batch, threading.get_ident()
    if key not in _examiners:
        if digest != grader_digest():
            raise UserError("A node of the cluster has a different version of svmlab.")
        _examiners[key] = Examiner(job)
    return _examiners[key].grade(submission.files)


def _finish(batch: str) -> None:
    for key in [key for key in _examiners if key[0] == batch]:
        _examiners.pop(key).close()
