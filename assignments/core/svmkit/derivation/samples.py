"""Numbers for every symbol of a problem, on which its lines are tried."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..notation.kinds import Kind
from .symbols import Symbol
from .values import Numbers, Value

SMALL, LARGE = 2, 4  # points in a sample. The small ones are for showing, the large ones decide
DIMENSION = 2
GRAIN = 16  # large samples are drawn in steps of 1/GRAIN, so that they are short to store


@dataclass(frozen=True)
class Samples:
    """Several samples, each with the same number of `points`."""

    points: int
    values: Mapping[str, Value]

    def __len__(self) -> int:
        return len(next(iter(self.values.values())).array)

    def __getitem__(self, which: Numbers | slice) -> "Samples":
        taken = {name: Value(v.array[which], "", v.shape) for name, v in self.values.items()}
        return Samples(self.points, taken)

    def having(self, name: str, array: Numbers) -> "Samples":
        return Samples(self.points, {**self.values, name: self.values[name].of(array)})

    def nudged(self, name: str, *steps: complex) -> "Samples":
        """Copies of each sample: one for each step, and each entry of `name` to add it to."""
        array = self.values[name].array
        entries = array[0].size
        nudges = np.vstack([step * np.eye(entries) for step in steps])
        copies = self[np.repeat(np.arange(len(self)), len(nudges))]
        moved = array.reshape(len(self), 1, entries) + nudges
        return copies.having(name, moved.reshape(-1, *array.shape[1:]))

    def stored(self) -> list[Any]:
        return [self.points, {name: [v.shape, v.array.tolist()] for name, v in self.values.items()}]

    @classmethod
    def of(cls, stored: list[Any]) -> "Samples":
        points, values = stored
        arrays = {name: Value(np.array(a), "", shape) for name, (shape, a) in values.items()}
        return cls(points, arrays)


def drawn(
    symbols: Iterable[Symbol],
    *,
    points: int,
    count: int,
    rng: np.random.Generator,
    far: Collection[str] = (),
) -> Samples:
    """The symbols in `far` are sometimes huge, to show that nothing bounds them."""
    values = {}
    for symbol in symbols:
        size = (count, *[DIMENSION if axis == "d" else points for axis in symbol.shape])
        if symbol.kind is Kind.LABEL:
            array = rng.choice([-1.0, 1.0], size)
            if symbol.indices == 1:  # both classes
                array[:, 1] = -array[:, 0]
        elif points == SMALL or symbol.kind is Kind.WHOLE:
            array = _small(symbol.kind, size, rng)
        else:
            array = _large(symbol.kind, size, rng, is_far=symbol.name in far)
        values[symbol.name] = Value(array, "", symbol.shape)
    return Samples(points, values)


def _small(kind: Kind, size: tuple[int, ...], rng: np.random.Generator) -> Numbers:
    if kind is Kind.VECTOR:
        with_whole_norms = [[1, 0], [0, 1], [2, 0], [0, 2], [-1, 0], [0, -2], [3, 4]]
        return rng.choice(np.array(with_whole_norms, float), size[:-1])
    choices = {Kind.NUMBER: [-1, 1, 1, 2, 3], Kind.POSITIVE: [1, 2, 2, 4, 5]}.get(kind, range(4))
    return rng.choice(np.array(choices, float), size)


def _large(kind: Kind, size: tuple[int, ...], rng: np.random.Generator, *, is_far: bool) -> Numbers:
    scales = [0.25, 1, 4, 64] if is_far and kind is Kind.NUMBER else [0.25, 1, 1, 4]
    scale = rng.choice(scales, (size[0], *[1] * len(size[1:])))
    array: Numbers = scale * rng.integers(GRAIN // 4, 2 * GRAIN, size) / GRAIN
    if kind is Kind.NOT_NEGATIVE:
        array *= rng.random(size) > 0.2
    elif kind is not Kind.POSITIVE:
        array *= rng.choice([-1, 1], size)
    return array
