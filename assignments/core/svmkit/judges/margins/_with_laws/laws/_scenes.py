"""Labelled points that are laid out from a plane, at margins chosen beforehand."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmkit.authoring import Array, Draw, small, st

CORRECT = (1, 2, 0.5, 3, 1.5, 0.25)
WRONG = (-1, -0.5, -2)
OUTSIDE = (2, 1.5, 3)
# A margin y·f, and the slack that it calls for.
SLACK = {2: 0, 0.5: 0.5, -1: 2, 1: 0, 3: 0, 0.75: 0.25, 0: 1, -0.5: 1.5, -2: 3, 1.25: 0}
SCALES = (2, 0.5, 3, 10, 0.1)


@dataclass(frozen=True, kw_only=True)
class Scene:
    X: Array
    y: Array
    w: Array
    b: float
    length: float  # of w
    margins: Array

    @property
    def arguments(self) -> tuple[Array, Array, Array, float]:
        return self.X, self.y, self.w, self.b

    @property
    def slacks(self) -> Array:
        return np.array([SLACK[margin] for margin in self.margins], dtype=float)


def scene(draw: Draw, choices: Sequence[float], one_at: float | None = None) -> Scene:
    """Each point's margin is one of the choices, but for one point's, which is `one_at`."""
    plane = draw(small.plane())
    margins, sideways, y = draw(small.labelled(tuple(choices), small.NUMBERS)).T
    if one_at is not None:
        margins[draw(st.sampled_from(range(6))) % len(y)] = one_at
    X = plane.points(y * margins / plane.length, sideways)
    return Scene(X=X, y=y, w=plane.w, b=plane.b, length=plane.length, margins=margins)
