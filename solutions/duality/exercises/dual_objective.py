from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.dual_objective import judge
from ._dual_objective_mistakes import known
from ._problems import BY_HAND, LINE_ALPHA, LINE_K, LINE_Y, feasible, penalty, problem

exercise = Exercise(reference.dual_objective, points=2)
exercise.judge(judge)
exercise.include(known)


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
