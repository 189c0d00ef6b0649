from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("duality_gap")


def terms(alpha: Array, b: float, K: Array, y: Array) -> tuple[float, Array]:
    """‖w‖², and each point's 1 - y·f."""
    return float((alpha * y) @ K @ (alpha * y)), 1 - y * (K @ (alpha * y) + b)


@known.mistake(
    "That is the dual value minus the primal. Weak duality says which of the two is the larger."
)
def dual_minus_primal(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, b, K, y)
    return float(alpha.sum() - length - C * short.clip(0).sum())


@known.mistake("A slack is never negative: a point beyond its margin earns no refund.")
def negative_slack(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, b, K, y)
    return float(length + C * short.sum() - alpha.sum())


@known.mistake(
    "Your slacks are not multiplied by their price. What does one unit cost in the primal?"
)
def penalty_missing(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, b, K, y)
    return float(length + short.clip(0).sum() - alpha.sum())


@known.mistake("The primal charges for the total slack, not the average.")
def mean_for_sum(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, b, K, y)
    return float(length + C * short.clip(0).mean() - alpha.sum())


@known.mistake("The slacks depend on the whole score, with the b that you were given.")
def bias_ignored(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, 0, K, y)
    return float(length + C * short.clip(0).sum() - alpha.sum())


@known.mistake("Both values hold ½‖w‖², with opposite signs. Subtracting does not cancel it.")
def halves_cancelled(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    return float(C * terms(alpha, b, K, y)[1].clip(0).sum() - alpha.sum())


@known.mistake("That is the hard-margin primal. This one pays for slack as well.")
def slack_missing(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    return float(terms(alpha, b, K, y)[0] - alpha.sum())


@known.mistake("Return the gap itself, not the gap as a fraction of the primal value.")
def relative_gap(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, b, K, y)
    return float(1 - (alpha.sum() - length / 2) / (length / 2 + C * short.clip(0).sum()))


@known.mistake("A slack measures y·f against 1. Yours leaves out the point's own label.")
def slack_without_labels(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, b, K, y)
    return float(length + C * (1 - y * (1 - short)).clip(0).sum() - alpha.sum())


@known.mistake("Away from the optimum, a point with alpha = 0 may need slack. Count them all.")
def support_vectors_only(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, b, K, y)
    return float(length + C * short[alpha > 0].clip(0).sum() - alpha.sum())


@known.mistake(
    "Qα already holds y·(w·x), so your margins have the label twice. A score comes from K."
)
def scores_from_q(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, 0, K, y)
    return float(length + C * (1 - y * (1 - short + b)).clip(0).sum() - alpha.sum())


@known.mistake("The label multiplies the whole score, b included.")
def bias_outside(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, 0, K, y)
    return float(length + C * (short - b).clip(0).sum() - alpha.sum())


@known.mistake("Your scores sum alpha[j]·K[i, j]. Each term needs its label y[j] too.")
def scores_without_labels(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length = terms(alpha, b, K, y)[0]
    return float(length + C * (1 - y * (K @ alpha + b)).clip(0).sum() - alpha.sum())


@known.mistake("K(α·y) holds the points' scores, and is not w. Write ‖w‖² with Q.")
def scores_for_weights(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    short, scores = terms(alpha, b, K, y)[1], K @ (alpha * y)
    return float(scores @ scores + C * short.clip(0).sum() - alpha.sum())


@known.mistake(
    "That is the primal value. The gap is what is left after the dual value is taken from it."
)
def primal_only(alpha: Array, b: float, K: Array, y: Array, C: float) -> Any:
    length, short = terms(alpha, b, K, y)
    return length / 2 + C * short.clip(0).sum()


@known.mistake(
    "You add the dual value, as when it is in a minimiser's form. It is Σα - ½‖w‖², and is "
    "subtracted."
)
def dual_negated(alpha: Array, b: float, K: Array, y: Array, C: float) -> Any:
    return C * terms(alpha, b, K, y)[1].clip(0).sum() + alpha.sum()


@known.mistake("Your primal takes α·y for w. Write ‖w‖² with Q.")
def length_without_kernel(alpha: Array, b: float, K: Array, y: Array, C: float) -> Any:
    length, short = terms(alpha, b, K, y)
    return (length + alpha @ alpha) / 2 + C * short.clip(0).sum() - alpha.sum()


@known.mistake("Your ‖w‖² comes from K with no labels. It is αᵀQα.")
def length_without_labels(alpha: Array, b: float, K: Array, y: Array, C: float) -> Any:
    return alpha @ K @ alpha + C * terms(alpha, b, K, y)[1].clip(0).sum() - alpha.sum()


@known.mistake("That is the squared hinge, a different model. Here slack is paid for linearly.")
def slack_squared(alpha: Array, b: float, K: Array, y: Array, C: float) -> Any:
    length, short = terms(alpha, b, K, y)
    return length + C * np.sum(short.clip(0) ** 2) - alpha.sum()


@known.mistake("You charge only the misclassified points. Those inside the margin need slack too.")
def errors_only(alpha: Array, b: float, K: Array, y: Array, C: float) -> Any:
    length, short = terms(alpha, b, K, y)
    return length + C * short[short > 1].sum() - alpha.sum()


@known.mistake(
    "You weight each slack by its multiplier. In the primal, every unit of slack costs C."
)
def slack_priced_by_alpha(alpha: Array, b: float, K: Array, y: Array, C: float) -> Any:
    length, short = terms(alpha, b, K, y)
    return length + alpha @ short.clip(0) - alpha.sum()


@known.mistake("You clip the total, so safe points pay for the others. Clip each point's slack.")
def sum_clipped(alpha: Array, b: float, K: Array, y: Array, C: float) -> Any:
    length, short = terms(alpha, b, K, y)
    return length + C * max(0, short.sum()) - alpha.sum()


@known.mistake("Your primal charges for b too. It has only ½‖w‖² and the slacks.")
def bias_penalised(alpha: Array, b: float, K: Array, y: Array, C: float) -> Any:
    length, short = terms(alpha, b, K, y)
    return length + b * b / 2 + C * short.clip(0).sum() - alpha.sum()
