from collections.abc import Iterator

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

exercise = Exercise(reference.poly_kernel, points=2)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    X, Z = np.array([[1.0, 2]]), np.array([[3.0, 1], [0, -2]])
    yield Case(X, Z, 2, public=True, note="small enough to do by hand")
    X, Z = np.array([[1.0, 0, 2], [-1, 1, 0]]), np.array([[2.0, 1, 1], [3, 0, -1]])
    yield Case(X, Z, 3, public=True, note="an odd degree keeps the sign of 1 + x·z")
    shapes = [(3, 4, 2, 1), (4, 2, 3, 4), (5, 1, 2, 3), (3, 6, 1, 2), (7, 4, 5, 5), (6, 9, 4, 1)]
    for i, (n, m, d, degree) in enumerate(shapes):
        X, Z = rng.normal(size=(n, d)).round(2), rng.normal(size=(m, d)).round(2)
        yield Case(X, Z, degree, public=i < 2)


@exercise.right
def pair_by_pair(X: Array, Z: Array, degree: int) -> list[list[float]]:
    return [[(np.dot(x, z) + 1) ** degree for z in Z] for x in X]


@exercise.right
def with_a_column_of_ones(X: Array, Z: Array, degree: int) -> Array:
    left, right = np.insert(X, 0, 1, axis=1), np.insert(Z, 0, 1, axis=1)
    return np.asarray(np.power(np.inner(left, right), degree))


@exercise.mistake("That is (x·z)^degree, which has no terms of lower degree. Where is the 1?")
def no_constant(X: Array, Z: Array, degree: int) -> Array:
    return (X @ Z.T) ** degree


@exercise.mistake("The 1 is added before the power is taken. Check your brackets.")
def constant_outside(X: Array, Z: Array, degree: int) -> Array:
    return 1 + (X @ Z.T) ** degree


@exercise.mistake("You always raise to the power 2. Use the argument `degree`.")
def always_quadratic(X: Array, Z: Array, degree: int) -> Array:
    return (1 + X @ Z.T) ** 2


@exercise.mistake("Your matrix is transposed. Rows belong to X, and columns to Z.")
def transposed(X: Array, Z: Array, degree: int) -> Array:
    return (1 + Z @ X.T) ** degree


@exercise.mistake("You compare X with itself. Prediction needs two different sets of points.")
def ignores_z(X: Array, Z: Array, degree: int) -> Array:
    return (1 + X @ X.T) ** degree


@exercise.mistake("X @ Z pairs rows with columns, but the points of Z are its rows.")
def z_not_transposed(X: Array, Z: Array, degree: int) -> Array:
    return (1 + X @ Z) ** degree


@exercise.mistake("You divide x·z by d, as scikit-learn does by default. This kernel does not.")
def scaled_by_the_dimension(X: Array, Z: Array, degree: int) -> Array:
    return np.asarray((1 + X @ Z.T / X.shape[1]) ** degree)
