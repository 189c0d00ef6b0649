from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("poly_kernel")


@known.mistake("That is (x·z)^degree, which has no terms of lower degree. Where is the 1?")
def no_constant(X: Array, Z: Array, degree: int) -> Array:
    return (X @ Z.T) ** degree


@known.mistake("The 1 is added before the power is taken. Check your brackets.")
def constant_outside(X: Array, Z: Array, degree: int) -> Array:
    return 1 + (X @ Z.T) ** degree


@known.mistake("You always raise to the power 2. Use the argument `degree`.")
def always_quadratic(X: Array, Z: Array, degree: int) -> Array:
    return (1 + X @ Z.T) ** 2


@known.mistake("Your matrix is transposed. Rows belong to X, and columns to Z.")
def transposed(X: Array, Z: Array, degree: int) -> Array:
    return (1 + Z @ X.T) ** degree


@known.mistake("You compare X with itself. Prediction needs two different sets of points.")
def ignores_z(X: Array, Z: Array, degree: int) -> Array:
    return (1 + X @ X.T) ** degree


@known.mistake("X @ Z pairs rows with columns, but the points of Z are its rows.")
def z_not_transposed(X: Array, Z: Array, degree: int) -> Array:
    return (1 + X @ Z) ** degree


@known.mistake("You divide x·z by d, as scikit-learn does by default. This kernel does not.")
def scaled_by_the_dimension(X: Array, Z: Array, degree: int) -> Array:
    return np.asarray((1 + X @ Z.T / X.shape[1]) ** degree)


@known.mistake("That is a power of the matrix. Each entry is raised to the power by itself.")
def matrix_power(X: Array, Z: Array, degree: int) -> Any:
    return np.linalg.matrix_power(1 + X @ Z.T, degree)


@known.mistake("You pair row i of X with row i of Z alone. Every row of X meets every row of Z.")
def rows_paired(X: Array, Z: Array, degree: int) -> Any:
    return (1 + (X * Z).sum(axis=1)) ** degree


@known.mistake("You raise each feature to the power. The power is of the whole of 1 + x·z.")
def features_raised(X: Array, Z: Array, degree: int) -> Any:
    return 1 + X**degree @ (Z**degree).T


@known.mistake("You add the 1 once for each feature. It belongs outside the sum.")
def one_for_each_feature(X: Array, Z: Array, degree: int) -> Any:
    return (X.shape[1] + X @ Z.T) ** degree


@known.mistake("You take the power before adding up the features. The inner product comes first.")
def feature_by_feature(X: Array, Z: Array, degree: int) -> Any:
    return ((1 + X[:, None] * Z) ** degree).sum(axis=2)


@known.mistake("You add 1 to the points. It is added to their inner product.")
def one_added_to_the_points(X: Array, Z: Array, degree: int) -> Any:
    return ((1 + X) @ (1 + Z).T) ** degree


@known.mistake("You add up the powers of x·z with equal weights. Expand (1 + x·z)² and compare.")
def powers_added(X: Array, Z: Array, degree: int) -> Any:
    return sum((X @ Z.T) ** k for k in range(degree + 1))
