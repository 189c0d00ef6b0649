from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.random_fourier_features import MANY, approximates_the_kernel
from ._random_fourier_features_mistakes import known, waves

exercise = Exercise(reference.random_fourier_features, points=3, seconds=5, keep_result=False)
exercise.judge(approximates_the_kernel)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield repeatable(np.array([[1.0, 2], [0, -1]]), 2.0, 6, 0, public=True)
    yield repeatable(rng.normal(size=(5, 3)), 0.3, 10, int(rng.integers(1, 10**6)), public=False)
    for d, gamma in ((4, 8.0), (3, rng.uniform(0.02, 0.06)), (2, rng.uniform(5, 12))):
        # In kernel widths: bad phases show most at 0, and the other points expose a wrong spread.
        steps = rng.uniform(0.1, 1, (4, d))
        steps *= np.array([[0.45], [1.18], [0.6], [2.2]]) / np.linalg.norm(steps, axis=1)[:, None]
        steps[1:] += steps[0]
        steps = np.vstack([steps, np.zeros(d)])
        points, seed = steps / np.sqrt(gamma), int(rng.integers(10**6))
        yield Case(
            *(points[:2], gamma, MANY, seed),
            again=[(points[2:], gamma, MANY, seed)],
            facts={"kernel": reference.rbf_kernel(points, points, gamma)},
            public=d > 2,
            note="X is points 0 and 1; a second call, with the same seed, maps points 2 to 4",
        )


def repeatable(X: Array, gamma: float, n_features: int, seed: int, public: bool) -> Case:
    again = [(X[1:], gamma, n_features, seed), (X, gamma, n_features, seed + 1)]
    note = "called again without the first row, and then with the next seed"
    return Case(X, gamma, n_features, seed, again=again, public=public, note=note)


@exercise.right
def cosines_with_phases(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    return waves(X, (2 * gamma) ** 0.5, n_features, seed)


@exercise.right
def pairs_from_the_global_state(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    np.random.seed(seed)
    turns = np.exp(1j * (2 * gamma) ** 0.5 * X @ np.random.randn(n_features // 2, X.shape[1]).T)
    return np.c_[turns.imag, turns.real] * (2 / n_features) ** 0.5
