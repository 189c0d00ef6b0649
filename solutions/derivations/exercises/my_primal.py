from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.authoring import Array, Case, Exercise, Rng
from svm_reference.formulations import Problem

from ..judges.my_primal import slacks_and_value
from ._formulation import Formulation, Intercept, Loss, family
from ._problems import optimum

Result = tuple[Array, float]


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


def right(problem: Problem, w: Array, b: float) -> Result:
    return problem.best_slack(w, b), problem.primal_value(w, b)


def slips(svm: Formulation) -> Iterator[tuple[str, str, Callable[..., Result]]]:
    def as_if(**changes: Any) -> Callable[..., Result]:
        return lambda problem, w, b: right(replace(problem, **changes), w, b)

    def adding(extra: Callable[[Problem, Array, float], float]) -> Callable[..., Result]:
        return lambda p, w, b: (p.best_slack(w, b), p.primal_value(w, b) + extra(p, w, b))

    yield "no_half", "The first term is half of ‖w‖².", adding(lambda p, w, b: float(w @ w) / 2)
    yield "no_costs", "The slacks are right, but each must be paid for at its cost.", as_if(C=1.0)
    if svm.loss is Loss.TUBE:
        yield "no_tube", "An error of up to ε needs no slack.", as_if(margin=0.0)
        yield "one_side", "A point can leave the tube on either side.", only_above
    else:
        yield "unit_margin", "Your SVM asks for `margin`, and not for 1.", as_if(margin=1.0)
    if svm.loss is Loss.SQUARED:
        hint = "Your constraint is an equality. What slack has a point beyond its margin?"
        yield "clipped", hint, as_if(loss=Loss.SQUARED_HINGE)
    if svm.loss is Loss.SQUARED_HINGE:
        hint = "A point beyond its margin could have a negative slack. Is that its cheapest?"
        yield "not_clipped", hint, as_if(loss=Loss.SQUARED)
    if svm.loss.is_quadratic:
        yield "not_squared", "Your objective pays for the square of each slack.", adding(unsquared)
    if svm.intercept is Intercept.PENALISED:
        yield "no_penalty", "Your objective has a term in b.", as_if(intercept=Intercept.FREE)
        hint = "There is no ½ in front of b²."
        yield "penalty_halved", hint, adding(lambda p, w, b: -(b**2) / 2)


def only_above(problem: Problem, w: Array, b: float) -> Result:
    xi = problem.shortfalls(w, b)[: len(problem.y)].clip(0)
    return xi, problem.primal_value(w, b) + problem.costs @ (xi - problem.best_slack(w, b))


def unsquared(problem: Problem, w: Array, b: float) -> float:
    xi = problem.best_slack(w, b)
    return float(problem.costs @ (xi - xi**2))
