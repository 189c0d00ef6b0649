from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("recover_weights")


@known.mistake("The two classes should pull w in opposite directions. Where are the labels?")
def labels_missing(alpha: Array, X: Array, y: Array) -> Array:
    return alpha @ X


@known.mistake("Support vectors do not count equally: each is weighted by its alpha.")
def alpha_only_selects(alpha: Array, X: Array, y: Array) -> Array:
    return y[alpha > 0] @ X[alpha > 0]


@known.mistake("w is a sum over the points, not an average.")
def mean_for_sum(alpha: Array, X: Array, y: Array) -> Array:
    return (alpha * y) @ X / len(y)


@known.mistake("w has one entry a feature. Sum over the points, which are the rows of X.")
def wrong_axis(alpha: Array, X: Array, y: Array) -> Any:
    return ((alpha * y)[:, None] * X).sum(axis=1)


@known.mistake("w is a sum over the support vectors, not their average.")
def mean_over_support_vectors(alpha: Array, X: Array, y: Array) -> Array:
    return (alpha * y) @ X / np.count_nonzero(alpha)


@known.mistake(
    "Your w is 0, as when every point is weighted by the one number alpha·y. Each has its own "
    "alpha[i]·y[i]."
)
def one_coefficient(alpha: Array, X: Array, y: Array) -> Any:
    return (alpha @ y) * X.sum(axis=0)


@known.mistake("You return each point's share of w. Add them up.")
def not_summed(alpha: Array, X: Array, y: Array) -> Any:
    return (alpha * y)[:, None] * X


@known.mistake("You add up the features too. w has one entry for each.")
def all_summed(alpha: Array, X: Array, y: Array) -> Any:
    return np.sum((alpha * y) @ X)


@known.mistake("You scale w to length 1. Its length sets the margin, so leave it as it is.")
def unit_length(alpha: Array, X: Array, y: Array) -> Any:
    w = (alpha * y) @ X
    return w / np.linalg.norm(w)


@known.mistake("You divide by the sum of the multipliers. w is a sum, not a weighted average.")
def weighted_mean(alpha: Array, X: Array, y: Array) -> Any:
    return (alpha * y) @ X / alpha.sum()


@known.mistake("Only the positive points count. The negative ones pull too, the other way.")
def positives_only(alpha: Array, X: Array, y: Array) -> Any:
    return (alpha * (y > 0)) @ X


@known.mistake(
    "You drop small multipliers. Beside large points they still count, and a 0 needs no dropping."
)
def small_alphas_dropped(alpha: Array, X: Array, y: Array) -> Any:
    return (alpha * y * (alpha > 1e-3)) @ X
