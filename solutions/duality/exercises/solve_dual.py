from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import (
    Array,
    Case,
    Exercise,
    Rng,
)

from ..judges.solve_dual import optimal
from ._family import DIMENSIONS, PENALTIES, SHAPES, draw, facts_of
from ._problems import READY_MADE
from ._solvers import (
    by_cvxopt,
    by_gradient,
    by_random_pairs,
    by_violating_pairs,
    projection,
    shift_and_clip,
)

exercise = Exercise(
    reference.solve_dual, points=5, seconds=10, forbids=READY_MADE, keep_result=False
)
exercise.judge(optimal)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    for i, kernel in enumerate(DIMENSIONS):
        for j, shape in enumerate(SHAPES):
            # The public cases have the least C, where the tolerances are tightest, and b of both
            # signs, since an inequality in place of y·alpha = 0 binds for one sign only.
            K, y, C, alpha = draw(rng, kernel, shape, [0.5] if (i, j) == (2, 1) else PENALTIES)
            y = y * np.sign(reference.recover_bias(alpha, K, y, C)) * (-1) ** (j // 2)
            note = f"{len(y)} {shape} points, {kernel} kernel"
            yield Case(K, y, C, public=(i + j) % 2 == 1, facts=facts_of(alpha, K, y, C), note=note)


@exercise.right
def with_cvxopt(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * K * y, y, C)


@exercise.right
def with_cvxpy(K: Array, y: Array, C: float) -> Any:
    import cvxpy as cp

    alpha = cp.Variable(len(y))
    value = cp.sum(alpha) - cp.quad_form(cp.multiply(y, alpha), cp.psd_wrap(K)) / 2
    cp.Problem(cp.Maximize(value), [alpha >= 0, alpha <= C, y @ alpha == 0]).solve()
    return alpha.value


@exercise.right
def with_slsqp(K: Array, y: Array, C: float) -> Any:
    from scipy.optimize import minimize

    Q = y[:, None] * K * y
    return minimize(
        lambda alpha: (alpha @ Q @ alpha / 2 - alpha.sum(), Q @ alpha - 1),
        np.zeros(len(y)),
        jac=True,
        method="SLSQP",
        bounds=[(0, C)] * len(y),
        constraints={"type": "eq", "fun": lambda alpha: alpha @ y, "jac": lambda alpha: y},
    ).x


@exercise.right
def with_random_pair_smo(K: Array, y: Array, C: float) -> Array:
    return by_random_pairs(K, y, C)


@exercise.right
def with_projected_gradient(K: Array, y: Array, C: float) -> Array:
    return by_gradient(K, y, C, projection)


@exercise.mistake(
    "alpha is in the box, but y·alpha is not 0. Does every step keep it there? Clipping undoes a "
    "shift that balanced it, a pair must move by equal and opposite amounts of y·alpha, and a "
    "library needs to be told of the equality."
)
def unbalanced(K: Array, y: Array, C: float) -> Array:
    return by_gradient(K, y, C, shift_and_clip)


@exercise.mistake(
    "That is the optimum for K + 1 with no equality. It penalises b, which is another problem."
)
def bias_folded_in(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * (K + 1) * y, y, C, equality=False)


@exercise.mistake("That is the optimum for b fixed at 0. What keeps y·alpha at 0 in your solver?")
def no_equality(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * K * y, y, C, equality=False)


@exercise.mistake(
    "Some alphas leave the box. A pair's step must stop when either of them reaches a bound, a "
    "shift after clipping leaves the box again, and a library needs to be told of both bounds."
)
def leaves_the_box(K: Array, y: Array, C: float) -> Array:
    return by_random_pairs(K, y, C, sweeps=20, both=False)


@exercise.mistake("Some alphas are above C. What holds each of them at or below it?")
def no_upper_bound(K: Array, y: Array, C: float) -> Array:
    return by_random_pairs(K, y, np.inf, sweeps=20)


@exercise.mistake("Only the first few alphas ever move. Does your loop reach every point?")
def first_rows_only(K: Array, y: Array, C: float) -> Array:
    d = 8
    return np.append(by_random_pairs(K[:d, :d], y[:d], C, sweeps=20), np.zeros(len(y) - d))


@exercise.mistake(
    "alpha is feasible but short of the top. Print the dual value as you go. If it is still "
    "rising at the end, the loop stops too soon. If it falls or sticks, check the step, and that "
    "each error comes from the current alpha and the score itself, not its sign. With a library, "
    "compare your objective and bounds with the dual's, and keep any jitter tiny."
)
def short_of_the_top(K: Array, y: Array, C: float) -> Array:
    return by_violating_pairs(K, y, C, steps=8)


@exercise.mistake("Your alphas pile up at a cap below C. Is your upper bound the C you were given?")
def cap_too_low(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * K * y, y, C / 4)


@exercise.mistake("Those values carry the labels' signs. Return alpha, which is never negative.")
def times_labels(K: Array, y: Array, C: float) -> Array:
    return y * by_cvxopt(y[:, None] * K * y, y, C)


@exercise.mistake(
    "alpha ends at 0. Are you going uphill on the dual? A library minimises. With a loop of your "
    "own, print the first step: it should not be 0, nor be rounded to 0 by an array of integers."
)
def never_moves(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * K * y, y, C, reward=-1)


@exercise.mistake("That is the optimum with K in place of Q. The quadratic term needs the labels.")
def labels_missing(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(K, y, C)


@exercise.mistake("That is the optimum with the quadratic term doubled. Look for a missing ½.")
def half_missing(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(2 * y[:, None] * K * y, y, C)


@exercise.mistake("That is the optimum with the quadratic term halved. Is the ½ applied twice?")
def half_twice(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * K * y / 2, y, C)


@exercise.mistake("K already holds the inner products. You have treated its rows as points.")
def kernel_taken_for_data(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * (K @ K.T) * y, y, C)


@exercise.mistake(
    "Only two alphas have left 0, which is the work of one step. Does the loop end there, as at a "
    "`return` inside it, or pick the same pair for ever?"
)
def one_step(K: Array, y: Array, C: float) -> Array:
    return by_violating_pairs(K, y, C, steps=1)


@exercise.mistake(
    "Your alphas are about as large as the constraints allow, as if nothing pushed back. Each "
    "step changes every point's slope, or error: are they worked out afresh, from K?"
)
def slopes_never_change(K: Array, y: Array, C: float) -> Array:
    return by_violating_pairs(K, y, C, scores=np.zeros_like)


@exercise.mistake(
    "alpha is feasible but overshoots: scaling it down would raise the dual value. Check the size "
    "of a step, and the errors that steer it. They must come from the score itself, not its sign, "
    "and every one of them changes at every step, so a stored one goes stale."
)
def overshoots(K: Array, y: Array, C: float) -> Array:
    return by_violating_pairs(K, y, C, scores=lambda f: f / 3)
