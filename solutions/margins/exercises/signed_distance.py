from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.signed_distance import judge
from ._planes import mixed_margins, scene, worked_example
from ._signed_distance_mistakes import known

exercise = Exercise(reference.signed_distance, points=3)
exercise.judge(judge)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    X, _, w, b = worked_example()
    yield Case(X, w, b, public=True, note="the example in the docstring")
    for n, d in ((4, 3), (3, 5), (7, 2), (12, 4)):
        X, _, w, b = scene(rng, mixed_margins(rng, n), d)
        if n in (4, 7):
            scale = 20 if n == 4 else 0.25
            yield Case(X, w, b, again=[(X, scale * w, scale * b)], public=n == 4,
                       facts={"scale": scale}, note="called again with w and b scaled")  # fmt: skip
        else:
            yield Case(X, w, b)


@exercise.right
def with_a_loop(X: Array, w: Array, b: float) -> list[float]:
    length = sum(entry**2 for entry in w) ** 0.5
    return [(np.dot(w, x) + b) / length for x in X]


@exercise.right
def from_a_point_on_the_plane(X: Array, w: Array, b: float) -> Any:
    foot = -b * w / np.dot(w, w)
    return (X - foot) @ (w / np.linalg.norm(w))[:, None]
