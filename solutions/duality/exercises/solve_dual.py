from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import (
    Array,
    Case,
    Exercise,
    Rng,
    optimum_facts,
)

from ..judges.solve_dual import optimal
from ._family import DIMENSIONS, SHAPES, draw
from ._problems import READY_MADE
from ._solvers import by_cvxopt, by_gradient, by_random_pairs, projection, shift_and_clip

exercise = Exercise(
    reference.solve_dual, points=5, seconds=10, forbids=READY_MADE, keep_result=False
)
exercise.judge(optimal)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    for i, kernel in enumerate(DIMENSIONS):
        for j, shape in enumerate(SHAPES):
            K, y, C, alpha = draw(rng, kernel, shape)
            facts = optimum_facts(alpha, K, y) | {"b": reference.recover_bias(alpha, K, y, C)}
            # Some mistakes solve another problem well, and are known by where they end up.
            facts["elsewhere"] = {
                "bias_folded_in": reference.solve_dual_without_intercept(K + 1, y, C),
                "no_equality": reference.solve_dual_without_intercept(K, y, C),
                "labels_missing": reference.solve_dual(K * np.outer(y, y), y, C),
                "half_missing": reference.solve_dual(2 * K, y, C),
                "half_twice": reference.solve_dual(K / 2, y, C),
                "kernel_taken_for_data": reference.solve_dual(K @ K, y, C),
            }
            note = f"{len(y)} {shape} points, {kernel} kernel"
            yield Case(K, y, C, public=(i + j) % 2 == 1, facts=facts, note=note)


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
    "shift that balanced it, and with pairs, both alphas must move by the same amount."
)
def clip_and_shift(K: Array, y: Array, C: float) -> Array:
    return by_gradient(K, y, C, shift_and_clip)


@exercise.mistake("Adding 1 to K in place of the equality penalises b, which is another problem.")
def bias_folded_in(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * (K + 1) * y, y, C, equality=False)


@exercise.mistake("That is the optimum for b fixed at 0. What keeps y·alpha at 0 in your solver?")
def no_equality(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * K * y, y, C, equality=False)


@exercise.mistake(
    "Some alphas leave the box. A pair's step must stop when either of them reaches a bound, "
    "a shift after clipping leaves the box again, and a library needs to be told of both bounds."
)
def wrong_clipping_bounds(K: Array, y: Array, C: float) -> Array:
    return by_random_pairs(K, y, C, sweeps=20, both=False)


@exercise.mistake("Some alphas are above C. What holds each of them at or below it?")
def no_upper_bound(K: Array, y: Array, C: float) -> Array:
    return by_random_pairs(K, y, np.inf, sweeps=20)


@exercise.mistake("Only the first few alphas moved. Do you loop over features in place of points?")
def n_and_d_swapped(K: Array, y: Array, C: float) -> Array:
    d = 10
    return np.append(by_random_pairs(K[:d, :d], y[:d], C, sweeps=20), np.zeros(len(y) - d))


@exercise.mistake(
    "alpha is feasible but short of the top. A loop of your own may stop too soon: print the dual "
    "value as you go, and no step should lower it. A library that finished was given another "
    "problem: compare its objective and bounds with the dual's, and keep any jitter tiny."
)
def short_of_the_top(K: Array, y: Array, C: float) -> Array:
    return by_random_pairs(K, y, C, sweeps=1)


@exercise.mistake("Your alphas pile up at a cap below C. Is your upper bound the C you were given?")
def cap_too_low(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * K * y, y, C / 4)


@exercise.mistake("Those values carry the labels' signs. Return alpha, which is never negative.")
def times_labels(K: Array, y: Array, C: float) -> Array:
    return y * by_cvxopt(y[:, None] * K * y, y, C)


@exercise.mistake(
    "alpha stays at 0. Are you going uphill on the dual? A QP library minimises. "
    "With pairs, print the room that you allow the first step: it should not be 0."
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
