from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.recover_bias import any_optimal_b
from ._problems import BY_HAND, LINE_ALPHA, LINE_K, LINE_Y, READY_MADE, penalty, problem

FREE, NO_FREE = "free support vectors", "no free support vector"
exercise = Exercise(
    reference.recover_bias, points={FREE: 3, NO_FREE: 1}, forbids=READY_MADE, keep_result=False
)
exercise.judge(any_optimal_b)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield _case(LINE_ALPHA, LINE_K, LINE_Y, 0.5, part=FREE, public=True, note=BY_HAND)
    x, y, alpha = np.array([0.0, 2, 3, 4]), np.array([-1.0, 1, 1, 1]), np.array([0.1, 0.1, 0, 0])
    yield _case(alpha, np.outer(x, x), y, 0.1, part=NO_FREE, public=True, note="x = 0, 2, 3, 4")
    for part in exercise.parts:
        for n in (7, 8, 9, 10):
            yield _noisy(rng, *_optimum(rng, n, part), part=part, public=n < 9)
    # Flipping the labels swaps floors with ceilings, so each kind of point gets to bound b.
    for sign in (1, -1):
        alpha, K, y, C = _all_four_kinds(rng)
        yield _noisy(rng, alpha, K, sign * y, C, part=NO_FREE, public=True)


def _noisy(rng: Rng, alpha: Array, K: Array, y: Array, C: float, **options: Any) -> Case:
    """An interior-point solver never quite reaches a bound."""
    noise = C * rng.uniform(1e-12, 9e-11, len(y)) * ((alpha == 0) * 1.0 - (alpha == C))
    return _case(alpha + noise, K, y, C, note="no alpha is exactly 0 or C", **options)


def _optimum(rng: Rng, n: int, part: str) -> tuple[Array, Array, Array, float]:
    """One with alphas at both bounds."""
    while True:
        (K, y), C = problem(rng, n), penalty(rng) / (1 if part == FREE else 5)
        alpha = reference.solve_dual(K, y, C)
        room = np.minimum(alpha, C - alpha)
        if room.any() != (part == FREE) or alpha.all() or alpha.max() < C:
            continue
        if _defeats_guesses(alpha, K, y, part) and (room[room > 0] > 0.02 * C).all():
            return alpha, K, y, C


def _all_four_kinds(rng: Rng) -> tuple[Array, Array, Array, float]:
    """No free point. A capped point is b's highest floor, and one at 0 is its lowest ceiling.

    Random problems are seldom like this, so the points at 0 are moved to the votes they need.
    """
    y = np.array([1.0, 1, -1, -1, -1, 1, 1, 1, 1])
    while True:
        X, C = rng.normal(0.8, 1, (len(y), 2)), penalty(rng) / 2
        alpha = np.where(np.arange(len(y)) < 4, C, 0.0)
        w = (alpha * y) @ X
        votes = y - X @ w
        wanted = votes[2:4].max() + np.append(0.2, -rng.uniform(0.2, 1, 4))
        if w @ w > 0.1 and votes[:2].min() > wanted[0] + 0.2:
            X[4:] += np.outer(votes[4:] - wanted, w) / (w @ w)
            if _defeats_guesses(alpha, X @ X.T, y, NO_FREE):
                rows = rng.permutation(len(y))
                return alpha[rows], X[rows] @ X[rows].T, y[rows], C


def _defeats_guesses(alpha: Array, K: Array, y: Array, part: str) -> bool:
    """Whether neither 0 nor a careless average is an optimal b."""
    (low, high), votes = reference.bias_interval(alpha, K, y), _votes(alpha, K, y)
    median = [np.median(votes)] if part == NO_FREE else []  # else it is often a free point's
    guesses = np.array([0, votes.mean(), votes[alpha > 0].mean(), *median])
    return bool(abs(guesses - guesses.clip(low, high)).min() > 0.02)


def _case(alpha: Array, K: Array, y: Array, C: float, **options: Any) -> Case:
    facts = {
        "optimal": reference.bias_interval(alpha, K, y),
        "scores": K @ (alpha * y),
        "kinds": (alpha > 1e-6 * C).astype(int) + (alpha > (1 - 1e-6) * C),
    }
    return Case(alpha, K, y, C, facts=facts, **options)


def _votes(alpha: Array, K: Array, y: Array) -> Array:
    return y - K @ (alpha * y)


def _free(alpha: Array, C: float) -> Any:
    return np.minimum(alpha, C - alpha) > 1e-6 * C


def _mean(values: Array) -> float:
    return float(values.mean()) if len(values) else np.nan


@exercise.right
def highest_floor(alpha: Array, K: Array, y: Array, C: float) -> float:
    floors = np.where(y > 0, alpha < C - 1e-7, alpha > 1e-7)
    return float(_votes(alpha, K, y)[floors].max())


@exercise.right
def least_total_slack(alpha: Array, K: Array, y: Array, C: float) -> Any:
    votes = _votes(alpha, K, y)
    return min(votes, key=lambda b: np.maximum(0, y * (votes - b)).sum())


@exercise.mistake("That averages over all support vectors. Which of them must lie on the margin?")
def uses_vectors_at_c(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(_votes(alpha, K, y)[alpha > 1e-6 * C])


@exercise.mistake("That averages over every point, but most points are not on the margin.")
def uses_every_point(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(_votes(alpha, K, y))


@exercise.mistake("A point with alpha = 0 may lie far beyond the margin, so it cannot fix b.")
def uses_points_at_zero(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(_votes(alpha, K, y)[alpha < (1 - 1e-6) * C])


@exercise.mistake("Halfway between the classes' closest points is right only for a hard margin.")
def midpoint_rule(alpha: Array, K: Array, y: Array, C: float) -> float:
    scores = K @ (alpha * y)
    return float(-(scores[y > 0].min() + scores[y < 0].max()) / 2)


@exercise.mistake("In the sum over j, each alpha goes with its own label, not with point i's.")
def wrong_label_in_the_sum(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean((y - y * (K @ alpha))[_free(alpha, C)])


@exercise.mistake("The sum for w·x lacks its labels: the classes pull in opposite directions.")
def labels_missing(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean((y - K @ alpha)[_free(alpha, C)])


@exercise.mistake("A point's score needs its whole row of K, not its diagonal entry.")
def diagonal_for_row(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean((y - np.diag(K) * alpha * y)[_free(alpha, C)])


@exercise.mistake("Only free points vote, but every support vector, even at C, is part of w.")
def w_from_free_points(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(_votes(alpha * _free(alpha, C), K, y)[_free(alpha, C)])


@exercise.mistake("That is -b. In this course the score is w·x + b.")
def sign_reversed(alpha: Array, K: Array, y: Array, C: float) -> float:
    return -_mean(_votes(alpha, K, y)[_free(alpha, C)])


@exercise.mistake("A solver returns 1e-11 where it means 0. Compare with the bounds more loosely.")
def exact_bounds(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(_votes(alpha, K, y)[(alpha > 0) & (alpha < C)])


@exercise.mistake(
    "That works while some point is free. With none, every point, at 0 or at C, gives a floor or a "
    "ceiling for b, and neither 0 nor an average need lie between them.",
    by_pattern=True,
)
def needs_a_free_vector(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(_votes(alpha, K, y)[_free(alpha, C)])


@exercise.mistake("Check your positions: counting from 0, the n₊-th smallest is at n₊ - 1.")
def off_by_one(alpha: Array, K: Array, y: Array, C: float) -> float:
    return _mean(np.sort(_votes(alpha, K, y))[(y > 0).sum() :][:2])
