"""The same grading function, on a dask.distributed cluster. No file system is shared."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Generic, TypeVar
from uuid import uuid4

from ..errors import UserError
from ..formats.carried import mount
from ..model.result import Fault, Result, Submission
from .autograder import Autograder, Job
from .code import grading_code_digest
from .pool import Pool

T = TypeVar("T")
_autograders: dict[tuple[str, int], Autograder] = {}  # on a node: one for each batch and thread


class _Opaque(Generic[T]):
    """Keeps Dask from reading meaning into what is inside, such as a student's file names."""

    def __init__(self, value: T) -> None:
        self.value = value


@contextmanager
def cluster_pool(job: Job, address: str) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        raise UserError("--scheduler needs Dask: install svmlab with its `dask` extra.") from None
    batch, code = uuid4().hex, grading_code_digest()
    with Client(address, timeout=10, set_as_default=False) as client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError:
            raise UserError(f"The scheduler at {address} has no workers.") from None
        # A task, where scattered data would be lost with the node that held it.
        shared = client.submit(_opened, _Opaque(replace(job, private=())), pure=False)

        def submit(submission: Submission) -> Future[Result]:
            local: Future[Result] = Future()
            remote = client.submit(_grade, shared, batch, code, _Opaque(submission), pure=False)
            remote.add_done_callback(lambda done: _relay(done, local))
            return local

        try:
            yield Pool(submit, sum(client.nthreads().values()))
        finally:
            client.run(_finish, batch, on_error="ignore")


def _opened(job: _Opaque[Job]) -> Job:
    return job.value


def _relay(remote: Any, local: Future[Result]) -> None:
    try:
        local.set_result(remote.result())
    except UserError as error:
        local.set_exception(error)
    except BaseException as error:
        local.set_result(Fault(f"the cluster could not grade it: {error!r:.200}"))


def _grade(job: Job, batch: str, code: str, submission: _Opaque[Submission]) -> Result:
    key = batch, threading.get_ident()
    if key not in _autograders:
        if code != grading_code_digest():
            raise UserError("A node of the cluster has a different version of svmlab.")
        mount({**job.release.kit, **job.release.judges})
        _autograders[key] = Autograder(job)
    return _autograders[key].grade(submission.value)


def _finish(batch: str) -> None:
    for key in [key for key in _autograders if key[0] == batch]:
        _autograders.pop(key).close()
