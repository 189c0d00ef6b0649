"""Numbers, vectors and arrays of them, at many sample points at once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..notation.invalid import Invalid, too_large

Numbers = NDArray[Any]  # complex while a derivative is taken
MOST_AXES = 3  # over the points, in one value
BUDGET = 150_000_000  # entries handled
OVERHEAD = 2000  # what any operation counts for

# By the shapes of the two factors: the axes that a product joins, and the shape of its result.
ALWAYS = {
    ("d", "d"): ("D,D->", ""),
    ("nd", "d"): ("AD,D->A", "n"),
    ("d", "nd"): ("D,AD->A", "n"),
    ("dn", "n"): ("DA,A->D", "d"),
    ("nd", "dn"): ("AD,DB->AB", "nn"),
    ("r", "n"): ("A,A->", ""),
    ("r", "nd"): ("A,AD->D", "d"),
    ("r", "nn"): ("A,AB->B", "r"),
    ("d", "dn"): ("D,DA->A", "n"),
}
STAR = ALWAYS | {
    ("n", "n"): ("A,A->A", "n"),
    ("n", "nd"): ("A,AD->AD", "nd"),
    ("nd", "n"): ("AD,A->AD", "nd"),
    ("nn", "nn"): ("AB,AB->AB", "nn"),
}
AT = ALWAYS | {
    ("n", "n"): ("A,A->", ""),
    ("n", "nd"): ("A,AD->D", "d"),
    ("n", "nn"): ("A,AB->B", "n"),
    ("nn", "n"): ("AB,B->A", "n"),
    ("nn", "nd"): ("AB,BD->AD", "nd"),
    ("nn", "nn"): ("AB,BC->AC", "nn"),
    ("dn", "nn"): ("DA,AB->DB", "dn"),
}
OUTER = {("n", "n"): ("A,B->AB", "nn")}
WORDS = {"": "a number", "d": "a vector", "n": "a whole array", "r": "a whole array"}


class Value(NamedTuple):
    """The array's axes are the sample, then one for each index, then those of the shape.

    In a shape, d runs along a vector, n over the points, and r over the points in a row.
    """

    array: Numbers
    indices: str = ""  # in alphabetical order
    shape: str = ""

    @property
    def is_whole_array(self) -> bool:
        return self.shape not in ("", "d")

    @property
    def words(self) -> str:
        return WORDS.get(self.shape, "a matrix")

    def of(self, array: Numbers) -> "Value":
        """Other numbers, laid out in the same way."""
        return Value(array, self.indices, self.shape)

    def over(self, indices: str) -> Numbers:
        """With an axis for each of these indices, which include its own."""
        if indices == self.indices:
            return self.array
        axes = [slice(None) if index in self.indices else None for index in indices]
        return self.array[(slice(None), *axes)]

    def at(self, indices: str) -> "Value":
        """Of a whole array: alpha_i from alpha."""
        kept = "".join(sorted(set(indices)))
        array = self.array
        if kept != indices:
            array = np.einsum(f"Z{indices}...->Z{kept}...", array)
        return Value(array, kept, self.shape[len(indices) :])


class Mismatch(Invalid):
    """Values whose shapes do not go together."""

    def __init__(self, message: str) -> None:
        super().__init__("syntax", message)


class Work:
    """It is counted, not timed, so that verdicts repeat."""

    def __init__(self) -> None:
        self.budget = BUDGET

    def spend(self, entries: int) -> None:
        self.budget -= entries + OVERHEAD
        if self.budget < 0:
            raise too_large()


def aligned(a: Value, b: Value, verb: str) -> tuple[Value, Value]:
    """Ready to be combined entry by entry. A number goes with a whole array, but not a vector."""
    shapes = {a.shape.replace("r", "n"), b.shape.replace("r", "n")}
    if len(shapes) > 1 and ("" not in shapes or "d" in max(shapes)):
        raise Mismatch(f"It {verb} {a.words} and {b.words}.")
    return _spread(a, b)


def product(a: Value, b: Value, ways: dict[tuple[str, str], tuple[str, str]]) -> Value:
    if not a.shape or not b.shape:
        a, b = _spread(a, b)
        return a.of(a.array * b.array)
    indices = _indices(a, b)
    if (a.shape, b.shape) not in ways:
        advice = " Write @ for a matrix product." if (a.shape, b.shape) in AT else ""
        raise Mismatch(f"It multiplies {a.words} by {b.words}.{advice}")
    axes, shape = ways[a.shape, b.shape]
    axes = "..." + axes.replace(",", ",...").replace("->", "->...")
    return Value(np.einsum(axes, a.over(indices), b.over(indices)), indices, shape)


def summed(value: Value, indices: str, count: int) -> Value:
    """Over these indices, each of which takes `count` values."""
    for index in indices:
        if index in value.indices:
            array = value.array.sum(axis=1 + value.indices.index(index))
            value = Value(array, value.indices.replace(index, ""), value.shape)
        elif value.shape[:1] == "n":
            value = Value(value.array.sum(axis=1), "", value.shape[1:])
        else:
            value = value.of(value.array * count)
    return value


def transposed(value: Value) -> Value:
    if len(value.shape) == 2:
        return Value(value.array.swapaxes(-1, -2), value.indices, value.shape[::-1])
    return Value(value.array, value.indices, {"n": "r", "r": "n"}.get(value.shape, value.shape))


def _spread(a: Value, b: Value) -> tuple[Value, Value]:
    if a.indices == b.indices and a.shape == b.shape:
        return a, b
    indices, shape = _indices(a, b), a.shape or b.shape

    def spread(value: Value) -> Value:
        extra = [None] * (len(shape) - len(value.shape))
        return Value(value.over(indices)[(..., *extra)], indices, shape)

    return spread(a), spread(b)


def _indices(a: Value, b: Value) -> str:
    indices = "".join(sorted({*a.indices, *b.indices}))
    if indices and (a.is_whole_array or b.is_whole_array):
        raise Mismatch("It mixes a whole array with the entries of one point.")
    if len(indices) > MOST_AXES:
        raise Invalid("too large", f"A term can have at most {MOST_AXES} indices at once.")
    return indices
