from collections.abc import Iterator

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._drawing import exposes, labels
from ._kernel_perceptron_mistakes import LOOKALIKES, known, running_scores

exercise = Exercise(reference.kernel_perceptron, points=2)
exercise.include(known)
exercise.right(running_scores)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    K = np.array([[1.0, 2, 0], [2, 5, 1], [0, 1, 1]])
    yield Case(K, np.array([1.0, -1, 1]), 3, public=True)
    x = np.array([1.0, -1, 2])
    yield Case(np.outer(x, x), np.sign(x), 2, public=True, note="only the first visit is a mistake")
    yield Case(np.outer(x, x) / 4096, np.sign(x), 2, public=True, note="the scores are small")
    while not exposes(args := drawn(rng, 6, 4), reference.kernel_perceptron, LOOKALIKES):
        pass
    yield Case(*args, public=True)
    for n, epochs in ((5, 1), (7, 3), (9, 5), (12, 8)):
        yield Case(*drawn(rng, n, epochs))
    for n, epochs in ((7, 3), (10, 6)):
        X = rng.uniform(-1, 1, (n, 2))
        yield Case(reference.rbf_kernel(X, X, 0.7), labels(rng, n), epochs, public=n == 7)


def drawn(rng: Rng, n: int, epochs: int) -> tuple[Array, Array, int]:
    """Whole numbers, so that a score of 0 is exactly 0 in any order of summing."""
    X = rng.integers(-2, 3, (n, 3)).astype(float)
    return X @ X.T, labels(rng, n), epochs


@exercise.right
def remembering_mistakes(K: Array, y: Array, epochs: int) -> Array:
    missed: list[int] = []
    for i in list(range(len(y))) * epochs:
        if not y[i] * sum(y[j] * K[j, i] for j in missed) > 0:
            missed.append(i)
    return np.bincount(missed, minlength=len(y)).astype(float)
