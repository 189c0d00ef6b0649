from collections.abc import Iterator

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._decision_function_mistakes import known

exercise = Exercise(reference.decision_function, points=2)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    K_new, alpha = np.array([[1.0, 2, 0], [0, 1, 4]]), np.array([3.0, 1, 2])
    yield Case(K_new, alpha, np.array([1.0, -1, -1]), 0.5, public=True, note="small enough by hand")
    for i, (m, n) in enumerate([(1, 4), (4, 4), (3, 5), (5, 5), (1, 7), (11, 8)]):
        y = rng.permutation(np.resize([1.0, -1, -1], n))
        alpha = rng.uniform(0.2, 2, n).round(2) * (np.arange(n) != 1)
        b = round(rng.choice([-1, 1]) * rng.uniform(0.3, 2), 2)
        K_new = rng.normal(size=(m, n)).round(2)
        if i == 2:
            note = "a large kernel, and small alphas"
            yield Case(250 * K_new, alpha / 250, y, b, public=True, note=note)
        else:
            yield Case(K_new, alpha, y, b, public=i < 2)


@exercise.right
def over_the_support_vectors(K_new: Array, alpha: Array, y: Array, b: float) -> list[float]:
    return [b + sum(alpha[i] * y[i] * row[i] for i in np.flatnonzero(alpha)) for row in K_new]


@exercise.right
def as_a_column(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return np.asarray((K_new * y * alpha).sum(axis=1, keepdims=True) + b)
