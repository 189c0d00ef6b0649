from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("is_psd")


def symmetric(K: Array) -> bool:
    return bool(np.allclose(K, K.T, rtol=0, atol=1e-9 * np.abs(K).max()))


def none_negative(K: Array) -> bool:
    return bool(np.linalg.eigvalsh(K).min() >= -1e-9 * np.linalg.norm(K, 2))


@known.mistake(
    "You accept matrices that are not symmetric. Eigenvalues do not show that, so it needs a test "
    "of its own."
)
def symmetry_not_checked(K: Array) -> bool:
    return none_negative(K)


@known.mistake(
    "You reject an eigenvalue that is negative only by rounding. Allow for that, in proportion to "
    "the largest."
)
def no_tolerance(K: Array) -> bool:
    return symmetric(K) and bool(np.linalg.eigvalsh(K).min() >= 0)


@known.mistake(
    "Your tolerance for the eigenvalues does not scale with K, yet K and 1e12·K must get one "
    "verdict."
)
def absolute_tolerance(K: Array) -> bool:
    return symmetric(K) and bool(np.linalg.eigvalsh(K).min() >= -1e-9)


@known.mistake(
    "Your test of symmetry does not scale with K, yet K and 1e12·K must get one verdict. Beware "
    "that np.allclose has a fixed tolerance too."
)
def absolute_symmetry(K: Array) -> bool:
    return bool(np.allclose(K, K.T)) and none_negative(K)


@known.mistake(
    "You reject an asymmetry that is only rounding. Allow for that, in proportion to the largest "
    "entry."
)
def exact_symmetry(K: Array) -> bool:
    return bool((K == K.T).all()) and none_negative(K)


@known.mistake(
    "You reject an eigenvalue of 0, as a test for positive definite does. Mercer's condition "
    "asks only for semidefinite."
)
def strictly_positive(K: Array) -> bool:
    return symmetric(K) and bool(np.linalg.eigvalsh(K).min() > 0)


@known.mistake("The signs of the entries do not decide it. Try v = (1, -1) on [[1, 2], [2, 1]].")
def entries_not_negative(K: Array) -> bool:
    return symmetric(K) and bool((K >= 0).all())


@known.mistake("The determinant is the product of the eigenvalues, so two negative ones cancel.")
def determinant_only(K: Array) -> bool:
    return symmetric(K) and bool(np.linalg.det(K) >= 0)


@known.mistake("You reject the zero matrix. Do you divide by 0, or use < where ≤ is needed?")
def rejects_the_zero_matrix(K: Array) -> bool:
    return bool(K.any()) and symmetric(K) and none_negative(K)


@known.mistake("You reject an eigenvalue of 0 beside a positive one. Is your threshold below 0?")
def positive_threshold(K: Array) -> bool:
    return symmetric(K) and bool(np.linalg.eigvalsh(K).min() >= 1e-9 * np.linalg.norm(K, 2))


@known.mistake("You accept a matrix as soon as one eigenvalue passes. The least must pass.")
def one_eigenvalue_is_enough(K: Array) -> bool:
    return symmetric(K) and bool(np.linalg.eigvalsh(K).max() >= 0)


@known.mistake(
    "You accept a matrix whose leading minors are 1, 0 and 0. Minors of 0 settle nothing, and "
    "this one has a negative eigenvalue."
)
def leading_minors(K: Array) -> bool:
    unit = K / (abs(K).max() or 1)
    return symmetric(K) and all(np.linalg.det(unit[:k, :k]) >= -1e-9 for k in range(1, len(K) + 1))


@known.mistake("The diagonal does not decide it. Try v = (1, -1) on [[1, 2], [2, 1]].")
def diagonal_only(K: Array) -> Any:
    return symmetric(K) and (np.diag(K) >= -1e-9 * abs(K).max()).all()


@known.mistake(
    "You accept every symmetric matrix, as when the eigenvalues lose their signs. Singular values "
    "do."
)
def sizes_of_eigenvalues(K: Array) -> Any:
    return symmetric(K)


@known.mistake(
    "You put an eigenvalue of -2e-6, beside one of 1, down to rounding. The limit is 1e-9 of the "
    "largest."
)
def loose_tolerance(K: Array) -> Any:
    return symmetric(K) and np.linalg.eigvalsh(K).min() >= -1e-5 * np.linalg.norm(K, 2)
