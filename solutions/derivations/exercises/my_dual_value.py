from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from autograder.authoring import Array, Case, Exercise, Rng
from svm_reference.formulations import Problem

from ..judges.my_dual_value import the_lower_bound
from ._formulation import Formulation, Loss, family
from ._problems import SOLVERS, Optimum, optimum
from ._wrong_duals import Slip, in_the_objective


@family.exercise
def declare(svm: Formulation) -> Exercise:
    def my_dual_value(X: Array, y: Array, C: Any, margin: Any, alpha: Array) -> float:
        return svm.problem(X, y, C, margin).dual_value(alpha)

    exercise = Exercise(my_dual_value, points=3, forbids=SOLVERS)
    exercise.judge(the_lower_bound)

    @exercise.cases
    def cases(rng: Rng) -> Iterator[Case]:
        for n, d, public in ((5, 2, True), (7, 3, True), (6, 2, False), (9, 4, False)):
            best = optimum(svm, rng, n, d)
            facts = {"primal": best.value, "classifier": [best.w, best.b]}
            yield best.case(best.alpha, facts=facts, public=public, note="optimal multipliers")
            if d > 2:
                yield best.case(feasible(best), facts=facts, public=public, note="feasible ones")

    @exercise.right
    def as_an_array(*args: Any) -> Array:
        return np.array([[my_dual_value(*args)]])

    @exercise.mistake("That is -D, which a solver minimises. Return D itself.")
    def negated(*args: Any) -> float:
        return -my_dual_value(*args)

    if svm.loss is Loss.TUBE:
        hint = "That is right only if no point has both an α and a β. D is for any feasible ones."
        exercise.mistake(hint)(svm.answer("net_multipliers", with_net_multipliers))
    for slip in in_the_objective(svm):
        exercise.mistake(slip.hint)(svm.answer(slip.name, value_under(slip)))
    return exercise


def feasible(best: Optimum) -> Array:
    """Short of the optimum. In a tube, a point may then have both of its multipliers positive."""
    problem = best.problem
    both = 0.1 * problem.costs.min() if problem.loss is Loss.TUBE else 0
    return 0.6 * best.alpha + both


def with_net_multipliers(problem: Problem, alpha: Array) -> float:
    shared = alpha.reshape(2, -1).min(axis=0)
    return problem.dual_value(alpha - problem.owners @ shared)


def value_under(slip: Slip) -> Callable[[Problem, Array], float]:
    def value(problem: Problem, alpha: Array) -> float:
        program = slip.program(problem)
        return float(-(alpha @ program.P @ alpha / 2 + program.q @ alpha))

    return value
