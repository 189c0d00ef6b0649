"""Give every student a Result, grading only those that the store does not have."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import AbstractContextManager
from typing import Protocol

from ..intake.lms import Submission
from ..settings import Limits
from .examiner import files_of
from .lanes import Submit
from .result import FAULT, Result
from .store import Store, files_digest

AHEAD = 4  # submissions in flight for each lane
AHEAD_BYTES = 100 << 20
Lanes = Callable[[], AbstractContextManager[tuple[Submit, int]]]


class Candidate(Protocol):
    file: str
    submission: Submission | None
    result: Result


def grade_all(
    students: Sequence[Candidate], store: Store, limits: Limits, lanes: Lanes
) -> Iterator[bool]:
    """Sets each student's result. Yields as each is done: True if it was graded just now."""
    stale = []
    for student in students:
        files = _files(student, limits)
        if isinstance(files, Result):
            student.result = files
        elif stored := store.get(student.file, files_digest(files)):
            student.result = stored
        else:
            stale.append(student)
    if stale:
        with lanes() as (submit, width):
            yield from [False] * (len(students) - len(stale))
            lost = yield from _run(stale, store, limits, submit, AHEAD * width)
        # A judge died. Grade the rest one at a time, so that only its cause is a fault.
        while lost:
            with lanes() as (submit, _):
                lost = yield from _run(lost, store, limits, submit, 1)
            if lost:
                lost.pop(0).result = Result(FAULT, "the judge's process died; is memory short?")
                yield True


def _files(student: Candidate, limits: Limits) -> dict[str, bytes] | Result:
    return files_of(student.submission, limits) if student.submission else student.result


def _run(
    students: list[Candidate], store: Store, limits: Limits, submit: Submit, ahead: int
) -> Generator[bool, None, list[Candidate]]:
    """Returns the students left over if the lanes broke."""
    waiting = students[::-1]
    flying: dict[Future[Result], tuple[Candidate, str, int]] = {}
    try:
        while waiting or flying:
            while (
                waiting and len(flying) < ahead and sum(f[2] for f in flying.values()) < AHEAD_BYTES
            ):
                # Read again, since keeping every file would take memory in step with the class.
                files = _files(waiting[-1], limits)
                if isinstance(files, Result):
                    waiting.pop().result = files
                    continue
                future = submit(files)
                flying[future] = waiting.pop(), files_digest(files), sum(map(len, files.values()))
            for future in wait(flying, return_when=FIRST_COMPLETED).done:
                student, digest, _ = flying[future]
                student.result = future.result()
                store.put(student.file, digest, student.result)
                del flying[future]
                yield True
    except BrokenExecutor:
        return [student for student, _, _ in flying.values()] + waiting[::-1]
    return []
