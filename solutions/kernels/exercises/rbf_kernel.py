from collections.abc import Iterator

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._rbf_kernel_mistakes import by_expanding_the_square, known

exercise = Exercise(reference.rbf_kernel, points=3)
exercise.include(known)
exercise.right(by_expanding_the_square)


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


@exercise.right
def pair_by_pair(X: Array, Z: Array, gamma: float) -> list[list[float]]:
    return [[np.exp(-gamma * np.linalg.norm(x - z) ** 2) for z in Z] for x in X]
