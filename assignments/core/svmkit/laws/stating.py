"""What an author states a law with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..cases import Case
from ..compare import Wrong, array, show, within
from ..plain import Array
from ..questions import Frozen

if TYPE_CHECKING:
    from hypothesis import strategies as st
else:
    from . import lazy as st

__all__ = ["Draw", "StatedLaw", "WrongAt", "assume", "at_each_point", "law", "st"]

Draw = Callable[[Any], Any]  # takes a strategy, and gives one of its values
Drawer = Callable[[Draw], Case] | Callable[[Draw, Frozen], Case]
JudgeFunction = Callable[[Any, Frozen], None]


@dataclass(frozen=True, kw_only=True)
class StatedLaw:
    judge: JudgeFunction
    cases: Drawer
    small_cases: Drawer | None
    part: str | None
    frozen: int

    def __call__(self, got: Any, case: Frozen) -> None:
        return self.judge(got, case)


def law(
    cases: Drawer, *, part: str | None = None, frozen: int = 3, small_cases: Drawer | None = None
) -> Callable[[JudgeFunction], StatedLaw]:
    """Make a judge into a law. Its name names the law, and its docstring states it.

    `cases(draw)` returns a Case. A release freezes `frozen` of them, which count towards `part`.
    `cases(draw, example)` also gets the exercise's first public case, for the facts of its version.
    `small_cases` are for showing a failure: only an answer that has already failed meets them.
    """

    def state(judge: JudgeFunction) -> StatedLaw:
        return StatedLaw(
            judge=judge, cases=cases, small_cases=small_cases, part=part, frozen=frozen
        )

    return state


def assume(condition: object) -> None:
    """Give up this draw unless the condition holds."""
    import hypothesis

    hypothesis.assume(condition)


class WrongAt(Wrong):
    """The answer is wrong at this point of the plane, which the check's picture marks.

    `b` is the answer's own intercept, to be drawn in place of the case's.
    """

    def __init__(
        self, message: str, point: Array, *, b: float | None = None, form: Any = None
    ) -> None:
        super().__init__(message, form=form)
        self.point, self.b = point, b


def at_each_point(got: Any, want: Any, points: Array, what: str, tolerance: float = 1e-6) -> None:
    """As `close`, for one number a point. A failure names the point that is furthest out."""
    values, want = array(got, (len(points),)), np.ravel(want)
    error = abs(values - want) / np.maximum(1, abs(want))
    if not within(error, tolerance):
        i = int(error.argmax())
        raise WrongAt(
            f"For point {i}, at {show(points[i])}, your {what} is {show(values[i])}, "
            f"but the law needs {show(want[i])}.",
            points[i],
            form=values,
        )
