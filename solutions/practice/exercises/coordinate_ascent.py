from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import (
    READY_MADE_SVMS,
    Array,
    Case,
    Exercise,
    Rng,
    optimum_facts,
)

from ..judges.coordinate_ascent import optimal
from ._box_problems import gradient_ascent, progress, swept, well_conditioned

exercise = Exercise(
    reference.coordinate_ascent,
    points=4,
    seconds=10,
    forbids=READY_MADE_SVMS,
    keep_result=False,
)
exercise.judge(optimal)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    K, y = np.array([[2.0, -1], [-1, 5]]), np.array([1.0, -1])
    yield posed(K, y, 2.0, public=True)
    for i, kernel in enumerate(["rbf", "linear", "quadratic"]):
        # The hardest is public, so that a loop which stops too soon fails the student's check too.
        problems = [well_conditioned(rng, kernel, n) for n in range(20 + i, 29, 3)]
        problems.sort(key=lambda problem: progress(*problem))
        for rank, problem in enumerate(problems):
            yield posed(*problem, public=rank == 0)


def posed(K: Array, y: Array, C: float, public: bool) -> Case:
    nearby = {
        "bias_folded_again": reference.coordinate_ascent(K + 1, y, C),
        "labels_missing": labels_missing(K, y, C),
        "equality_kept": reference.solve_dual(K, y, C),
    }
    facts = optimum_facts(reference.coordinate_ascent(K, y, C), K, y)
    return Case(K, y, C, public=public, facts=facts | {"nearby": nearby})


@exercise.right
def in_order(K: Array, y: Array, C: float) -> Array:
    return swept(K * np.outer(y, y), 0, C)


@exercise.right
def projected_gradient(K: Array, y: Array, C: float) -> Array:
    return gradient_ascent(K, y, C, steps=600)


@exercise.right
def quasi_newton(K: Array, y: Array, C: float) -> Any:
    from scipy.optimize import minimize

    Q, start, box = K * np.outer(y, y), np.zeros(len(y)), [(0, C)] * len(y)
    return minimize(lambda a: (a @ Q @ a / 2 - a.sum(), Q @ a - 1), start, jac=True, bounds=box).x


@exercise.mistake(
    "That is alpha after one sweep. Each update changes what is best for the others, so repeat. "
    "If you do, what ends the loop? `before = alpha` makes no copy."
)
def single_sweep(K: Array, y: Array, C: float) -> Array:
    return swept(K * np.outer(y, y), 0, C, sweeps=1)


@exercise.mistake("Some entries pass C. The box has a ceiling as well as a floor.")
def no_ceiling(K: Array, y: Array, C: float) -> Array:
    return swept(K * np.outer(y, y), 0, np.inf)


@exercise.mistake("Some entries are negative. Clip each one at both ends as you update it.")
def no_floor(K: Array, y: Array, C: float) -> Array:
    return swept(K * np.outer(y, y), -np.inf, C)


@exercise.mistake("The labels play no part in your update. The dual's matrix is Q, not K.")
def labels_missing(K: Array, y: Array, C: float) -> Array:
    return swept(K, 0, C)


@exercise.mistake("That is the optimum for K + 1. The caller has already folded the bias into K.")
def bias_folded_again(K: Array, y: Array, C: float) -> Array:
    return swept((K + 1) * np.outer(y, y), 0, C)


@exercise.mistake("That is the optimum with y·alpha = 0. This problem has only the box.")
def equality_kept(K: Array, y: Array, C: float) -> Array:
    from cvxopt import matrix, solvers

    n = len(y)
    box = np.vstack([-np.eye(n), np.eye(n)]), np.repeat([0.0, C], n)
    problem = map(matrix, (K * np.outer(y, y), -np.ones(n), *box, y[None], 0.0))
    return np.ravel(solvers.qp(*problem, options={"show_progress": False})["x"])


@exercise.mistake("You returned alpha·y. Return the multipliers, which are never negative.")
def times_the_labels(K: Array, y: Array, C: float) -> Array:
    return y * swept(K * np.outer(y, y), 0, C)


@exercise.mistake(
    "Your alpha is no better than all zeros, though a right step never lowers D. Check the slope "
    "and its labels, the division by the curvature, and that entries move and are clipped one at "
    "a time. If alpha stays at 0, is it an array of integers, which rounds each step away?"
)
def steps_go_downhill(K: Array, y: Array, C: float) -> Array:
    a = np.zeros(len(y))
    for i in list(range(len(y))) * 60:
        a[i] = min(C, max(0, a[i] + 1 - y[i] * (K[i] @ (a * y))))
    return a


@exercise.mistake(
    "alpha is in the box but short of the top. Print D after each sweep. If it is still rising at "
    "the end, the loop stops too soon. If it falls or sticks, compare your step with the "
    "parabola's peak."
)
def short_of_the_top(K: Array, y: Array, C: float) -> Array:
    return gradient_ascent(K, y, C, steps=3)


@exercise.mistake(
    "Every entry is a whole number. Is alpha an array of integers, which rounds each step?"
)
def whole_numbers(K: Array, y: Array, C: float) -> Any:
    a = np.zeros(len(y), dtype=int)
    for i in list(range(len(y))) * 5:
        a[i] = min(C, max(0, a[i] + (1 - y[i] * (K[i] @ (a * y))) / K[i, i]))
    return a
