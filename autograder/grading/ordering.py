"""Start the notebooks that look slow first, so that no core waits on one at the end."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ..intake.archives import WORK, Refused, unpacked
from ..model.result import Submission
from ..settings import Limits

T = TypeVar("T")
LAST = 50  # for each process. To read the others twice would cost more than it saves.
# A guess at what each word costs. A loop may never end, and the libraries are slow to solve with.
EFFORT = {b"while ": 10, b"for ": 1, b"cvxpy": 3, b"minimize": 2}


def slow_first(
    tasks: Sequence[T], load: Callable[[T], Submission], limits: Limits, width: int
) -> list[T]:
    if width == 1 or len(tasks) <= width:
        return list(tasks)
    early, last = tasks[: -LAST * width], tasks[-LAST * width :]
    return [*early, *sorted(last, key=lambda task: -_effort(load(task), limits))]


def _effort(submission: Submission, limits: Limits) -> int:
    try:
        files = unpacked(submission.files, limits)
    except Refused:
        return 0
    code = [data for name, data in files.items() if name.endswith(WORK)]
    return sum(cost * data.count(word) for data in code for word, cost in EFFORT.items())
