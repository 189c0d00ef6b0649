from collections.abc import Iterator
from itertools import product

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.sigmoid_witness import shows_a_negative_direction

NEGATIVE, POSITIVE = "coef0 < 0", "coef0 ≥ 0"
exercise = Exercise(
    reference.sigmoid_witness, points={NEGATIVE: 1, POSITIVE: 2}, seconds=5, keep_result=False
)
exercise.judge(shows_a_negative_direction)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    """The edges are public, since the hardest settings are there.

    They are many, so that a random search that only mostly works is likely to fail the check.
    """
    for gamma, coef0 in product((2.0, 0.1, 0.25, 0.5, 5.0, 10.0), (-1.0, -0.01, 0.0, 0.5, 1.0)):
        yield Case(gamma, coef0, part=NEGATIVE if coef0 < 0 else POSITIVE, public=True)
    for part, sign in [(NEGATIVE, -1), (POSITIVE, 1)]:
        for low, high in [(0.1, 1), (1, 10)]:
            yield Case(rng.uniform(low, high), sign * rng.uniform(0.05, 1), part=part)


def least_direction(X: Array, gamma: float, coef0: float) -> Array:
    return np.asarray(np.linalg.eigh(np.tanh(gamma * X @ X.T + coef0))[1][:, 0])


@exercise.right
def from_a_random_cloud(gamma: float, coef0: float) -> tuple[Array, Array]:
    X = np.random.default_rng().normal(size=(20, 2)) / np.sqrt(gamma)
    return X, least_direction(X, gamma, coef0)


@exercise.right
def one_pair_for_every_setting(gamma: float, coef0: float) -> tuple[list[list[float]], list[int]]:
    return [[0.1], [1000.0]], [5, -5]


@exercise.mistake(
    "Where no v can work, the points' matrix has no negative eigenvalue. "
    "Try points of very different lengths, in one direction."
)
def harmless_points(gamma: float, coef0: float) -> tuple[Array, Array]:
    return np.zeros((1, 1)), np.ones(1)


@exercise.mistake(
    "Where no v can work, your points are so far out that tanh is 1 for every pair. "
    "Keep one near the origin."
)
def saturated(gamma: float, coef0: float) -> tuple[Array, Array]:
    X = np.array([[100.0], [200.0]])
    return X, least_direction(X, gamma, coef0)


@exercise.mistake(
    "Where the points would do, the best v is the eigenvector of the least eigenvalue. "
    "NumPy returns eigenvectors as columns, and only eigh sorts them."
)
def wrong_direction(gamma: float, coef0: float) -> tuple[Array, Array]:
    X = np.array([[1.0], [5.0]]) / np.sqrt(gamma)
    return X, np.linalg.eigh(np.tanh(gamma * X @ X.T + coef0))[1][:, -1]


@exercise.mistake("v = 0 gives 0 for every matrix. A witness has to give less than 0.")
def zero_vector(gamma: float, coef0: float) -> tuple[Array, Array]:
    return np.array([[1.0], [2.0]]), np.zeros(2)


@exercise.mistake("Return the points first: (X, v).")
def swapped(gamma: float, coef0: float) -> tuple[Array, Array]:
    X = np.array([[1.0, 0], [5, 0], [0, 1]]) / np.sqrt(gamma)
    return least_direction(X, gamma, coef0), X
