from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("kernel_perceptron")


def running_scores(K: Array, y: Array, epochs: int) -> list[int]:
    counts, scores = [0] * len(y), np.zeros(len(y))
    for i in list(range(len(y))) * epochs:
        if np.sign(scores[i]) != y[i]:
            counts[i] += 1
            scores += y[i] * K[i]
    return counts


def visited(K: Array, y: Array, rows: Any) -> Array:
    """The counts after visiting these rows."""
    a = np.zeros(len(y))
    for i in rows:
        a[i] += y[i] * (K[i] @ (a * y)) <= 0
    return a


@known.mistake(
    "Your counts stay at 0. Every score starts at 0, and unless that is a mistake, learning never "
    "begins."
)
def zero_is_right(K: Array, y: Array, epochs: int) -> Array:
    a = np.zeros(len(y))
    for i in list(range(len(y))) * epochs:
        a[i] += y[i] * (K[i] @ (a * y)) < 0
    return a


@known.mistake("You read a score of 0 as the class +1. Here it is a mistake for either label.")
def zero_is_positive(K: Array, y: Array, epochs: int) -> Array:
    a = np.zeros(len(y))
    for i in list(range(len(y))) * epochs:
        a[i] += (K[i] @ (a * y) >= 0) != (y[i] > 0)
    return a


@known.mistake("You read a score of 0 as the class -1. Here it is a mistake for either label.")
def zero_is_negative(K: Array, y: Array, epochs: int) -> Array:
    a = np.zeros(len(y))
    for i in list(range(len(y))) * epochs:
        a[i] += (K[i] @ (a * y) > 0) != (y[i] > 0)
    return a


@known.mistake("Those are the counts times the labels. A count is never negative.")
def signed_counts(K: Array, y: Array, epochs: int) -> Array:
    return y * running_scores(K, y, epochs)


@known.mistake("A past mistake pulls the score towards its own label. Is that label in the sum?")
def labels_missing(K: Array, y: Array, epochs: int) -> Array:
    a = np.zeros(len(y))
    for i in list(range(len(y))) * epochs:
        a[i] += y[i] * (K[i] @ a) <= 0
    return a


@known.mistake("You score all rows at once. Each row must see the updates made just before it.")
def whole_epoch_at_once(K: Array, y: Array, epochs: int) -> Array:
    a = np.zeros(len(y))
    for _ in range(epochs):
        a += y * (K @ (a * y)) <= 0
    return a


@known.mistake("Those are the counts after one pass. Carry them on through every epoch.")
def one_epoch(K: Array, y: Array, epochs: int) -> list[int]:
    return running_scores(K, y, 1)


@known.mistake("Your scores include a bias. This perceptron has none, beyond what is in K.")
def with_a_bias(K: Array, y: Array, epochs: int) -> list[int]:
    return running_scores(K + 1, y, epochs)


@known.mistake("Your counts stop at 1. A point that is missed again counts again.")
def counts_capped(K: Array, y: Array, epochs: int) -> Array:
    a = np.zeros(len(y))
    for i in list(range(len(y))) * epochs:
        a[i] = max(a[i], y[i] * (K[i] @ (a * y)) <= 0)
    return a


@known.mistake("Each of your epochs ends at its first mistake. Go on to the remaining rows.")
def one_mistake_an_epoch(K: Array, y: Array, epochs: int) -> Any:
    a = np.zeros(len(y))
    for _ in range(epochs):
        a[np.flatnonzero(y * (K @ (a * y)) <= 0)[:1]] += 1
    return a


@known.mistake("You visit one row `epochs` times before the next. An epoch visits every row once.")
def loops_swapped(K: Array, y: Array, epochs: int) -> Any:
    return visited(K, y, np.repeat(range(len(y)), epochs))


@known.mistake("You update whenever y·f is below 1. A perceptron updates only on a mistake.")
def margin_of_one(K: Array, y: Array, epochs: int) -> Any:
    a = np.zeros(len(y))
    for i in list(range(len(y))) * epochs:
        a[i] += y[i] * (K[i] @ (a * y)) < 1
    return a


@known.mistake("K already holds the inner products. You have treated its rows as points.")
def kernel_taken_for_data(K: Array, y: Array, epochs: int) -> Any:
    return running_scores(K @ K.T, y, epochs)


@known.mistake("A row's score leaves out its own past mistakes. The sum is over every row.")
def own_term_left_out(K: Array, y: Array, epochs: int) -> Any:
    return running_scores(K - np.diag(np.diag(K)), y, epochs)


@known.mistake(
    "A row's score has only the rows above it. From the second epoch, later rows count too."
)
def earlier_rows_only(K: Array, y: Array, epochs: int) -> Any:
    return visited(np.tril(K, -1), y, list(range(len(y))) * epochs)


# These often agree by chance, so one public case is drawn to tell them all apart.
LOOKALIKES: list[Callable[..., Any]] = [
    zero_is_right, zero_is_positive, zero_is_negative, signed_counts, labels_missing,
    whole_epoch_at_once, one_epoch, with_a_bias, counts_capped,
]  # fmt: skip
