from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("rbf_kernel")


def squared_distances(X: Array, Z: Array) -> Array:
    return np.asarray(((X[:, None] - Z[None]) ** 2).sum(axis=2))


def by_expanding_the_square(X: Array, Z: Array, gamma: float) -> Array:
    lengths = np.add.outer((X * X).sum(axis=1), (Z * Z).sum(axis=1))
    return np.asarray(np.exp(gamma * (2 * X @ Z.T - lengths)))


@known.mistake("The distance is not squared. That is a kernel too, but it is the Laplace one.")
def distance_not_squared(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-gamma * np.sqrt(squared_distances(X, Z)))


@known.mistake("You treat gamma as the width σ. It already stands for all of 1/(2σ²).")
def gamma_as_sigma(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-squared_distances(X, Z) / (2 * gamma**2))


@known.mistake("Your exponent is half what it should be. The Gaussian's ½ is inside gamma.")
def extra_half(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-gamma * squared_distances(X, Z) / 2)


@known.mistake("You divide by gamma. A larger gamma should make the bump narrower.")
def divides_by_gamma(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-squared_distances(X, Z) / gamma)


@known.mistake("Your similarity grows with distance. Check the sign of the exponent.")
def sign_lost(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(gamma * squared_distances(X, Z))


@known.mistake("Square each coordinate's difference first, and add them up afterwards.")
def squares_the_sum(X: Array, Z: Array, gamma: float) -> Array:
    return np.asarray(np.exp(-gamma * (X[:, None] - Z[None]).sum(axis=2) ** 2))


@known.mistake("k(x, x) should be 1. Expand ‖x - z‖² again: how many times does x·z occur?")
def cross_term_once(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-gamma * (squared_distances(X, Z) + X @ Z.T))


@known.mistake("Your matrix is transposed. Rows belong to X, and columns to Z.")
def transposed(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-gamma * squared_distances(Z, X))


@known.mistake("Only the distance is squared. gamma stays outside the square.")
def gamma_squared(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-(gamma**2) * squared_distances(X, Z))


@known.mistake("You square the whole exponential. The square belongs on the distance inside it.")
def square_outside(X: Array, Z: Array, gamma: float) -> Array:
    return np.exp(-gamma * np.sqrt(squared_distances(X, Z))) ** 2


@known.mistake("That is one number for the two sets. Each pair of rows needs its own distance.")
def one_norm_for_everything(X: Array, Z: Array, gamma: float) -> float:
    return float(np.exp(-gamma * np.linalg.norm(X - Z) ** 2))


@known.mistake("You put 1 on the diagonal. That is right only where X[i] and Z[i] are one point.")
def unit_diagonal(X: Array, Z: Array, gamma: float) -> Array:
    return np.where(np.eye(len(X), len(Z)), 1, by_expanding_the_square(X, Z, gamma))


@known.mistake("You copy K[i, j] to K[j, i]. With two sets of points, the matrix is not symmetric.")
def mirrored(X: Array, Z: Array, gamma: float) -> Array:
    K = by_expanding_the_square(X, Z, gamma)
    return np.triu(K) + np.triu(K, 1).T if len(X) == len(Z) else K


@known.mistake(
    "That is one number, from all the pairs' distances added up. Sum over the features only."
)
def all_pairs_pooled(X: Array, Z: Array, gamma: float) -> float:
    return float(np.exp(-gamma * squared_distances(X, Z).sum()))


@known.mistake("You add up the sizes of the differences. The kernel has the sum of their squares.")
def manhattan_distance(X: Array, Z: Array, gamma: float) -> Any:
    return np.exp(-gamma * abs(X[:, None] - Z).sum(axis=2))


@known.mistake("You average the squared differences over the features. They are added up.")
def mean_over_features(X: Array, Z: Array, gamma: float) -> Any:
    return np.exp(-gamma * squared_distances(X, Z) / X.shape[1])


@known.mistake("Your squared distance is ‖x‖² + ‖z‖². Expanding ‖x - z‖² gives a third term.")
def cross_term_missing(X: Array, Z: Array, gamma: float) -> Any:
    return np.exp(-gamma * (squared_distances(X, Z) + 2 * X @ Z.T))


@known.mistake(
    "You compare the points' lengths. Take the difference of the points first, and then its length."
)
def lengths_compared(X: Array, Z: Array, gamma: float) -> Any:
    lengths = np.subtract.outer(np.linalg.norm(X, axis=1), np.linalg.norm(Z, axis=1))
    return np.exp(-gamma * lengths**2)


@known.mistake("In ‖x‖² + ‖z‖² - 2x·z, your two lengths are not squared.")
def lengths_not_squared(X: Array, Z: Array, gamma: float) -> Any:
    lengths = np.add.outer(np.linalg.norm(X, axis=1), np.linalg.norm(Z, axis=1))
    return np.exp(-gamma * (lengths - 2 * X @ Z.T))


@known.mistake("You add up one exponential for each feature. The sum belongs inside the exponent.")
def feature_by_feature(X: Array, Z: Array, gamma: float) -> Any:
    return np.exp(-gamma * (X[:, None] - Z) ** 2).sum(axis=2)


@known.mistake("You pair row i of X with row i of Z alone. Every row of X meets every row of Z.")
def rows_paired(X: Array, Z: Array, gamma: float) -> Any:
    return np.exp(-gamma * ((X - Z) ** 2).sum(axis=1))


@known.mistake("You compare X with itself. Prediction needs two different sets of points.")
def ignores_z(X: Array, Z: Array, gamma: float) -> Any:
    return np.exp(-gamma * squared_distances(X, X))


@known.mistake("You treat gamma as the variance σ². It already stands for all of 1/(2σ²).")
def gamma_as_variance(X: Array, Z: Array, gamma: float) -> Any:
    return np.exp(-squared_distances(X, Z) / (2 * gamma))
