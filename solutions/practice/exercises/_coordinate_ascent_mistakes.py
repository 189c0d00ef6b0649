from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

from ._box_problems import gradient_ascent, swept

known = Mistakes("coordinate_ascent")


@known.mistake(
    "That is alpha after one sweep. Each update changes what is best for the others, so repeat. "
    "If you do, what ends the loop? `before = alpha` makes no copy."
)
def single_sweep(K: Array, y: Array, C: float) -> Array:
    return swept(K * np.outer(y, y), 0, C, sweeps=1)


@known.mistake("Some entries pass C. The box has a ceiling as well as a floor.")
def no_ceiling(K: Array, y: Array, C: float) -> Array:
    return swept(K * np.outer(y, y), 0, np.inf)


@known.mistake("Some entries are negative. Clip each one at both ends as you update it.")
def no_floor(K: Array, y: Array, C: float) -> Array:
    return swept(K * np.outer(y, y), -np.inf, C)


@known.mistake("The labels play no part in your update. The dual's matrix is Q, not K.")
def labels_missing(K: Array, y: Array, C: float) -> Array:
    return swept(K, 0, C)


@known.mistake("That is the optimum for K + 1. The caller has already folded the bias into K.")
def bias_folded_again(K: Array, y: Array, C: float) -> Array:
    return swept((K + 1) * np.outer(y, y), 0, C)


@known.mistake("That is the optimum with y·alpha = 0. This problem has only the box.")
def equality_kept(K: Array, y: Array, C: float) -> Array:
    from cvxopt import matrix, solvers

    n = len(y)
    box = np.vstack([-np.eye(n), np.eye(n)]), np.repeat([0.0, C], n)
    problem = map(matrix, (K * np.outer(y, y), -np.ones(n), *box, y[None], 0.0))
    return np.ravel(solvers.qp(*problem, options={"show_progress": False})["x"])


@known.mistake("You returned alpha·y. Return the multipliers, which are never negative.")
def times_the_labels(K: Array, y: Array, C: float) -> Array:
    return y * swept(K * np.outer(y, y), 0, C)


@known.mistake(
    "Your alpha is no better than all zeros, though a right step never lowers D. Check the slope "
    "and its labels, the division by the curvature, and that entries move and are clipped one at "
    "a time. If alpha stays at 0, is it an array of integers, which rounds each step away?"
)
def steps_go_downhill(K: Array, y: Array, C: float) -> Array:
    a = np.zeros(len(y))
    for i in list(range(len(y))) * 60:
        a[i] = min(C, max(0, a[i] + 1 - y[i] * (K[i] @ (a * y))))
    return a


@known.mistake(
    "alpha is in the box but short of the top. Print D after each sweep. If it is still rising at "
    "the end, the loop stops too soon. If it falls or sticks, compare your step with the "
    "parabola's peak."
)
def short_of_the_top(K: Array, y: Array, C: float) -> Array:
    return gradient_ascent(K, y, C, steps=3)


@known.mistake(
    "Every entry is a whole number. Is alpha an array of integers, which rounds each step?"
)
def whole_numbers(K: Array, y: Array, C: float) -> Any:
    a = np.zeros(len(y), dtype=int)
    for i in list(range(len(y))) * 5:
        a[i] = min(C, max(0, a[i] + (1 - y[i] * (K[i] @ (a * y))) / K[i, i]))
    return a
