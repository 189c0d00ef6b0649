from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.platt_scaling import least_log_loss
from ._sigmoids import drawn, fitted, least_curvature, smoothed

exercise = Exercise(reference.platt_scaling, points=3, seconds=10)
exercise.judge(least_log_loss)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield posed(np.array([1.0, 1, 1, -1]), np.array([1.0, 1, 1, -1]), public=True)
    scores, y = np.array([-2.0, -1, -1, 0.5, 1, 2, 4]), np.array([-1.0, -1, -1, 1, 1, 1, -1])
    yield posed(scores, y, public=True)  # one confident error, which other losses weigh otherwise
    # The check must hold the problems on which a descent is slowest, and the largest.
    problems = [drawn(rng, n) for n in (7, 8, 10, 12, 16, 24)]
    problems.sort(key=lambda problem: least_curvature(*problem))
    for rank, problem in enumerate([drawn(rng, 40), *problems]):
        yield posed(*problem, public=rank < 4)


def posed(scores: Array, y: Array, public: bool) -> Case:
    nearby = {name: known.function(scores, y) for name, known in exercise.mistakes.items()}
    del nearby["too_flat"]  # an unfinished fit may be anywhere
    return Case(scores, y, public=public, facts={"targets": smoothed(y), "nearby": nearby})


@exercise.right
def by_newton(scores: Array, y: Array) -> Any:
    return fitted([scores, y * y], smoothed(y))


@exercise.right
def by_gradient_descent(scores: Array, y: Array, steps: int = 200) -> tuple[float, float]:
    A, B, t = 0.0, 0.0, smoothed(y)
    for _ in range(steps):
        miss = (t - 1 / (1 + np.exp(A * scores + B))) / len(y)
        A, B = A - 0.5 * miss @ scores, B - 0.5 * miss.sum()
    return A, B


@exercise.mistake(
    "That is the curve fitted to the labels themselves. Platt's targets stop short of 0 and 1."
)
def hard_labels(scores: Array, y: Array) -> Any:
    return fitted([scores, y * y], (y + 1) / 2)


@exercise.mistake(
    "Your curve is much flatter than the best one. Check both targets against the formula. If "
    "they are right, did the descent stop early, or does a library add a penalty on A?"
)
def too_flat(scores: Array, y: Array) -> tuple[float, float]:
    return by_gradient_descent(scores, y, steps=2)


@exercise.mistake(
    "Both numbers have the wrong sign, so your curve gives P(y = -1). Platt's form has no minus "
    "sign in its exponent, and a positive point's target is the one near 1."
)
def signs_reversed(scores: Array, y: Array) -> Any:
    return -by_newton(scores, y)


@exercise.mistake("The numbers are right but the order is not. A, the slope, comes first.")
def pair_swapped(scores: Array, y: Array) -> Any:
    return by_newton(scores, y)[::-1]


@exercise.mistake("Each class's target comes from the size of that class, not of the other.")
def counts_swapped(scores: Array, y: Array) -> Any:
    other = (y[:, None] != y).sum(axis=1)
    return fitted([scores, y * y], 0.5 + y * other / (2 * other + 4))


@exercise.mistake("Your targets use the number of all points. Count each class separately.")
def one_count_for_both(scores: Array, y: Array) -> Any:
    return fitted([scores, y * y], 0.5 + y * len(y) / (2 * len(y) + 4))


@exercise.mistake("B never moves from 0. A score of 0 need not mean even odds, so fit B as well.")
def no_offset(scores: Array, y: Array) -> Any:
    return fitted([scores], smoothed(y))[0], 0.0


@exercise.mistake(
    "That is the curve fitted to the labels with a penalty on A, as LogisticRegression does by "
    "default. Platt's has softer targets, and no penalty."
)
def library_defaults(scores: Array, y: Array) -> Any:
    return fitted([scores, y * y], (y + 1) / 2, penalty=1)


@exercise.mistake(
    "Those are LogisticRegression's default coefficients: fitted to the labels, with a penalty, "
    "and with the opposite signs to Platt's."
)
def library_signs(scores: Array, y: Array) -> Any:
    return -library_defaults(scores, y)


@exercise.mistake(
    "That is the usual sigmoid fitted to the labels. Platt's has the opposite signs, and softer "
    "targets."
)
def labels_and_signs(scores: Array, y: Array) -> Any:
    return -hard_labels(scores, y)
