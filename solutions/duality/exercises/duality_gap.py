from collections.abc import Iterator

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._problems import BY_HAND, LINE_ALPHA, LINE_K, LINE_Y, feasible, penalty, problem

exercise = Exercise(reference.duality_gap, points=3)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield Case(LINE_ALPHA, -1.5, LINE_K, LINE_Y, 0.5, public=True, note=f"{BY_HAND}, optimal")
    yield Case(LINE_ALPHA, -2.0, LINE_K, LINE_Y, 0.5, public=True, note=f"{BY_HAND}, a poor b")
    for n in (6, 7, 9, 12):
        (K, y), C = problem(rng, n), penalty(rng)
        b = round(rng.choice([-1, 1]) * rng.uniform(0.4, 1.5), 2)
        yield Case(feasible(rng, y, C), b, K, y, C, public=n < 8)
    (K, y), C = problem(rng, 8), penalty(rng)
    alpha = reference.solve_dual(K, y, C)
    yield Case(alpha, reference.recover_bias(alpha, K, y, C), K, y, C, note="an optimum")
    for n in (7, 10):
        yield Case(*_unfinished(rng, n), public=n == 7, note="points with alpha = 0 need slack too")


def _unfinished(rng: Rng, n: int) -> tuple[Array, float, Array, Array, float]:
    """As a solver leaves it early on: the first and last points need slack, but have no price."""
    while True:
        (K, y), C, b = problem(rng, n), penalty(rng), round(rng.uniform(0.4, 1.5), 2)
        if np.ptp(y[1:-1]):
            alpha = np.pad(feasible(rng, y[1:-1], C), 1)
            if _terms(alpha, b, K, y)[1][[0, -1]].min() > 0.1:
                return alpha, b, K, y, C


def _terms(alpha: Array, b: float, K: Array, y: Array) -> tuple[float, Array]:
    """‖w‖², and each point's 1 - y·f."""
    return float((alpha * y) @ K @ (alpha * y)), 1 - y * (K @ (alpha * y) + b)


@exercise.right
def point_by_point(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    total = 0.0
    for i in range(len(y)):
        short = 1 - y[i] * (sum(alpha[j] * y[j] * K[i, j] for j in range(len(y))) + b)
        total += (C - alpha[i]) * short if short > 0 else -alpha[i] * short
    return total


@exercise.right
def through_q(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    pull = np.einsum("i,j,ij,j->i", y, y, K, alpha)
    return float(alpha @ (pull - 1) + C * np.clip(1 - pull - y * b, 0, None).sum())


@exercise.mistake(
    "That is the dual value minus the primal. Weak duality says which of the two is the larger."
)
def dual_minus_primal(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = _terms(alpha, b, K, y)
    return float(alpha.sum() - length - C * short.clip(0).sum())


@exercise.mistake("A slack is never negative: a point beyond its margin earns no refund.")
def negative_slack(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = _terms(alpha, b, K, y)
    return float(length + C * short.sum() - alpha.sum())


@exercise.mistake(
    "Your slacks are not multiplied by their price. What does one unit cost in the primal?"
)
def penalty_missing(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = _terms(alpha, b, K, y)
    return float(length + short.clip(0).sum() - alpha.sum())


@exercise.mistake("The primal charges for the total slack, not the average.")
def mean_for_sum(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = _terms(alpha, b, K, y)
    return float(length + C * short.clip(0).mean() - alpha.sum())


@exercise.mistake("The slacks depend on the whole score, with the b that you were given.")
def bias_ignored(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = _terms(alpha, 0, K, y)
    return float(length + C * short.clip(0).sum() - alpha.sum())


@exercise.mistake("Both values hold ½‖w‖², with opposite signs. Subtracting does not cancel it.")
def halves_cancelled(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    return float(C * _terms(alpha, b, K, y)[1].clip(0).sum() - alpha.sum())


@exercise.mistake("That is the hard-margin primal. This one pays for slack as well.")
def slack_missing(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    return float(_terms(alpha, b, K, y)[0] - alpha.sum())


@exercise.mistake("Return the gap itself, not the gap as a fraction of the primal value.")
def relative_gap(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = _terms(alpha, b, K, y)
    return float(1 - (alpha.sum() - length / 2) / (length / 2 + C * short.clip(0).sum()))


@exercise.mistake("A slack measures y·f against 1. Yours leaves out the point's own label.")
def slack_without_labels(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = _terms(alpha, b, K, y)
    return float(length + C * (1 - y * (1 - short)).clip(0).sum() - alpha.sum())


@exercise.mistake("Away from the optimum, a point with alpha = 0 may need slack. Count them all.")
def support_vectors_only(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = _terms(alpha, b, K, y)
    return float(length + C * short[alpha > 0].clip(0).sum() - alpha.sum())


@exercise.mistake(
    "Qα already holds y·(w·x), so your margins have the label twice. A score comes from K."
)
def scores_from_q(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = _terms(alpha, 0, K, y)
    return float(length + C * (1 - y * (1 - short + b)).clip(0).sum() - alpha.sum())


@exercise.mistake("The label multiplies the whole score, b included.")
def bias_outside(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = _terms(alpha, 0, K, y)
    return float(length + C * (short - b).clip(0).sum() - alpha.sum())


@exercise.mistake("Your scores sum alpha[j]·K[i, j]. Each term needs its label y[j] too.")
def scores_without_labels(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length = _terms(alpha, b, K, y)[0]
    return float(length + C * (1 - y * (K @ alpha + b)).clip(0).sum() - alpha.sum())


@exercise.mistake("K(α·y) holds the points' scores, and is not w. Write ‖w‖² with Q.")
def scores_for_weights(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    short, scores = _terms(alpha, b, K, y)[1], K @ (alpha * y)
    return float(scores @ scores + C * short.clip(0).sum() - alpha.sum())
