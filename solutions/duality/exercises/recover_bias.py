from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.recover_bias import any_optimal_b
from ._optima import (
    FREE,
    NO_FREE,
    all_four_kinds,
    case_for,
    free_in_one_class,
    is_free,
    noisy,
    optimum,
    votes_of,
)
from ._problems import BY_HAND, LINE_ALPHA, LINE_K, LINE_Y, READY_MADE

exercise = Exercise(
    reference.recover_bias, points={FREE: 3, NO_FREE: 1}, forbids=READY_MADE, keep_result=False
)
exercise.judge(any_optimal_b)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield case_for(LINE_ALPHA, LINE_K, LINE_Y, 0.5, part=FREE, public=True, note=BY_HAND)
    x, y, alpha = np.array([0.0, 2, 3, 4]), np.array([-1.0, 1, 1, 1]), np.array([0.1, 0.1, 0, 0])
    yield case_for(alpha, np.outer(x, x), y, 0.1, part=NO_FREE, public=True, note="x = 0, 2, 3, 4")
    for part in exercise.parts:
        for n in (8, 9, 10):
            yield noisy(rng, *optimum(rng, n, part), part=part, public=n == 8)
    # Flipping the labels swaps floors with ceilings, so each kind of point gets to bound b.
    for part, draw in ((FREE, free_in_one_class), (NO_FREE, all_four_kinds)):
        for sign in (1, -1):
            alpha, K, y, C = draw(rng)
            yield noisy(rng, alpha, K, sign * y, C, part=part, public=True)


def _mean(values: Array) -> float:
    return float(values.mean()) if len(values) else np.nan


@exercise.right
def highest_floor(alpha: Array, K: Array, y: Array, C: float) -> float:
    floors = np.where(y > 0, alpha < C - 1e-7, alpha > 1e-7)
    return float(votes_of(alpha, K, y)[floors].max())


@exercise.right
def least_total_slack(alpha: Array, K: Array, y: Array, C: float) -> Any:
    votes = votes_of(alpha, K, y)
    return min(votes, key=lambda b: np.maximum(0, y * (votes - b)).sum())


@exercise.mistake(
    "That averages over all support vectors, those at C included. Which of them must lie on the "
    "margin?"
)
def uses_vectors_at_c(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(votes_of(alpha, K, y)[alpha > 1e-6 * C])


@exercise.mistake("That averages over every point, but most points are not on the margin.")
def uses_every_point(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(votes_of(alpha, K, y))


@exercise.mistake("A point with alpha = 0 may lie far beyond the margin, so it cannot fix b.")
def uses_points_at_zero(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(votes_of(alpha, K, y)[alpha < (1 - 1e-6) * C])


@exercise.mistake("Halfway between the classes' closest points is right only for a hard margin.")
def midpoint_rule(alpha: Array, K: Array, y: Array, C: float) -> float:
    scores = K @ (alpha * y)
    return float(-(scores[y > 0].min() + scores[y < 0].max()) / 2)


@exercise.mistake("In the sum over j, each alpha goes with its own label, not with point i's.")
def wrong_label_in_the_sum(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean((y - y * (K @ alpha))[is_free(alpha, C)])


@exercise.mistake("The sum for w·x lacks its labels: the classes pull in opposite directions.")
def labels_missing(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean((y - K @ alpha)[is_free(alpha, C)])


@exercise.mistake("A point's score needs its whole row of K, not its diagonal entry.")
def diagonal_for_row(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean((y - np.diag(K) * alpha * y)[is_free(alpha, C)])


@exercise.mistake("Only free points vote, but every support vector, even at C, is part of w.")
def w_from_free_points(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(votes_of(alpha * is_free(alpha, C), K, y)[is_free(alpha, C)])


@exercise.mistake("That is -b. In this course the score is w·x + b.")
def sign_reversed(alpha: Array, K: Array, y: Array, C: float) -> float:
    return -_mean(votes_of(alpha, K, y)[is_free(alpha, C)])


@exercise.mistake(
    "You count alphas like 1e-11 and C - 1e-11 as free, but a solver means 0 and C by them. "
    "Compare with both bounds more loosely."
)
def exact_bounds(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(votes_of(alpha, K, y)[(alpha > 0) & (alpha < C)])


@exercise.mistake(
    "That works while some point is free. With none, every point, at 0 or at C, gives a floor or "
    "a ceiling for b, and b must lie between the highest floor and the lowest ceiling.",
    by_pattern=True,
)
def needs_a_free_vector(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(votes_of(alpha, K, y)[is_free(alpha, C)])


@exercise.mistake(
    "You take the votes one place too high. Counting from 0, the n₊-th smallest is at n₊ - 1."
)
def off_by_one(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(np.sort(votes_of(alpha, K, y))[(y > 0).sum() :][:2])


@exercise.mistake(
    "You count alphas like C - 1e-11 as free. The bound at C needs a tolerance, as 0 does."
)
def exact_cap(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(votes_of(alpha, K, y)[(alpha > 1e-6 * C) & (alpha < C)])


@exercise.mistake(
    "You count alphas like 1e-11 as free. The bound at 0 needs a tolerance, as C does."
)
def exact_zero(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(votes_of(alpha, K, y)[(alpha > 0) & (alpha < (1 - 1e-6) * C)])


@exercise.mistake(
    "You take the first support vector's vote. If its alpha is C, must it be on the margin?"
)
def first_support_vector(alpha: Array, K: Array, y: Array, C: float) -> float:
    return float(votes_of(alpha, K, y)[alpha > 1e-6 * C][0])


@exercise.mistake(
    "You take the vote of the largest alpha. If that is C, must the point be on the margin?"
)
def largest_alpha(alpha: Array, K: Array, y: Array, C: float) -> float:
    return float(votes_of(alpha, K, y)[alpha.argmax()])


@exercise.mistake(
    "You take the middle of the range that the points at 0 and C leave. A free point fixes b "
    "exactly."
)
def free_points_ignored(alpha: Array, K: Array, y: Array, C: float) -> float:
    votes, free = votes_of(alpha, K, y), is_free(alpha, C)
    is_floor = (alpha < C / 2) == (y > 0)
    floor = votes[is_floor & ~free].max(initial=-np.inf)
    return float(floor + votes[~is_floor & ~free].min(initial=np.inf)) / 2


@exercise.mistake("You find your place in the sorted votes by counting the negative points.")
def negatives_counted(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(np.sort(votes_of(alpha, K, y))[(y < 0).sum() - 1 :][:2])


@exercise.mistake("You solve f(x) = 1 for every free point. A negative one has f(x) = -1.")
def one_for_label(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean((1 - K @ (alpha * y))[is_free(alpha, C)])
