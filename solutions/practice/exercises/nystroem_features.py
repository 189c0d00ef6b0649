from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.nystroem_features import INVERTIBLE, SINGULAR, right_inner_products

exercise = Exercise(
    reference.nystroem_features, points={INVERTIBLE: 2, SINGULAR: 1}, keep_result=False
)
exercise.judge(right_inner_products)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    K_nm = np.array([[2.0, 1], [1, 2], [3, 0]])
    yield posed(K_nm, K_nm[:2], INVERTIBLE, public=True)
    # The landmark at the origin makes an eigenvalue exactly 0, whatever the rounding.
    X, Z = np.array([[1.0], [3]]), np.array([[1.0], [2], [0]])
    yield posed(X @ Z.T, Z @ Z.T, SINGULAR, public=True)
    yield posed(X @ np.full((1, 2), 2.0), np.full((2, 2), 4.0), SINGULAR, public=True)
    for n, m in ((5, 3), (3, 4), (8, 5), (12, 4)):
        yield posed(*drawn(rng, n, m, repeats=0), INVERTIBLE, public=n == 5)
    for n, m in ((5, 3), (10, 4)):
        yield posed(*drawn(rng, n, m, repeats=1), SINGULAR, public=n == 5)
    for n in (4, 6):
        yield posed(*with_a_thin_direction(rng, n), INVERTIBLE, public=n == 4)


def posed(K_nm: Array, K_mm: Array, part: str, public: bool) -> Case:
    features = reference.nystroem_features(K_nm, K_mm)
    return Case(K_nm, K_mm, part=part, public=public, facts={"gram": features @ features.T})


def drawn(rng: Rng, n: int, m: int, repeats: int) -> tuple[Array, Array]:
    """m landmarks well apart, some of them listed twice."""
    while True:
        Z = rng.normal(size=(m, 2))
        Z = rng.permutation(np.vstack([Z, Z[:repeats]]))
        K_mm = reference.rbf_kernel(Z, Z, 0.4)
        values = np.linalg.svd(K_mm, compute_uv=False)
        # Rounding stays well under the cut-off of NumPy's pinv, 1e-15.
        if 0.1 < values[m - 1] < 0.5 and (values[m:] < 1e-16 * values[0]).all():
            return reference.rbf_kernel(rng.normal(size=(n, 2)), Z, 0.4), K_mm


def with_a_thin_direction(rng: Rng, n: int) -> tuple[Array, Array]:
    """One small eigenvalue. It holds enough of φφᵀ to be missed, yet jitter does no harm."""
    turn = np.linalg.qr(rng.normal(size=(3, 3)))[0]
    Z = turn * np.sqrt([2, 0.5, 5e-4])
    X = np.column_stack([rng.uniform(-0.6, 0.6, (n, 2)), rng.choice([-0.06, 0.06], n)])
    return X @ Z.T, Z @ Z.T


def power(K_mm: Array, exponent: float) -> Any:
    U, s, _ = np.linalg.svd(K_mm)
    rank = (s > 1e-10 * s[0]).sum()
    return U[:, :rank] * s[:rank] ** exponent @ U[:, :rank].T


@exercise.right
def symmetric_root(K_nm: Array, K_mm: Array) -> Any:
    return K_nm @ power(K_mm, -0.5)


@exercise.right
def cholesky_with_jitter(K_nm: Array, K_mm: Array) -> Any:
    lower = np.linalg.cholesky(K_mm + 1e-9 * np.eye(len(K_mm)))
    return np.linalg.solve(lower, K_nm.T).T


@exercise.mistake("φφᵀ then holds the inverse of K_mm twice. Each φ should carry half of it.")
def whole_inverse(K_nm: Array, K_mm: Array) -> Any:
    return K_nm @ power(K_mm, -1)


@exercise.mistake("φφᵀ then has K_mm in the middle, where its inverse should be.")
def root_not_inverted(K_nm: Array, K_mm: Array) -> Any:
    return K_nm @ power(K_mm, 0.5)


@exercise.mistake("Those are plain similarities. Landmarks that overlap get counted twice.")
def not_whitened(K_nm: Array, K_mm: Array) -> Any:
    return K_nm


@exercise.mistake("That is the approximate Gram matrix. Return the features that produce it.")
def gram_returned(K_nm: Array, K_mm: Array) -> Any:
    return K_nm @ power(K_mm, -1) @ K_nm.T


@exercise.mistake("eigh returns its eigenvectors as columns. You have used the rows.")
def rows_for_columns(K_nm: Array, K_mm: Array) -> Any:
    s, U = np.linalg.eigh(K_mm)
    return K_nm @ U[s > 1e-10].T / s[s > 1e-10] ** 0.5


@exercise.mistake("A small eigenvalue still counts. Drop only those below 1e-10 times the largest.")
def cuts_too_much(K_nm: Array, K_mm: Array) -> Any:
    s, U = np.linalg.eigh(K_mm)
    return K_nm @ U[:, s > 1e-3] / s[s > 1e-3] ** 0.5


@exercise.mistake(
    "Only a singular K_mm goes wrong. It has eigenvalues of 0, or just off it by rounding, which "
    "cannot be inverted. Leave such directions out.",
    by_pattern=True,
)
def zeros_kept(K_nm: Array, K_mm: Array) -> Any:
    s, U = np.linalg.eigh(K_mm)
    return K_nm @ U / np.where(s > 1e-10, s, 0) ** 0.5


@exercise.mistake(
    "You take square roots of the inverse's entries. A matrix's root goes through its eigenvalues."
)
def entrywise_root(K_nm: Array, K_mm: Array) -> Any:
    return K_nm @ np.sqrt(abs(power(K_mm, -1)))


@exercise.mistake(
    "K_mm ** -0.5 works entry by entry. A matrix's root goes through its eigenvalues."
)
def entrywise_power(K_nm: Array, K_mm: Array) -> Any:
    return K_nm @ abs(K_mm) ** -0.5
