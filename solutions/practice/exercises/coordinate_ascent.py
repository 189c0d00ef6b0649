from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import READY_MADE_SVMS, Array, Case, Exercise, Rng, optimum_facts

from ..judges.coordinate_ascent import optimal
from ._box_problems import gradient_ascent, progress, swept, well_conditioned
from ._coordinate_ascent_mistakes import known, labels_missing

exercise = Exercise(
    reference.coordinate_ascent,
    points=4,
    seconds=10,
    forbids=READY_MADE_SVMS,
    keep_result=False,
)
exercise.judge(optimal)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    K, y = np.array([[2.0, -1], [-1, 5]]), np.array([1.0, -1])
    yield posed(K, y, 2.0, public=True)
    # An optimiser with the right gradient often gets by with a wrong objective, but not here.
    yield posed(np.array([[2.25, -0.25], [-0.25, 0.5]]), y, 0.5, public=True)
    for i, kernel in enumerate(["rbf", "linear", "quadratic"]):
        # The hardest is public, so that a loop which stops too soon fails the student's check too.
        problems = [well_conditioned(rng, kernel, n) for n in range(20 + i, 29, 3)]
        problems.sort(key=lambda problem: progress(*problem))
        for rank, problem in enumerate(problems):
            yield posed(*problem, public=rank == 0)


def posed(K: Array, y: Array, C: float, public: bool) -> Case:
    nearby = {
        "bias_folded_again": reference.coordinate_ascent(K + 1, y, C),
        "labels_missing": labels_missing(K, y, C),
        "equality_kept": reference.solve_dual(K, y, C),
    }
    facts = optimum_facts(reference.coordinate_ascent(K, y, C), K, y)
    return Case(K, y, C, public=public, facts=facts | {"nearby": nearby})


@exercise.right
def in_order(K: Array, y: Array, C: float) -> Array:
    return swept(K * np.outer(y, y), 0, C)


@exercise.right
def projected_gradient(K: Array, y: Array, C: float) -> Array:
    return gradient_ascent(K, y, C, steps=600)


@exercise.right
def quasi_newton(K: Array, y: Array, C: float) -> Any:
    from scipy.optimize import minimize

    Q, start, box = K * np.outer(y, y), np.zeros(len(y)), [(0, C)] * len(y)
    return minimize(lambda a: (a @ Q @ a / 2 - a.sum(), Q @ a - 1), start, jac=True, bounds=box).x
