from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("nystroem_features")


def power(K_mm: Array, exponent: float) -> Any:
    U, s, _ = np.linalg.svd(K_mm)
    rank = (s > 1e-10 * s[0]).sum()
    return U[:, :rank] * s[:rank] ** exponent @ U[:, :rank].T


@known.mistake("φφᵀ then holds the inverse of K_mm twice. Each φ should carry half of it.")
def whole_inverse(K_nm: Array, K_mm: Array) -> Any:
    return K_nm @ power(K_mm, -1)


@known.mistake("φφᵀ then has K_mm in the middle, where its inverse should be.")
def root_not_inverted(K_nm: Array, K_mm: Array) -> Any:
    return K_nm @ power(K_mm, 0.5)


@known.mistake("Those are plain similarities. Landmarks that overlap get counted twice.")
def not_whitened(K_nm: Array, K_mm: Array) -> Any:
    return K_nm


@known.mistake("That is the approximate Gram matrix. Return the features that produce it.")
def gram_returned(K_nm: Array, K_mm: Array) -> Any:
    return K_nm @ power(K_mm, -1) @ K_nm.T


@known.mistake("eigh returns its eigenvectors as columns. You have used the rows.")
def rows_for_columns(K_nm: Array, K_mm: Array) -> Any:
    s, U = np.linalg.eigh(K_mm)
    kept = s > 1e-10 * s.max()
    return K_nm @ U[kept].T / s[kept] ** 0.5


@known.mistake("A small eigenvalue still counts. Drop only those below 1e-10 times the largest.")
def cuts_too_much(K_nm: Array, K_mm: Array) -> Any:
    s, U = np.linalg.eigh(K_mm)
    kept = s > 1e-3 * s.max()
    return K_nm @ U[:, kept] / s[kept] ** 0.5


@known.mistake(
    "Only a singular K_mm goes wrong. It has eigenvalues of 0, or just off it by rounding, which "
    "cannot be inverted. Leave such directions out: the eigenvalue, and its column of U.",
    by_pattern=True,
)
def zeros_kept(K_nm: Array, K_mm: Array) -> Any:
    s, U = np.linalg.eigh(K_mm)
    return K_nm @ U / np.where(s > 1e-10, s, 0) ** 0.5


@known.mistake(
    "You take square roots of the inverse's entries. A matrix's root goes through its eigenvalues."
)
def entrywise_root(K_nm: Array, K_mm: Array) -> Any:
    return K_nm @ np.sqrt(abs(power(K_mm, -1)))


@known.mistake("K_mm ** -0.5 works entry by entry. A matrix's root goes through its eigenvalues.")
def entrywise_power(K_nm: Array, K_mm: Array) -> Any:
    return K_nm @ abs(K_mm) ** -0.5


@known.mistake(
    "You divide the columns of K_nm by the roots of the eigenvalues. Turn them into the "
    "eigenvectors' directions first."
)
def eigenvectors_missing(K_nm: Array, K_mm: Array) -> Any:
    s = np.linalg.eigvalsh(K_mm)
    return K_nm / np.where(s > 1e-10 * s.max(), s, np.inf) ** 0.5


@known.mistake(
    "You scale each landmark by its own length alone. Landmarks that overlap get counted twice."
)
def diagonal_only(K_nm: Array, K_mm: Array) -> Any:
    return K_nm / np.sqrt(np.diag(K_mm))


@known.mistake(
    "With K_mm = L·Lᵀ, your φφᵀ has the inverse of Lᵀ·L in the middle. Transpose the factor."
)
def factor_not_transposed(K_nm: Array, K_mm: Array) -> Any:
    jitter = 1e-9 * K_mm.max() * np.eye(len(K_mm))
    return K_nm @ np.linalg.inv(np.linalg.cholesky(K_mm + jitter))


@known.mistake("Those are the features of the m landmarks. Return a row for each of the n points.")
def landmarks_features(K_nm: Array, K_mm: Array) -> Any:
    return power(K_mm, 0.5)


@known.mistake("You keep only the largest eigenvalue. Keep all that are above 1e-10 times it.")
def one_direction(K_nm: Array, K_mm: Array) -> Any:
    s, U = np.linalg.eigh(K_mm)
    return K_nm @ U[:, -1:] / s[-1] ** 0.5
