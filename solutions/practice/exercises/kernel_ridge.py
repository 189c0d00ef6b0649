from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.kernel_ridge import small_residual
from ._drawing import labels
from ._kernel_ridge_mistakes import by_eigenvectors, known

exercise = Exercise(reference.kernel_ridge, points=2, keep_result=False)
exercise.judge(small_residual)
exercise.include(known)
exercise.right(by_eigenvectors)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield Case(np.array([[2.0, 1], [1, 1]]), np.array([1.0, -1]), 2.0, public=True)
    for n, lam in ((4, 0.3), (6, 0.05), (9, 2.5), (12, 7.0)):
        X = rng.normal(size=(n, 2))
        lam *= rng.uniform(0.8, 1.2)
        yield Case(X @ X.T, labels(rng, n), lam, public=n == 4, note="K is singular")
        yield Case(reference.rbf_kernel(X, X, 0.7), rng.normal(1, 2, n), lam, public=n == 4)


@exercise.right
def as_a_column(K: Array, y: Array, lam: float) -> Any:
    K[np.diag_indices_from(K)] += lam
    return np.linalg.inv(K) @ y[:, None]
