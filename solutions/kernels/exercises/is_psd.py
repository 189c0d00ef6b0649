from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._is_psd_mistakes import known, symmetric

SIGNS, SYMMETRY, SCALE = "eigenvalues", "symmetry", "rounding and scale"
exercise = Exercise(reference.is_psd, points={SIGNS: 1, SYMMETRY: 1, SCALE: 1})
exercise.include(known)


def with_eigenvalues(rng: Rng, *values: float) -> Array:
    basis = np.linalg.qr(rng.normal(size=(len(values), len(values))))[0]
    K = basis * values @ basis.T
    return np.asarray((K + K.T) / 2)


def shown(K: Any, part: str, note: str) -> Case:
    return Case(np.array(K, dtype=float), part=part, public=True, note=note)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    """Each part has both verdicts, and every case is 1000 times clear of the thresholds.

    A case probes one of the two tests, so that a mistake in each can be named.
    """
    yield shown([[3]], SIGNS, "one point")
    yield shown([[-2]], SIGNS, "one point, and the eigenvalue -2")
    yield shown([[2, -1], [-1, 2]], SIGNS, "eigenvalues 1 and 3")
    yield shown([[1, 2], [2, 1]], SIGNS, "eigenvalues -1 and 3")
    yield shown([[4, 0], [0, 0]], SIGNS, "eigenvalues 0 and 4")
    yield shown([[1, 2, 2], [2, 1, 2], [2, 2, 1]], SIGNS, "eigenvalues -1, -1 and 5")
    yield shown([[1, 1, 1], [1, 1, 1], [1, 1, 0]], SIGNS, "eigenvalues -0.73, 0 and 2.73")
    yield Case(with_eigenvalues(rng, *rng.uniform(1, 5, 6)), part=SIGNS)
    yield Case(with_eigenvalues(rng, -0.05, *rng.uniform(1, 5, 6)), part=SIGNS)

    yield shown([[2, 1], [0, 2]], SYMMETRY, "not symmetric")
    yield shown([[2, 0, 1], [0, 2, 0], [0.9, 0, 2]], SYMMETRY, "not symmetric, in a corner")
    yield shown([[2, -1], [1, 2]], SYMMETRY, "not symmetric, in a sign alone")
    yield shown([[3, 1], [1, 2]], SYMMETRY, "symmetric, with positive eigenvalues")
    yield shown([[1, 3], [3, 2]], SYMMETRY, "symmetric, with a negative eigenvalue")
    K = with_eigenvalues(rng, *rng.uniform(2, 5, 5))
    yield Case(K, part=SYMMETRY)
    yield Case(K + np.diag(rng.uniform(0.1, 0.3, 3), 2), part=SYMMETRY)

    yield shown([[0, 0], [0, 0]], SCALE, "all zeros, so vᵀKv = 0 for every v")
    yield shown([[1e12, 0], [0, -0.5]], SCALE, "beside 1e12, the eigenvalue -0.5 is rounding")
    yield shown([[1e12, 0], [0, -1e10]], SCALE, "beside 1e12, -1e10 is more than rounding")
    yield shown([[1e-20, 0], [0, -1e-20]], SCALE, "tiny, but as negative as it is positive")
    yield shown([[1, 0], [0, -2e-6]], SCALE, "-2e-6 is more than rounding")
    yield shown([[2e12, 0.5], [0, 2e12]], SCALE, "beside 2e12, an asymmetry of 0.5 is rounding")
    yield shown([[2e-20, 1e-20], [0, 2e-20]], SCALE, "tiny, and far from symmetric")
    yield shown([[1, 2e-6], [0, 1]], SCALE, "an asymmetry of 2e-6 is more than rounding")
    yield Case(1e10 * with_eigenvalues(rng, -1e-13, 0, 0, *rng.uniform(1, 5, 3)), part=SCALE)
    yield Case(1e-20 * with_eigenvalues(rng, -0.3, *rng.uniform(1, 5, 4)), part=SCALE)


@exercise.right
def by_the_general_eigensolver(K: Array) -> Any:
    values = np.linalg.eigvals(K).real
    return symmetric(K) and np.all(values >= -1e-9 * np.abs(values).max())


@exercise.right
def by_a_shifted_cholesky(K: Array) -> bool:
    try:
        np.linalg.cholesky(K + 1e-9 * (np.linalg.norm(K, 2) or 1) * np.eye(len(K)))
    except np.linalg.LinAlgError:
        return False
    return symmetric(K)
