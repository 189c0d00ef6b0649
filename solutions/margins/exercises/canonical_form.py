from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import (
    Array,
    Case,
    Exercise,
    Rng,
)

from ..judges.canonical_form import judge
from ._planes import separated, worked_example, worst_at

exercise = Exercise(reference.canonical_form, points=2)
exercise.judge(judge)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield Case(*worked_example(), public=True, note="the example in the docstring")
    # Planes to shrink and planes to stretch, with the nearest point in either class and any row.
    for n, d, least, label, row in (
        (4, 3, 0.4, -1, -1),
        (5, 2, 0.3, 1, 0),
        (7, 3, 2.5, -1, 3),
        (10, 5, 6, 1, -1),
    ):
        given = separated(rng, n, d, least * rng.uniform(1, 1.5), label)
        yield Case(*worst_at(row, given), public=n < 6)


@exercise.right
def in_place(X: Array, y: Array, w: Array, b: float) -> Any:
    nearest = min(abs(np.dot(w, x) + b) for x in X)
    w /= nearest
    return [w, b / nearest]


@exercise.right
def as_one_vector(X: Array, y: Array, w: Array, b: float) -> Any:
    u = np.append(b, w)
    u = u / (y * (np.insert(X, 0, 1, axis=1) @ u)).min()
    return list(u[1:]), u[:1]


@exercise.mistake("Scaling w alone moves the plane. What else is in f(x)?")
def bias_not_scaled(X: Array, y: Array, w: Array, b: float) -> Any:
    return w / np.min(y * (X @ w + b)), b


@exercise.mistake("That makes ‖w‖ equal to 1. Canonical form makes the least y·f(x) equal to 1.")
def unit_normal(X: Array, y: Array, w: Array, b: float) -> Any:
    return w / np.linalg.norm(w), b / np.linalg.norm(w)


@exercise.mistake("You scale by a distance. The number that must become 1 is a score, y·f(x).")
def by_geometric_margin(X: Array, y: Array, w: Array, b: float) -> Any:
    margin = np.min(y * (X @ w + b)) / np.linalg.norm(w)
    return w / margin, b / margin


@exercise.mistake("The least f(x) belongs to the farthest negative point. Bring in the labels.")
def labels_ignored(X: Array, y: Array, w: Array, b: float) -> Any:
    return w / np.min(X @ w + b), b / np.min(X @ w + b)


@exercise.mistake("The scaling goes the wrong way. If the least y·f(x) is 2, should w grow?")
def multiplied(X: Array, y: Array, w: Array, b: float) -> Any:
    least = np.min(y * (X @ w + b))
    return w * least, b * least


@exercise.mistake("A least y·f(x) below 1 needs fixing too: then w and b must grow.")
def only_shrinks(X: Array, y: Array, w: Array, b: float) -> Any:
    least = max(1, np.min(y * (X @ w + b)))
    return w / least, b / least


@exercise.mistake("You put the farthest point at y·f(x) = 1. It should be the nearest.")
def farthest_point(X: Array, y: Array, w: Array, b: float) -> Any:
    most = np.max(y * (X @ w + b))
    return w / most, b / most


@exercise.mistake("A least y·f(x) above 1 needs fixing too: then w and b must shrink.")
def only_grows(X: Array, y: Array, w: Array, b: float) -> Any:
    least = min(1, np.min(y * (X @ w + b)))
    return w / least, b / least


@exercise.mistake("Your least y·f(x) leaves out b, which is part of every score.")
def bias_left_out(X: Array, y: Array, w: Array, b: float) -> Any:
    return w / np.min(y * (X @ w)), b / np.min(y * (X @ w))
