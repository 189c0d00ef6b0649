from collections.abc import Iterator

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._poly_kernel_mistakes import known

exercise = Exercise(reference.poly_kernel, points=2)
exercise.include(known)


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
