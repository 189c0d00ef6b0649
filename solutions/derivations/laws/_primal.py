"""Draw a small problem, and solve its primal just as the notebook states it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.authoring import Array, Case, Draw, Frozen, QuadraticProgram, assume, small

COSTS, MARGINS, WIDTHS = (2, 0.25, 3), (2, 0.5, 3), (0.5, 0.25, 1)
CLEAR = 2e-3


@dataclass(frozen=True)
class Solved:
    data: tuple[Any, ...]  # X, y, C and margin
    w: Array
    b: float
    xi: Array
    value: float
    multipliers: Array  # of the margin constraints, as the solver found them
    others: Array  # of the constraints on the slacks alone, if there are any

    def case(self, *args: Any, **facts: Any) -> Case:
        return Case(*self.data, *args, facts={"primal": self.value} | facts)


def solved(draw: Draw, example: Frozen) -> Solved:
    if example.loss == "tube":
        rows = draw(small.table(COSTS, WIDTHS, small.NUMBERS, small.NUMBERS, most=5))
    else:
        rows = draw(small.labelled(COSTS, MARGINS, small.NUMBERS, small.NUMBERS, most=5))
    C = rows[:, 0] if np.ndim(example.C) else rows[0, 0]
    margin = rows[:, 1] if np.ndim(example.margin) else rows[0, 1]
    data = rows[:, 2:-1], rows[:, -1], C, margin
    n, d = data[0].shape
    best = _program(example, *data).solve()
    assume(best.value > 0.05)
    u, multipliers = best.u.round(9) + 0, best.multipliers.round(9) + 0
    others = n if example.loss in ("hinge", "tube") else 0
    count = 2 * n if example.loss == "tube" else n
    return Solved(
        data=data,
        w=u[:d],
        b=u[d],
        xi=u[d + 1 :],
        value=best.value,
        multipliers=multipliers[:count],
        others=multipliers[count : count + others],
    )


def _program(svm: Frozen, X: Array, y: Array, C: Any, margin: Any) -> QuadraticProgram:
    """Its constraints are affine, so their values at 0 and at each unit vector fix them."""
    n, d = X.shape
    size, is_squared = d + 1 + n, "squared" in svm.loss

    def sides(u: Array) -> Array:
        f, xi = X @ u[:d] + (0 if svm.intercept == "absent" else u[d]), u[d + 1 :]
        if svm.loss == "tube":
            return np.hstack([margin + xi - y + f, margin + xi + y - f, xi])
        return np.hstack([y * f - margin + xi, [] if is_squared else xi])

    side = sides(np.zeros(size))
    matrix = np.column_stack([side - sides(unit) for unit in np.eye(size)])
    bowls, slopes = np.zeros(size), np.zeros(size)
    bowls[:d], bowls[d] = 1, 2 if svm.intercept == "penalised" else 0
    if is_squared:
        bowls[d + 1 :] = 2 * C
    else:
        slopes[d + 1 :] = C
    if svm.loss == "squared":
        return QuadraticProgram(np.diag(bowls), slopes, matrix[:0], side[:0], matrix, side)
    return QuadraticProgram(np.diag(bowls), slopes, matrix, side, matrix[:0], side[:0])
