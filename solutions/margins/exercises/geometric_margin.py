from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._planes import mixed_margins, scene, separated, worked_example, worst_at

SEPARATING, MISCLASSIFIED = "separating planes", "misclassified points"
exercise = Exercise(reference.geometric_margin, points={SEPARATING: 1.5, MISCLASSIFIED: 1.5})


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield Case(*worked_example(), public=True, note="the example in the docstring")
    yield Case(*worked_example(b=-10), part=MISCLASSIFIED, public=True, note="one point is wrong")
    # The deciding point comes from each class and each end in turn, near the plane and far from it.
    for n, d, least, label, row in (
        (4, 3, 0.4, -1, -1),
        (5, 2, 6, 1, 0),
        (9, 4, 9, -1, 4),
        (3, 5, 0.3, 1, -1),
    ):
        given = separated(rng, n, d, least * rng.uniform(1, 2), label)
        yield Case(*worst_at(row, given), public=n in (4, 5))
    for n, d, label, row in ((5, 2, -1, -1), (6, 3, 1, 0), (7, 3, 1, -1), (12, 5, -1, 5)):
        margins = np.append(rng.uniform(-4, -3), mixed_margins(rng, n - 1))
        yield Case(*worst_at(row, scene(rng, margins, d, label)), part=MISCLASSIFIED, public=n < 7)


@exercise.right
def with_a_loop(X: Array, y: Array, w: Array, b: float) -> Any:
    least = float("inf")
    for x, label in zip(X, y, strict=True):
        least = min(least, label * (np.dot(w, x) + b))
    return least / np.sqrt(np.sum(w**2))


@exercise.right
def class_by_class(X: Array, y: Array, w: Array, b: float) -> Any:
    distances = (X.dot(w) + b) / np.linalg.norm(w)
    return min(distances[y > 0].min(), -distances[y < 0].max())


@exercise.mistake("That is the least y·f(x), which grows when w and b do. A distance would not.")
def functional_margin(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w + b))


@exercise.mistake("An absolute value cannot tell the right side from the wrong one. The label can.")
def absolute_value(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(np.abs(X @ w + b)) / np.linalg.norm(w)


@exercise.mistake("Without y, a point far out on the negative side looks like the worst one.")
def labels_ignored(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(X @ w + b) / np.linalg.norm(w)


@exercise.mistake("That is the width of the corridor. The margin is one side of it.")
def both_sides(X: Array, y: Array, w: Array, b: float) -> Any:
    return 2 * np.min(y * (X @ w + b)) / np.linalg.norm(w)


@exercise.mistake("1/‖w‖ is the margin only once the least y·f(x) is 1. This plane is any plane.")
def assumes_canonical(X: Array, y: Array, w: Array, b: float) -> Any:
    return 1 / np.linalg.norm(w)


@exercise.mistake("That is the safest point. A plane is only as good as its worst one.")
def farthest_point(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.max(y * (X @ w + b)) / np.linalg.norm(w)


@exercise.mistake("Those are the margins of all the points. Which one is the plane's?")
def every_point(X: Array, y: Array, w: Array, b: float) -> Any:
    return y * (X @ w + b) / np.linalg.norm(w)


@exercise.mistake("Do not stop at 0: a negative margin says how far the worst point has crossed.")
def clipped_at_zero(X: Array, y: Array, w: Array, b: float) -> Any:
    return max(0, np.min(y * (X @ w + b)) / np.linalg.norm(w))


@exercise.mistake("That is the average point's margin. The corridor stops at the worst point.")
def averaged(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.mean(y * (X @ w + b)) / np.linalg.norm(w)


@exercise.mistake("You find the worst point, and then drop its sign. A negative margin is fine.")
def sign_dropped(X: Array, y: Array, w: Array, b: float) -> Any:
    return abs(np.min(y * (X @ w + b))) / np.linalg.norm(w)


@exercise.mistake("You stop at the first misclassified point. A later one may be further wrong.")
def stops_at_first_error(X: Array, y: Array, w: Array, b: float) -> Any:
    margins = y * (X @ w + b) / np.linalg.norm(w)
    return next(iter(margins[margins < 0]), margins.min())


@exercise.mistake(
    "You pick the point nearest the plane. A misclassified point is worse when it is farther."
)
def nearest_point(X: Array, y: Array, w: Array, b: float) -> Any:
    return min(y * (X @ w + b), key=abs) / np.linalg.norm(w)


@exercise.mistake("Your margin is never above 0. Does a running minimum start at 0?")
def never_above_zero(X: Array, y: Array, w: Array, b: float) -> Any:
    return min(0, np.min(y * (X @ w + b)) / np.linalg.norm(w))


@exercise.mistake("You divide by ‖w‖². Doubling w and b would then halve the margin.")
def norm_squared(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w + b)) / (w @ w)


@exercise.mistake("The label multiplies the whole score, b included.")
def bias_outside(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w) + b) / np.linalg.norm(w)
