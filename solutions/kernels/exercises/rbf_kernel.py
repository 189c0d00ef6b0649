from collections.abc import Iterator

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

exercise = Exercise(reference.rbf_kernel, points=3)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    X, Z = np.array([[1.0, 2]]), np.array([[1.0, 2], [2, 4]])
    yield Case(X, Z, 0.2, public=True, note="the squared distances are 0 and 5")
    X = np.array([[0.0, 1], [1, 1], [0.5, -1]])
    yield Case(X, X, 0.3, public=True, note="a Gram matrix, with Z equal to X")
    shapes = [(2, 4, 3), (4, 3, 1), (3, 3, 2), (5, 1, 2), (3, 6, 1), (9, 7, 5)]
    for i, (n, m, d) in enumerate(shapes):
        gamma = round(rng.uniform(0.1, 0.4) if i % 2 else rng.uniform(1.5, 3), 2)
        spread = 0.7 / np.sqrt(gamma * d)  # so that few entries are near 0 or 1
        X, Z = rng.normal(1, spread, (n, d)), rng.normal(1, spread, (m, d))
        yield Case(X, Z, gamma, public=i < 3)


def squared_distances(X: Array, Z: Array) -> Array:
    return np.asarray(((X[:, None] - Z[None]) ** 2).sum(axis=2))


@exercise.right
def pair_by_pair(X: Array, Z: Array, gamma: float) -> list[list[float]]:
    return [[np.exp(-gamma * np.linalg.norm(x - z) ** 2) for z in Z] for x in X]


@exercise.right
def by_expanding_the_square(X: Array, Z: Array, gamma: float) -> Array:
    lengths = np.add.outer((X * X).sum(axis=1), (Z * Z).sum(axis=1))
    return np.asarray(np.exp(gamma * (2 * X @ Z.T - lengths)))


@exercise.mistake("The distance is not squared. That is a kernel too, but it is the Laplace one.")
def distance_not_squared(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-gamma * np.sqrt(squared_distances(X, Z)))


@exercise.mistake("You treat gamma as the width σ. It already stands for all of 1/(2σ²).")
def gamma_as_sigma(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-squared_distances(X, Z) / (2 * gamma**2))


@exercise.mistake("Your exponent is half what it should be. The Gaussian's ½ is inside gamma.")
def extra_half(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-gamma * squared_distances(X, Z) / 2)


@exercise.mistake("You divide by gamma. A larger gamma should make the bump narrower.")
def divides_by_gamma(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-squared_distances(X, Z) / gamma)


@exercise.mistake("Your similarity grows with distance. Check the sign of the exponent.")
def sign_lost(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(gamma * squared_distances(X, Z))


@exercise.mistake("Square each coordinate's difference first, and add them up afterwards.")
def squares_the_sum(X: Array, Z: Array, gamma: float) -> Array:
    return np.asarray(np.exp(-gamma * (X[:, None] - Z[None]).sum(axis=2) ** 2))


@exercise.mistake("k(x, x) should be 1. Expand ‖x - z‖² again: how many times does x·z occur?")
def cross_term_once(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-gamma * (squared_distances(X, Z) + X @ Z.T))


@exercise.mistake("Your matrix is transposed. Rows belong to X, and columns to Z.")
def transposed(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-gamma * squared_distances(Z, X))


@exercise.mistake("Only the distance is squared. gamma stays outside the square.")
def gamma_squared(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-(gamma**2) * squared_distances(X, Z))


@exercise.mistake("You square the whole exponential. The square belongs on the distance inside it.")
def square_outside(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-gamma * np.sqrt(squared_distances(X, Z))) ** 2


@exercise.mistake("That is one number for the two sets. Each pair of rows needs its own distance.")
def one_norm_for_everything(X: Array, Z: Array, gamma: float) -> float:
    return float(np.exp(-gamma * np.linalg.norm(X - Z) ** 2))


@exercise.mistake(
    "You put 1 on the diagonal. That is right only where X[i] and Z[i] are one point."
)
def unit_diagonal(X: Array, Z: Array, gamma: float) -> Array:
    return np.where(np.eye(len(X), len(Z)), 1, by_expanding_the_square(X, Z, gamma))


@exercise.mistake(
    "You copy K[i, j] to K[j, i]. With two sets of points, the matrix is not symmetric."
)
def mirrored(X: Array, Z: Array, gamma: float) -> Array:
    K = by_expanding_the_square(X, Z, gamma)
    return np.triu(K) + np.triu(K, 1).T if len(X) == len(Z) else K


@exercise.mistake(
    "That is one number, from all the pairs' distances added up. Sum over the features only."
)
def all_pairs_pooled(X: Array, Z: Array, gamma: float) -> float:
    return float(np.exp(-gamma * squared_distances(X, Z).sum()))
