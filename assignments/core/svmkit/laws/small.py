"""Strategies for numbers, points and planes that can be worked by hand.

Each choice shrinks towards the first that is listed. Those avoid ‖w‖ = 1 and C = 1, where
mistakes hide.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ..plain import Array
from .stating import st

NUMBERS = (0, 1, -1, 2, -2, 3, -3)
POSITIVE = (2, 0.5, 3, 0.25, 5)
LABELS = (1, -1)
UNITS = ((1, 0), (0, 1), (0.6, 0.8), (-1, 0), (-0.8, 0.6), (0.8, -0.6), (-0.6, -0.8))


@cache
def one_of(*values: float) -> Any:
    return st.sampled_from([float(value) for value in values])


def number() -> Any:
    return one_of(*NUMBERS)


def positive() -> Any:
    return one_of(*POSITIVE)


@cache
def vector(size: int = 2, values: Sequence[float] = NUMBERS) -> Any:
    return st.tuples(*[one_of(*values)] * size).map(np.array)


@cache
def table(*columns: Sequence[float], least: int = 2, most: int = 6) -> Any:
    """An array of `least` to `most` rows. Each argument is a tuple of one column's choices."""
    row = st.tuples(*(one_of(*values) for values in columns))
    rows = st.lists(row, min_size=least, max_size=most)
    return rows.map(lambda drawn: np.reshape(drawn, (len(drawn), len(columns))))


def points(least: int = 2, most: int = 6) -> Any:
    """(n, 2), with whole coordinates."""
    return table(NUMBERS, NUMBERS, least=least, most=most)


@cache
def labelled(*columns: Sequence[float], most: int = 6) -> Any:
    """A table with a further, last column of labels, in which both classes occur."""

    def with_both_classes(rows: Array) -> Array:
        if (rows[:, -1] == rows[0, -1]).all():
            rows[-1, -1] *= -1
        return rows

    return table(*columns, LABELS, most=most).map(with_both_classes)


@dataclass(frozen=True)
class Plane:
    """A line in the plane, from which points are laid out."""

    unit: Array  # its normal
    length: float  # of w
    offset: float  # from the origin, along the normal

    @property
    def w(self) -> Array:
        return tidy(self.length * self.unit)

    @property
    def b(self) -> float:
        return 0.0 - self.length * self.offset

    def points(self, heights: Array, sideways: Array) -> Array:
        """Those reached by going `sideways` along the line, and then `heights` off it."""
        along = np.array([-self.unit[1], self.unit[0]])
        return tidy(np.outer(self.offset + heights, self.unit) + np.outer(sideways, along))


@cache
def plane(lengths: Sequence[float] = (2, 0.5, 5, 1, 4)) -> Any:
    unit = st.sampled_from(UNITS).map(lambda pair: np.array(pair, dtype=float))
    return st.tuples(unit, one_of(*lengths), number()).map(lambda drawn: Plane(*drawn))


def tidy(values: Array) -> Array:
    """Without the rounding error that would show in a case: 0 for 1e-17, and for -0."""
    return values.round(14) + 0.0
