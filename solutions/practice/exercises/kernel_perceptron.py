from collections.abc import Iterator

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._drawing import exposes, labels

exercise = Exercise(reference.kernel_perceptron, points=2)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    K = np.array([[1.0, 2, 0], [2, 5, 1], [0, 1, 1]])
    yield Case(K, np.array([1.0, -1, 1]), 3, public=True)
    x = np.array([1.0, -1, 2])
    yield Case(np.outer(x, x), np.sign(x), 2, public=True, note="only the first visit is a mistake")
    mistakes = [known.function for known in exercise.mistakes.values()]
    while not exposes(args := drawn(rng, 6, 4), reference.kernel_perceptron, mistakes):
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
def running_scores(K: Array, y: Array, epochs: int) -> list[int]:
    counts, scores = [0] * len(y), np.zeros(len(y))
    for i in list(range(len(y))) * epochs:
        if np.sign(scores[i]) != y[i]:
            counts[i] += 1
            scores += y[i] * K[i]
    return counts


@exercise.right
def remembering_mistakes(K: Array, y: Array, epochs: int) -> Array:
    missed: list[int] = []
    for i in list(range(len(y))) * epochs:
        if not y[i] * sum(y[j] * K[j, i] for j in missed) > 0:
            missed.append(i)
    return np.bincount(missed, minlength=len(y)).astype(float)


@exercise.mistake(
    "Your counts stay at 0. Every score starts at 0, and unless that is a mistake, learning never "
    "begins."
)
def zero_is_right(K: Array, y: Array, epochs: int) -> Array:
    a = np.zeros(len(y))
    for i in list(range(len(y))) * epochs:
        a[i] += y[i] * (K[i] @ (a * y)) < 0
    return a


@exercise.mistake("You read a score of 0 as the class +1. Here it is a mistake for either label.")
def zero_is_positive(K: Array, y: Array, epochs: int) -> Array:
    a = np.zeros(len(y))
    for i in list(range(len(y))) * epochs:
        a[i] += (K[i] @ (a * y) >= 0) != (y[i] > 0)
    return a


@exercise.mistake("You read a score of 0 as the class -1. Here it is a mistake for either label.")
def zero_is_negative(K: Array, y: Array, epochs: int) -> Array:
    a = np.zeros(len(y))
    for i in list(range(len(y))) * epochs:
        a[i] += (K[i] @ (a * y) > 0) != (y[i] > 0)
    return a


@exercise.mistake("Those are the counts times the labels. A count is never negative.")
def signed_counts(K: Array, y: Array, epochs: int) -> Array:
    return y * running_scores(K, y, epochs)


@exercise.mistake("A past mistake pulls the score towards its own label. Is that label in the sum?")
def labels_missing(K: Array, y: Array, epochs: int) -> Array:
    a = np.zeros(len(y))
    for i in list(range(len(y))) * epochs:
        a[i] += y[i] * (K[i] @ a) <= 0
    return a


@exercise.mistake("You score all rows at once. Each row must see the updates made just before it.")
def whole_epoch_at_once(K: Array, y: Array, epochs: int) -> Array:
    a = np.zeros(len(y))
    for _ in range(epochs):
        a += y * (K @ (a * y)) <= 0
    return a


@exercise.mistake("Those are the counts after one pass. Carry them on through every epoch.")
def one_epoch(K: Array, y: Array, epochs: int) -> list[int]:
    return running_scores(K, y, 1)


@exercise.mistake("Your scores include a bias. This perceptron has none, beyond what is in K.")
def with_a_bias(K: Array, y: Array, epochs: int) -> list[int]:
    return running_scores(K + 1, y, epochs)


@exercise.mistake("Your counts stop at 1. A point that is missed again counts again.")
def counts_capped(K: Array, y: Array, epochs: int) -> Array:
    a = np.zeros(len(y))
    for i in list(range(len(y))) * epochs:
        a[i] = max(a[i], y[i] * (K[i] @ (a * y)) <= 0)
    return a
