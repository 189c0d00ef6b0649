from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._pegasos_mistakes import known
from ._visits import telling_run

exercise = Exercise(reference.pegasos, points=3, seconds=10)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    X, y = np.array([[2.0, 1], [0, 2], [3, 0]]), np.array([1.0, -1, 1])
    yield Case(X, y, 2.0, np.array([2, 0, 1, 0]), public=True, note="the example in the docstring")
    yield Case(X, y, 4.0, np.array([0, 2, 1, 1, 2]), public=True, note="visit 2 has margin 1.5")
    yield Case(X, y, 0.5, np.array([1, 0]), public=True, note="a negative point comes first")
    note = "the last visit is to a negative point with margin 2"
    yield Case(X, y, 1.0, np.array([1, 2, 1]), public=True, note=note)
    X, y = np.array([[1.0, 0], [-40, 30]]), np.array([1.0, -1])
    yield Case(X, y, 0.5, np.array([0, 1]), public=True, note="visit 2 is far beyond the margin")
    for n, d, lam, visits in ((4, 2, 0.3, 9), (5, 3, 1.5, 12), (9, 4, 0.4, 6), (12, 5, 0.1, 40)):
        yield Case(*telling_run(rng, n, d, lam, visits), public=n == 4)


@exercise.right
def as_a_running_sum(X: Array, y: Array, lam: float, order: Any) -> Any:
    total = w = np.zeros(len(X[0]))
    for t, i in enumerate(order, start=1):
        if y[i] * np.dot(w, X[i]) <= 1:
            total = total + y[i] * X[i]
        w = total / (lam * t)
    return w


@exercise.right
def with_lists(X: Array, y: Array, lam: float, order: Any) -> Any:
    w = [0.0] * len(X[0])
    for t, i in enumerate(order, start=1):
        pull = y[i] if y[i] * sum(a * x for a, x in zip(w, X[i], strict=True)) < 1 else 0
        w = [(1 - 1 / t) * a + pull * x / (lam * t) for a, x in zip(w, X[i], strict=True)]
    return w
