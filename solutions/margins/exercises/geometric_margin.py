from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._geometric_margin_mistakes import known
from ._planes import mixed_margins, scene, separated, worked_example, worst_at

SEPARATING, MISCLASSIFIED = "separating planes", "misclassified points"
exercise = Exercise(reference.geometric_margin, points={SEPARATING: 1.5, MISCLASSIFIED: 1.5})
exercise.include(known)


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
