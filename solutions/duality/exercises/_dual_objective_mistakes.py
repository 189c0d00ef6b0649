from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("dual_objective")


@known.mistake("That is the form a minimiser wants. The dual value is the one to maximise.")
def min_form(alpha: Array, K: Array, y: Array) -> float:
    return float((alpha * y) @ K @ (alpha * y) / 2 - alpha.sum())


@known.mistake(
    "The labels have no effect on your quadratic term. Q[i, j] needs y[i]·y[j], and y * y is all "
    "ones."
)
def labels_missing(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() - alpha @ K @ alpha / 2)


@known.mistake("Look at the factor in front of the quadratic term.")
def half_missing(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() - (alpha * y) @ K @ (alpha * y))


@known.mistake("For a flat y, y @ y.T is one number. Q needs a product for each pair of labels.")
def inner_for_outer(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() - alpha @ (K * (y @ y)) @ alpha / 2)


@known.mistake(
    "Your linear term is missing, or 0. It is the sum of the multipliers, and has no labels: with "
    "them it is 0 for every feasible alpha."
)
def labels_in_the_sum(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha @ y - (alpha * y) @ K @ (alpha * y) / 2)


@known.mistake("The quadratic term is subtracted. Otherwise larger multipliers would always pay.")
def quadratic_added(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() + (alpha * y) @ K @ (alpha * y) / 2)


@known.mistake("The labels meet K entry by entry, not in a matrix product.")
def matrix_product(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() - alpha @ np.outer(y, y) @ K @ alpha / 2)


@known.mistake("Your quadratic term has only the pairs with i = j. Every pair of points counts.")
def diagonal_only(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() - alpha**2 @ np.diag(K) / 2)


@known.mistake("Each pair in the quadratic term needs both its labels. Yours has one.")
def one_label_only(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() - alpha @ K @ (alpha * y) / 2)


@known.mistake(
    "Your quadratic term has alpha[j] twice, where it needs alpha[i]·alpha[j]. `*` is no matrix "
    "product."
)
def alpha_not_paired(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() - np.sum(alpha * K * np.outer(y, y) * alpha) / 2)


@known.mistake(
    "Your quadratic term has each pair once, and is still halved. The ½ is for a sum over all i "
    "and all j."
)
def one_triangle(alpha: Array, K: Array, y: Array) -> Any:
    return alpha.sum() - (alpha * y) @ np.tril(K) @ (alpha * y) / 2


@known.mistake("Taking each pair once makes up for the ½, but the terms with i = j still need it.")
def one_triangle_not_halved(alpha: Array, K: Array, y: Array) -> Any:
    return alpha.sum() - (alpha * y) @ np.tril(K) @ (alpha * y)


@known.mistake("Your quadratic term leaves out the pairs with i = j.")
def diagonal_left_out(alpha: Array, K: Array, y: Array) -> Any:
    return alpha.sum() - (alpha * y) @ np.tril(K, -1) @ (alpha * y)


@known.mistake("K already holds the inner products. You have treated its rows as points.")
def kernel_taken_for_data(alpha: Array, K: Array, y: Array) -> Any:
    return alpha.sum() - np.sum((K @ (alpha * y)) ** 2) / 2


@known.mistake("Your quadratic term does not involve K.")
def kernel_missing(alpha: Array, K: Array, y: Array) -> Any:
    return alpha.sum() - (alpha * y) @ (alpha * y) / 2


@known.mistake(
    "The sum of the multipliers is counted once for each point. It belongs outside the double sum."
)
def linear_term_repeated(alpha: Array, K: Array, y: Array) -> Any:
    return len(y) * alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2


@known.mistake("You average the multipliers. The linear term is their sum.")
def mean_for_sum(alpha: Array, K: Array, y: Array) -> Any:
    return alpha.mean() - (alpha * y) @ K @ (alpha * y) / 2
