from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Frozen, Rng
from autograder.kit.compare import Wrong, array, numbers, show, unpack, within

NEGATIVE, POSITIVE = "coef0 < 0", "coef0 ≥ 0"
exercise = Exercise(
    reference.sigmoid_witness, points={NEGATIVE: 1, POSITIVE: 2}, seconds=5, keep_result=False
)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    """The corners are public, since the hardest settings are there."""
    for gamma, coef0 in [(2.0, -0.5), (0.1, -0.01), (10.0, -0.01)]:
        yield Case(gamma, coef0, part=NEGATIVE, public=True)
    for gamma, coef0 in [(2.0, 0.0), (0.1, 1.0), (10.0, 1.0), (0.1, 0.0)]:
        yield Case(gamma, coef0, part=POSITIVE, public=True)
    for part, sign in [(NEGATIVE, -1), (POSITIVE, 1)]:
        for low, high in [(0.1, 1), (1, 10)]:
            yield Case(rng.uniform(low, high), sign * rng.uniform(0.05, 1), part=part)


@exercise.judge
def shows_a_negative_direction(got: Any, case: Frozen) -> None:
    X, v = map(numbers, unpack(got, "X", "v"), ("X", "v"))
    if X.ndim == 1 and v.ndim == 2 and v.shape[1] > 1:
        raise Wrong("The vector comes first, then the points.", form="order", mistake="swapped")
    if X.ndim < 2:
        X = X.reshape((1, X.size) if v.size == 1 else (X.size, 1))
    if X.ndim > 2 or not X.size or len(X) > 500 or X.shape[1] > 100:
        raise Wrong(f"X should be (n, d), with n ≤ 500 and d ≤ 100, but it has shape {X.shape}.")
    v = array(v, (len(X),), "v, with an entry for each row of X,")
    if not v.any():
        raise Wrong("v is all zeros, so vᵀKv = 0.", form="zero", mistake="zero_vector")
    K = numbers(np.tanh(case.gamma * (X @ X.T) + case.coef0), "The matrix K of your points")
    v = v / abs(v).max()
    ratio = v @ K @ v / (v @ v)
    if within(ratio, -1e-9):
        return
    message = f"With X = {show(X)}, vᵀKv / ‖v‖² is {ratio:.3g}. It should be below -1e-9."
    if within(np.linalg.eigvalsh(K)[0], -1e-9):
        message += " These points would do here, with another v."
        raise Wrong(message, form="direction", mistake="wrong_direction")
    message += " No v can work for these points here."
    if np.ptp(K) < 1e-6 and K.min() > 0.99:
        raise Wrong(message, form="flat", mistake="saturated")
    raise Wrong(message, form="points", mistake="harmless_points")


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
