from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.authoring import Array, Case, Exercise, Rng
from svm_reference.formulations import Problem

from ..judges.my_primal import slacks_and_value
from ._formulation import Formulation, family
from ._my_primal_mistakes import Result, right, slips
from ._problems import optimum


@family.exercise
def declare(svm: Formulation) -> Exercise:
    def my_primal(X: Array, y: Array, C: Any, margin: Any, w: Array, b: float) -> Result:
        return right(svm.problem(X, y, C, margin), w, b)

    exercise = Exercise(my_primal, points=2)
    exercise.judge(slacks_and_value)

    @exercise.cases
    def cases(rng: Rng) -> Iterator[Case]:
        for n, d, public in ((5, 2, True), (7, 3, True), (6, 2, False), (9, 4, False)):
            best = optimum(svm, rng, n, d)
            w, b = best.w.round(2), round(best.b, 2)
            yield best.case(w, b, public=public)
            idle = np.flatnonzero(best.problem.best_slack(w, b) == 0)
            if public and idle.size:
                dear = replace(best, problem=only(best.problem, np.resize(idle, n)))
                yield dear.case(w, b, public=True, note="slack is dear, and no point needs any")

    @exercise.right
    def as_a_list_and_a_column(*args: Any) -> list[Any]:
        xi, value = my_primal(*args)
        return [xi[:, None], value]

    for name, hint, wrong in slips(svm):
        exercise.mistake(hint)(svm.answer(name, wrong))
    return exercise


def only(problem: Problem, rows: Any) -> Problem:
    """Those points, at ten times the cost."""
    C, margin = (np.take(v, rows) if np.ndim(v) else v for v in (problem.C, problem.margin))
    return replace(problem, X=problem.X[rows], y=problem.y[rows], C=10 * C, margin=margin)
