from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

from ._sigmoids import fitted, smoothed

known = Mistakes("platt_scaling")


def by_newton(scores: Array, y: Array) -> Any:
    return fitted([scores, y * y], smoothed(y))


def by_gradient_descent(scores: Array, y: Array, steps: int = 200) -> tuple[float, float]:
    A, B, t = 0.0, 0.0, smoothed(y)
    for _ in range(steps):
        miss = (t - 1 / (1 + np.exp(A * scores + B))) / len(y)
        A, B = A - 0.5 * miss @ scores, B - 0.5 * miss.sum()
    return A, B


@known.mistake(
    "That is the curve fitted to the labels themselves. Platt's targets stop short of 0 and 1."
)
def hard_labels(scores: Array, y: Array) -> Any:
    return fitted([scores, y * y], (y + 1) / 2)


@known.mistake(
    "Your curve is much flatter than the best one. Check both targets against the formula. If "
    "they are right, did the descent stop early, or does a library add a penalty on A?"
)
def too_flat(scores: Array, y: Array) -> tuple[float, float]:
    return by_gradient_descent(scores, y, steps=2)


@known.mistake(
    "Both numbers have the wrong sign, so your curve gives P(y = -1). Platt's form has no minus "
    "sign in its exponent, and a positive point's target is the one near 1."
)
def signs_reversed(scores: Array, y: Array) -> Any:
    return -by_newton(scores, y)


@known.mistake("The numbers are right but the order is not. A, the slope, comes first.")
def pair_swapped(scores: Array, y: Array) -> Any:
    return by_newton(scores, y)[::-1]


@known.mistake("Each class's target comes from the size of that class, not of the other.")
def counts_swapped(scores: Array, y: Array) -> Any:
    other = (y[:, None] != y).sum(axis=1)
    return fitted([scores, y * y], 0.5 + y * other / (2 * other + 4))


@known.mistake("Your targets use the number of all points. Count each class separately.")
def one_count_for_both(scores: Array, y: Array) -> Any:
    return fitted([scores, y * y], 0.5 + y * len(y) / (2 * len(y) + 4))


@known.mistake("B never moves from 0. A score of 0 need not mean even odds, so fit B as well.")
def no_offset(scores: Array, y: Array) -> Any:
    return fitted([scores], smoothed(y))[0], 0.0


@known.mistake(
    "That is the curve fitted to the labels with a penalty on A, as LogisticRegression does by "
    "default. Platt's has softer targets, and no penalty."
)
def library_defaults(scores: Array, y: Array) -> Any:
    return fitted([scores, y * y], (y + 1) / 2, penalty=1)


@known.mistake(
    "Those are LogisticRegression's default coefficients: fitted to the labels, with a penalty, "
    "and with the opposite signs to Platt's."
)
def library_signs(scores: Array, y: Array) -> Any:
    return -library_defaults(scores, y)


@known.mistake(
    "That is the usual sigmoid fitted to the labels. Platt's has the opposite signs, and softer "
    "targets."
)
def labels_and_signs(scores: Array, y: Array) -> Any:
    return -hard_labels(scores, y)


@known.mistake("That curve has the least squared error. Platt's has the least log-loss.")
def least_squares(scores: Array, y: Array) -> Any:
    F, theta, targets = np.array([scores, y * y]), np.zeros(2), smoothed(y)
    for _ in range(30):
        p = 0.5 - np.tanh(theta @ F / 2) / 2
        theta += np.linalg.lstsq((F * (p * p - p)).T, targets - p, rcond=None)[0]
    return theta


@known.mistake(
    "That is a straight line fitted to the targets' logits. Platt's curve minimises the log-loss."
)
def line_through_the_logits(scores: Array, y: Array) -> Any:
    return np.polyfit(scores, np.log(1 / smoothed(y) - 1), 1)


@known.mistake("Your A and B suit the standardised scores. They must suit the scores as given.")
def scores_standardised(scores: Array, y: Array) -> Any:
    return by_newton((scores - scores.mean()) / scores.std(), y)


@known.mistake(
    "Your curve is much steeper than the best one. Check both targets against the formula, and "
    "that the loss has a term for t and one for 1 - t. If they are right, is the step too large?"
)
def too_steep(scores: Array, y: Array) -> Any:
    return by_newton(scores, y) * [4, 1]


@known.mistake(
    "Your A is positive, so a higher score gets a lower probability of +1. Check the sign in the "
    "exponent, which class has which target, and that each step goes downhill."
)
def falls_with_the_score(scores: Array, y: Array) -> Any:
    return by_newton(scores, y) * [-2, 1]
