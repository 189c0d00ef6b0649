from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._planes import mixed_margins, scene, separated, worked_example
from ._primal_objective_mistakes import known, slacks

exercise = Exercise(reference.primal_objective, points=3)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    example = worked_example(b=-9, scale=0.125)
    yield Case(*example, 4.0, public=True, note="the example in the docstring")
    yield Case(*scene(rng, [0.5, -1.5, 0.25, -0.5], 2), 1.5, public=True, note="all need slack")
    for n, d, C in ((5, 2, 0.3), (4, 6, 2.5), (7, 3, 0.05), (12, 4, 40.0)):
        yield Case(*scene(rng, mixed_margins(rng, n), d), C, public=n == 5)
    yield Case(*separated(rng, 6, 3, 1.5), 7.0, public=True, note="no point needs slack")


@exercise.right
def with_a_loop(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    total = 0.5 * np.linalg.norm(w) ** 2
    for x, label in zip(X, y, strict=True):
        total += C * max(0, 1 - label * (np.dot(w, x) + b))
    return total


@exercise.right
def as_penalised_loss(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return C * (slacks(X, y, w, b).sum(keepdims=True) + np.sum(w**2) / (2 * C))
