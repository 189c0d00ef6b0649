from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from autograder.authoring import Array
from svm_reference.formulations import Problem

from ._formulation import Formulation, Intercept, Loss

Result = tuple[Array, float]


def right(problem: Problem, w: Array, b: float) -> Result:
    return problem.best_slack(w, b), problem.primal_value(w, b)


def slips(svm: Formulation) -> Iterator[tuple[str, str, Callable[..., Result]]]:
    def as_if(**changes: Any) -> Callable[..., Result]:
        return lambda problem, w, b: right(replace(problem, **changes), w, b)

    def adding(extra: Callable[[Problem, Array, float], float]) -> Callable[..., Result]:
        return lambda p, w, b: (p.best_slack(w, b), p.primal_value(w, b) + extra(p, w, b))

    def returning(other: Callable[[Problem, Array], Array]) -> Callable[..., Result]:
        return lambda p, w, b: (other(p, p.best_slack(w, b)), p.primal_value(w, b))

    yield "no_half", "The first term is half of ‖w‖².", adding(lambda p, w, b: float(w @ w) / 2)
    yield "no_costs", "The slacks are right, but each must be paid for at its cost.", as_if(C=1.0)
    hint = "The value is right, but `xi` has the costs in it. Return the slacks alone."
    yield "costs_returned", hint, returning(lambda p, xi: p.costs * xi)
    if svm.loss is Loss.TUBE:
        yield "no_tube", "An error of up to ε needs no slack.", as_if(margin=0.0)
        yield "one_side", "A point can leave the tube on either side.", only_above
        hint = "A point outside the tube pays for all of its error. How much of it needs slack?"
        yield "whole_error", hint, whole_error
    else:
        yield "unit_margin", "Your SVM asks for `margin`, and not for 1.", as_if(margin=1.0)
    if svm.loss is Loss.SQUARED:
        hint = "Your constraint is an equality. What slack has a point beyond its margin?"
        yield "clipped", hint, as_if(loss=Loss.SQUARED_HINGE)
        hint = "The value is right, but the slacks have lost their signs. Solve the equality for ξ."
        yield "unsigned", hint, returning(lambda p, xi: abs(xi))
    if svm.loss is Loss.SQUARED_HINGE:
        hint = "A point beyond its margin could have a negative slack. Is that its cheapest?"
        yield "not_clipped", hint, as_if(loss=Loss.SQUARED)
    if svm.loss.is_quadratic:
        yield "not_squared", "Your objective pays for the square of each slack.", adding(unsquared)
        hint = "The value is right, but `xi` holds the squares of the slacks."
        yield "squares_returned", hint, returning(lambda p, xi: xi**2)
    if svm.intercept is Intercept.PENALISED:
        yield "no_penalty", "Your objective has a term in b.", as_if(intercept=Intercept.FREE)
        hint = "There is no ½ in front of b²."
        yield "penalty_halved", hint, adding(lambda p, w, b: -(b**2) / 2)


def only_above(problem: Problem, w: Array, b: float) -> Result:
    xi = problem.shortfalls(w, b)[: len(problem.y)].clip(0)
    return xi, problem.primal_value(w, b) + problem.costs @ (xi - problem.best_slack(w, b))


def whole_error(problem: Problem, w: Array, b: float) -> Result:
    xi, value = right(problem, w, b)
    extra = (xi > 0) * problem.margin
    return xi + extra, value + float(problem.costs @ extra)


def unsquared(problem: Problem, w: Array, b: float) -> float:
    xi = problem.best_slack(w, b)
    return float(problem.costs @ (xi - xi**2))
