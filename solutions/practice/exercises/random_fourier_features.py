from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.random_fourier_features import MANY, approximates_the_kernel

exercise = Exercise(reference.random_fourier_features, points=3, seconds=5, keep_result=False)
exercise.judge(approximates_the_kernel)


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
            public=d == 4,
            note="X is points 0 and 1; a second call, with the same seed, maps points 2 to 4",
        )


def repeatable(X: Array, gamma: float, n_features: int, seed: int, public: bool) -> Case:
    again = [(X[1:], gamma, n_features, seed), (X, gamma, n_features, seed + 1)]
    note = "called again without the first row, and then with the next seed"
    return Case(X, gamma, n_features, seed, again=again, public=public, note=note)


def waves(X: Array, spread: float, count: int, seed: int | None, turn: float = 2 * np.pi) -> Any:
    rng = np.random.default_rng(seed)
    angles = X @ rng.normal(scale=spread, size=(X.shape[1], count))
    return np.cos(angles + rng.uniform(0, turn, count)) * (2 / count) ** 0.5


@exercise.right
def cosines_with_phases(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    return waves(X, (2 * gamma) ** 0.5, n_features, seed)


@exercise.right
def pairs_from_the_global_state(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    np.random.seed(seed)
    turns = np.exp(1j * (2 * gamma) ** 0.5 * X @ np.random.randn(n_features // 2, X.shape[1]).T)
    return np.c_[turns.imag, turns.real] * (2 / n_features) ** 0.5


@exercise.mistake(
    "Two calls with one seed do not share a map, as training and test points must. Draw "
    "everything from a generator made from `seed`, even when it is 0, and let nothing depend on "
    "the other rows or on their number."
)
def seed_unused(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    return waves(X, (2 * gamma) ** 0.5, n_features, None)


@exercise.mistake("Your features do not depend on `seed`. Start your generator from it.")
def seed_fixed(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    return waves(X, (2 * gamma) ** 0.5, n_features, 42)


@exercise.mistake(
    "The lengths are right, but similarity fades at the wrong rate. The frequencies must be "
    "independent and normal, with mean 0 and variance 2·gamma. Check the distribution, and "
    "whether your generator takes a variance or a standard deviation."
)
def wrong_spread(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    return waves(X, gamma**0.5, n_features, seed)


@exercise.mistake("φ(x)·φ(x) should be near k(x, x) = 1. What is the factor in front of the waves?")
def wrong_length(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    return waves(X, (2 * gamma) ** 0.5, n_features, seed) / 2**0.5


@exercise.mistake(
    "φ(x)·φ(x) changes with x. Each cosine needs either the sine of the same frequency beside it, "
    "or a phase that is uniform over a whole turn."
)
def no_phase(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    return waves(X, (2 * gamma) ** 0.5, n_features, seed, turn=0)


@exercise.mistake(
    "You return twice n_features columns. If each frequency gives a cosine and a sine, how many "
    "frequencies do you need?"
)
def twice_the_columns(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    return waves(X, (2 * gamma) ** 0.5, 2 * n_features, seed)
