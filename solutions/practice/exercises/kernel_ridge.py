from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.kernel_ridge import small_residual
from ._drawing import labels

exercise = Exercise(reference.kernel_ridge, points=2, keep_result=False)
exercise.judge(small_residual)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield Case(np.array([[2.0, 1], [1, 1]]), np.array([1.0, -1]), 2.0, public=True)
    for n, lam in ((4, 0.3), (6, 0.05), (9, 2.5), (12, 7.0)):
        X = rng.normal(size=(n, 2))
        lam *= rng.uniform(0.8, 1.2)
        yield Case(X @ X.T, labels(rng, n), lam, public=n == 4, note="K is singular")
        yield Case(reference.rbf_kernel(X, X, 0.7), rng.normal(1, 2, n), lam, public=n == 4)


@exercise.right
def by_eigenvectors(K: Array, y: Array, lam: float) -> Any:
    values, vectors = np.linalg.eigh(K)
    return vectors @ (y @ vectors / (values + lam))


@exercise.right
def as_a_column(K: Array, y: Array, lam: float) -> Any:
    K[np.diag_indices_from(K)] += lam
    return np.linalg.inv(K) @ y[:, None]


@exercise.mistake(
    "Your ridge is n·lam, which suits the mean squared error. Our objective has the sum."
)
def n_times_lam(K: Array, y: Array, lam: float) -> Any:
    return by_eigenvectors(K, y, len(y) * lam)


@exercise.mistake("You added lam to every entry of K. Where is lam·I not zero?")
def lam_everywhere(K: Array, y: Array, lam: float) -> Any:
    return np.linalg.solve(K + lam, y)


@exercise.mistake("That is ridge regression with the rows of K as features. It penalises ‖alpha‖².")
def rows_as_features(K: Array, y: Array, lam: float) -> Any:
    return by_eigenvectors(K @ K, K @ y, lam)


@exercise.mistake("Those are the fitted values K·alpha. Return the coefficients.")
def fitted_values(K: Array, y: Array, lam: float) -> Any:
    return K @ by_eigenvectors(K, y, lam)


@exercise.mistake("Those are columns scaled by y. `*` works entry by entry; `@` is the product.")
def entrywise_product(K: Array, y: Array, lam: float) -> Any:
    return np.linalg.inv(K + lam * np.identity(len(y))) * y


@exercise.mistake("That system has the SVM's Q in it. Here y appears only on the right-hand side.")
def labels_in_the_matrix(K: Array, y: Array, lam: float) -> Any:
    return by_eigenvectors(K * np.outer(y, y), y, lam)


@exercise.mistake("You inverted each entry. A matrix inverse is something else: solve the system.")
def entrywise_inverse(K: Array, y: Array, lam: float) -> Any:
    return (K + lam * np.identity(len(y))) ** -1 @ y


@exercise.mistake("You solve with K - lam·I. The ridge is added.")
def lam_subtracted(K: Array, y: Array, lam: float) -> Any:
    return by_eigenvectors(K, y, -lam)


@exercise.mistake("You multiply y by K + lam·I. Solve the system instead.")
def no_solve(K: Array, y: Array, lam: float) -> Any:
    return K @ y + lam * y
