from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.nystroem_features import INVERTIBLE, SINGULAR, right_inner_products
from ._nystroem_features_mistakes import known, power

exercise = Exercise(
    reference.nystroem_features, points={INVERTIBLE: 2, SINGULAR: 1}, keep_result=False
)
exercise.judge(right_inner_products)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    K_nm = np.array([[2.0, 1], [1, 2], [3, 0]])
    yield posed(K_nm, K_nm[:2], INVERTIBLE, public=True)
    # The landmark at the origin makes an eigenvalue exactly 0, whatever the rounding.
    X, Z = np.array([[1.0], [3]]), np.array([[1.0], [2], [0]])
    yield posed(X @ Z.T, Z @ Z.T, SINGULAR, public=True)
    yield posed(X @ np.full((1, 2), 2.0), np.full((2, 2), 4.0), SINGULAR, public=True)
    note = "rounding has left 1e-32 where an eigenvalue is 0"
    yield posed(np.array([[2, 1e-16], [6, 0]]), np.diag([4, 1e-32]), SINGULAR, True, note)
    for n, m in ((5, 3), (3, 4), (8, 5), (12, 4)):
        yield posed(*drawn(rng, n, m, repeats=0), INVERTIBLE, public=n == 5)
    for n, m in ((5, 3), (10, 4)):
        yield posed(*drawn(rng, n, m, repeats=1), SINGULAR, public=n == 5)
    for n in (4, 6):
        yield posed(*with_a_thin_direction(rng, n), INVERTIBLE, public=n == 4)


def posed(K_nm: Array, K_mm: Array, part: str, public: bool, note: str = "") -> Case:
    features = reference.nystroem_features(K_nm, K_mm)
    facts = {"gram": features @ features.T}
    return Case(K_nm, K_mm, part=part, public=public, note=note, facts=facts)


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


@exercise.right
def symmetric_root(K_nm: Array, K_mm: Array) -> Any:
    return K_nm @ power(K_mm, -0.5)


@exercise.right
def cholesky_with_jitter(K_nm: Array, K_mm: Array) -> Any:
    lower = np.linalg.cholesky(K_mm + 1e-9 * np.eye(len(K_mm)))
    return np.linalg.solve(lower, K_nm.T).T
