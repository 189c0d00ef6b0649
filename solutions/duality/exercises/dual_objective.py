from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.dual_objective import judge
from ._problems import BY_HAND, LINE_ALPHA, LINE_K, LINE_Y, feasible, penalty, problem

exercise = Exercise(reference.dual_objective, points=2)
exercise.judge(judge)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield Case(LINE_ALPHA, LINE_K, LINE_Y, public=True, note=BY_HAND, facts=_bound(LINE_K, LINE_Y))
    for n in (6, 7, 8, 11):
        (K, y), C = problem(rng, n), penalty(rng)
        yield Case(feasible(rng, y, C), K, y, public=n == 6, facts=_bound(K, y, C))


def _bound(K: Array, y: Array, C: float = 0.5) -> dict[str, float]:
    return {"C": C, "primal": reference.dual_objective(reference.solve_dual(K, y, C), K, y)}


@exercise.right
def with_two_loops(alpha: Array, K: Array, y: Array) -> float:
    pairs = [(i, j) for i in range(len(y)) for j in range(len(y))]
    return float(
        sum(alpha) - sum(alpha[i] * alpha[j] * y[i] * y[j] * K[i, j] for i, j in pairs) / 2
    )


@exercise.right
def with_columns(alpha: Array, K: Array, y: Array) -> Any:
    column, signs = alpha[:, None], np.diag(y)
    return column.sum() - 0.5 * column.T @ signs @ K @ signs @ column


@exercise.mistake("That is the form a minimiser wants. The dual value is the one to maximise.")
def min_form(alpha: Array, K: Array, y: Array) -> float:
    return float((alpha * y) @ K @ (alpha * y) / 2 - alpha.sum())


@exercise.mistake(
    "The labels have no effect on your quadratic term. Q[i, j] needs y[i]·y[j], and y * y is all "
    "ones."
)
def labels_missing(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() - alpha @ K @ alpha / 2)


@exercise.mistake("Look at the factor in front of the quadratic term.")
def half_missing(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() - (alpha * y) @ K @ (alpha * y))


@exercise.mistake("For a flat y, y @ y.T is one number. Q needs a product for each pair of labels.")
def inner_for_outer(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() - alpha @ (K * (y @ y)) @ alpha / 2)


@exercise.mistake("The linear term has no labels. With them it is 0 for every feasible alpha.")
def labels_in_the_sum(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha @ y - (alpha * y) @ K @ (alpha * y) / 2)


@exercise.mistake("The quadratic term is subtracted. Otherwise higher prices would always pay.")
def quadratic_added(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() + (alpha * y) @ K @ (alpha * y) / 2)


@exercise.mistake("The labels meet K entry by entry, not in a matrix product.")
def matrix_product(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() - alpha @ np.outer(y, y) @ K @ alpha / 2)


@exercise.mistake("Your quadratic term has only the pairs with i = j. Every pair of points counts.")
def diagonal_only(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() - alpha**2 @ np.diag(K) / 2)


@exercise.mistake("Each pair in the quadratic term needs both its labels. Yours has one.")
def one_label_only(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() - alpha @ K @ (alpha * y) / 2)


@exercise.mistake(
    "Your quadratic term has alpha[j] twice, where it needs alpha[i]·alpha[j]. `*` is no matrix "
    "product."
)
def alpha_not_paired(alpha: Array, K: Array, y: Array) -> float:
    return float(alpha.sum() - np.sum(alpha * K * np.outer(y, y) * alpha) / 2)
