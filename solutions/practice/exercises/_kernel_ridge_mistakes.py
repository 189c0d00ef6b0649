from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("kernel_ridge")


def by_eigenvectors(K: Array, y: Array, lam: float) -> Any:
    values, vectors = np.linalg.eigh(K)
    return vectors @ (y @ vectors / (values + lam))


@known.mistake(
    "Your ridge is n·lam, which suits the mean squared error. Our objective has the sum."
)
def n_times_lam(K: Array, y: Array, lam: float) -> Any:
    return by_eigenvectors(K, y, len(y) * lam)


@known.mistake("You added lam to every entry of K. Where is lam·I not zero?")
def lam_everywhere(K: Array, y: Array, lam: float) -> Any:
    return np.linalg.solve(K + lam, y)


@known.mistake("That is ridge regression with the rows of K as features. It penalises ‖alpha‖².")
def rows_as_features(K: Array, y: Array, lam: float) -> Any:
    return by_eigenvectors(K @ K, K @ y, lam)


@known.mistake("Those are the fitted values K·alpha. Return the coefficients.")
def fitted_values(K: Array, y: Array, lam: float) -> Any:
    return K @ by_eigenvectors(K, y, lam)


@known.mistake("Those are columns scaled by y. `*` works entry by entry; `@` is the product.")
def entrywise_product(K: Array, y: Array, lam: float) -> Any:
    return np.linalg.inv(K + lam * np.identity(len(y))) * y


@known.mistake("That system has the SVM's Q in it. Here y appears only on the right-hand side.")
def labels_in_the_matrix(K: Array, y: Array, lam: float) -> Any:
    return by_eigenvectors(K * np.outer(y, y), y, lam)


@known.mistake("You inverted each entry. A matrix inverse is something else: solve the system.")
def entrywise_inverse(K: Array, y: Array, lam: float) -> Any:
    return (K + lam * np.identity(len(y))) ** -1 @ y


@known.mistake("You solve with K - lam·I. The ridge is added.")
def lam_subtracted(K: Array, y: Array, lam: float) -> Any:
    return by_eigenvectors(K, y, -lam)


@known.mistake("You multiply y by K + lam·I. Solve the system instead.")
def no_solve(K: Array, y: Array, lam: float) -> Any:
    return K @ y + lam * y


@known.mistake("You solve K·alpha = y, with no lam·I.")
def ridge_missing(K: Array, y: Array, lam: float) -> Any:
    return np.linalg.lstsq(K, y, rcond=None)[0]


@known.mistake("Your ridge is 1/lam, as if lam were the SVM's C. A larger lam should shrink alpha.")
def lam_inverted(K: Array, y: Array, lam: float) -> Any:
    return by_eigenvectors(K, y, 1 / lam)


@known.mistake("You add lam·I to the inverse of K. It is added before solving.")
def ridge_after_inverting(K: Array, y: Array, lam: float) -> Any:
    return np.linalg.pinv(K) @ y + lam * y


@known.mistake("You use only the diagonal of K. Every pair of points is in the system.")
def diagonal_only(K: Array, y: Array, lam: float) -> Any:
    return y / (np.diag(K) + lam)


@known.mistake("You fit the signs of y. Here y may hold any real numbers.")
def signs_for_targets(K: Array, y: Array, lam: float) -> Any:
    return by_eigenvectors(K, np.sign(y), lam)


@known.mistake("You fit y less its mean. This model has no intercept, so fit y itself.")
def targets_centred(K: Array, y: Array, lam: float) -> Any:
    return by_eigenvectors(K, y - y.mean(), lam)


@known.mistake("You solve with one Cholesky factor. K + lam·I is L·Lᵀ, so it takes two solves.")
def one_triangle_solved(K: Array, y: Array, lam: float) -> Any:
    return np.linalg.solve(np.linalg.cholesky(K + lam * np.eye(len(y))), y)


@known.mistake(
    "Your alpha is enormous. An iteration does that if its step is too large for K, and so does "
    "solving with a singular matrix. K + lam·I never is one."
)
def blows_up(K: Array, y: Array, lam: float) -> Any:
    alpha = np.zeros(len(y))
    for _ in range(60):
        alpha = (y - K @ alpha) / lam
    return alpha
