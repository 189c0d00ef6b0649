"""Grade many submissions at once, on this machine's cores or on a cluster."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from functools import partial
from typing import TypeVar

from ..model.release import Release
from ..model.result import Fault, Result, Submission, digest
from .autograder import Job
from .cluster import cluster_pool
from .code import grading_code_digest
from .ordering import slow_first
from .pool import Pool, cores, local_pool

T = TypeVar("T")
AHEAD = 4  # submissions in flight for each process
AHEAD_BYTES = 100 << 20


def basis(release: Release) -> str:
    """A digest of everything besides a submission's files that its Result depends on."""
    settings = release.settings
    rules = settings.limits, settings.libraries, settings.follow_through, settings.point_at_lines
    return digest(f"{grading_code_digest()} {release.digest} {rules}")


def grade_all(
    job: Job,
    tasks: Sequence[T],
    load: Callable[[T], Submission],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    meanwhile: Callable[[], object] | None = None,
) -> Generator[tuple[T, Result], None, None]:
    """Each task with its result, as it is done. `load` is called late, to keep memory flat.

    `meanwhile` is called while the sandboxes start.
    """
    if not tasks:
        return
    start = partial(local_pool, job, min(jobs or cores(), len(tasks)))
    if scheduler:
        start = partial(cluster_pool, job, scheduler)
    with start() as pool:
        if meanwhile:
            meanwhile()
        ordered = slow_first(tasks, load, job.release.settings.limits, pool.width)
        left = yield from _run(ordered, load, pool, AHEAD * pool.width)
    # A judge died. Grade the rest one at a time, so that only its cause is a fault.
    while left:
        with start() as pool:
            left = yield from _run(left, load, pool, 1)
        if left:
            yield left.pop(0), Fault("the judge's process died; is memory short?")


def _run(
    tasks: Sequence[T], load: Callable[[T], Submission], pool: Pool, ahead: int
) -> Generator[tuple[T, Result], None, list[T]]:
    """Returns the tasks left over if the pool broke."""
    waiting = list(reversed(tasks))
    flying: dict[Future[Result], T] = {}
    sizes: dict[Future[Result], int] = {}
    try:
        while waiting or flying:
            while waiting and len(flying) < ahead and sum(sizes.values()) < AHEAD_BYTES:
                submission = load(waiting[-1])
                future = pool.submit(submission)
                flying[future] = waiting.pop()
                sizes[future] = sum(map(len, submission.files.values()))
            for future in wait(flying, return_when=FIRST_COMPLETED).done:
                result = future.result()
                del sizes[future]
                yield flying.pop(future), result
    except BrokenExecutor:
        return [*flying.values(), *reversed(waiting)]
    return []
