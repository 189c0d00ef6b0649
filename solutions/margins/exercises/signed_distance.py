from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.signed_distance import judge
from ._planes import mixed_margins, scene, worked_example

exercise = Exercise(reference.signed_distance, points=3)
exercise.judge(judge)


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


@exercise.mistake("That is the score f(x). What happens to it when w and b are doubled?")
def not_normalised(X: Array, w: Array, b: float) -> Any:
    return X @ w + b


@exercise.mistake("The sizes are right, but the sign should say which side a point is on.")
def absolute_value(X: Array, w: Array, b: float) -> Any:
    return np.abs(X @ w + b) / np.linalg.norm(w)


@exercise.mistake("You divide by ‖w‖². Doubling w and b would then halve every distance.")
def norm_squared(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / (w @ w)


@exercise.mistake("Those are distances to a parallel plane through the origin. Where is b?")
def bias_dropped(X: Array, w: Array, b: float) -> Any:
    return X @ w / np.linalg.norm(w)


@exercise.mistake("Only w has been rescaled, and that moves the plane. b must shrink with it.")
def bias_not_divided(X: Array, w: Array, b: float) -> Any:
    return X @ w / np.linalg.norm(w) + b


@exercise.mistake("b is in your norm. It shifts the plane, and is no part of the normal vector.")
def bias_in_the_norm(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / np.sqrt(w @ w + b * b)


@exercise.mistake("You subtract b, as some books do. In this lab f(x) = w·x + b.")
def bias_subtracted(X: Array, w: Array, b: float) -> Any:
    return (X @ w - b) / np.linalg.norm(w)


@exercise.mistake("‖w‖ is the Euclidean length, not the sum of the entries' sizes.")
def manhattan_norm(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / np.abs(w).sum()


@exercise.mistake("Only b is divided by ‖w‖. Check your brackets.")
def brackets_missing(X: Array, w: Array, b: float) -> Any:
    return X @ w + b / np.linalg.norm(w)
