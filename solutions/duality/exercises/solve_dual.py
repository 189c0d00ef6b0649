from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.solve_dual import optimal
from ._family import DIMENSIONS, PENALTIES, SHAPES, draw, facts_of, progress
from ._problems import READY_MADE
from ._solve_dual_mistakes import known
from ._solvers import by_cvxopt, by_gradient, by_random_pairs, projection

exercise = Exercise(
    reference.solve_dual, points=5, seconds=10, forbids=READY_MADE, keep_result=False
)
exercise.judge(optimal)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    """What passes the public half should pass the rest.

    So that half has the hardest problems, and the one that tests the box most tightly: with the
    least C and the most alphas at 0 in both classes. It has b of both signs too, since an
    inequality in place of y·alpha = 0 binds for one sign only. The problem with the fewest alphas
    at 0 is public as well, since a projection that is wrong near C shows there.
    """
    problems = {kind: draw(rng, *kind) for kind in product(DIMENSIONS, SHAPES)}
    while not any(min(PENALTIES) == C and idle(y, alpha) for _, y, C, alpha in problems.values()):
        problems["RBF", "separable"] = draw(rng, "RBF", "separable")  # the likeliest to do
    room = {kind: (C, -idle(y, alpha)) for kind, (_, y, C, alpha) in problems.items()}
    tightest = min(room, key=room.__getitem__)
    fullest = min(problems, key=lambda kind: np.sum(problems[kind][3] == 0))
    kinds = sorted(problems, key=lambda kind: (kind != tightest, progress(*problems[kind])))
    for rank, (kernel, shape) in enumerate(kinds):
        K, y, C, alpha = problems[kernel, shape]
        y = y * np.sign(reference.recover_bias(alpha, K, y, C)) * (-1) ** rank
        note = f"{len(y)} {shape} points, {kernel} kernel"
        public = rank < 6 or (kernel, shape) == fullest
        yield Case(K, y, C, public=public, facts=facts_of(alpha, K, y, C), note=note)


def idle(y: Array, alpha: Array) -> int:
    return min(int(np.sum(alpha[y == label] == 0)) for label in (1, -1))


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
