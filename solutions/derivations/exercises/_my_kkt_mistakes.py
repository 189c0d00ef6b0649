from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.authoring import Array
from svm_reference.formulations import Problem

from ._formulation import Formulation, Intercept, Loss

Report = dict[str, Any]
TOL = 1e-6  # unless a case gives another
# Students can read these, so they name a clause and do not state it.
UNCHECKED = {
    ("primal_feasibility", "slack"): "A negative slack gets past you. Your primal forbids it.",
    ("dual_feasibility", "sign"): "A negative multiplier of an inequality gets past you.",
    ("dual_feasibility", "cap"): "A negative μ gets past you. Find μ from stationarity in ξ.",
    ("stationarity", "w"): "A w at which L is not stationary gets past you.",
    ("stationarity", "b"): "L must be stationary in b too, and a fault there gets past you.",
    ("stationarity", "slack"): "L must be stationary in each ξ, and a fault there gets past you.",
    ("complementary_slackness", "margin"): (
        "A margin constraint with both room and a multiplier gets past you."
    ),
    ("complementary_slackness", "slack"): (
        "ξ ≥ 0 is a constraint too, with its own multiplier, and a fault there gets past you."
    ),
}


def slips(svm: Formulation) -> Iterator[tuple[str, str, Callable[..., Report]]]:
    one = np.ones(1)
    sample = svm.problem(one[None], one, 1, 1)
    clauses = sample.kkt_errors(one, 0, one, sample.signs)
    for (key, clause), hint in UNCHECKED.items():
        # Without its only clause a verdict never changes, and that has a hint of its own.
        if clause in clauses[key] and len(clauses[key]) > 1:
            yield f"{key}_without_{clause}", hint, without(key, clause)
    if svm.intercept is not Intercept.FREE:
        hint = (
            "You reject an optimum's stationarity. Check each clause against your own L: the "
            "lectures' clause for b, for one, is for a free intercept."
        )
        yield "lectures_stationarity", hint, as_if(intercept=Intercept.FREE)
    else:
        hint = "An equation that comes from a derivative goes under stationarity alone."
        yield "balance_under_feasibility", hint, with_clause("dual_feasibility", _imbalance)
    if svm.loss is Loss.SQUARED_HINGE:
        hint = "You reject a negative slack. Which constraint of your primal forbids one?"
        yield "negative_slack_rejected", hint, with_clause("primal_feasibility", _negative_slack)
    if svm.loss is Loss.SQUARED:
        hint = "Complementary slackness speaks only of inequalities. Which does your primal have?"
        yield "slackness_of_equalities", hint, with_clause("complementary_slackness", _products)


def without(key: str, clause: str) -> Callable[..., Report]:
    def check(
        problem: Problem, w: Array, b: float, xi: Array, alpha: Array, tol: float = TOL
    ) -> Report:
        clauses = problem.kkt_errors(w, b, xi, alpha)[key]
        others = [errors.max() for name, errors in clauses.items() if name != clause]
        holds = max(others, default=0) <= tol
        return problem.check_kkt(w, b, xi, alpha, tol) | {key: holds}

    return check


def with_clause(key: str, errors: Callable[..., Any]) -> Callable[..., Report]:
    def check(
        problem: Problem, w: Array, b: float, xi: Array, alpha: Array, tol: float = TOL
    ) -> Report:
        report = problem.check_kkt(w, b, xi, alpha, tol)
        return report | {key: report[key] and errors(problem, w, b, xi, alpha).max() <= tol}

    return check


def _imbalance(problem: Problem, w: Array, b: float, xi: Array, alpha: Array) -> Any:
    return abs(alpha @ problem.signs)


def _negative_slack(problem: Problem, w: Array, b: float, xi: Array, alpha: Array) -> Any:
    return -xi


def _products(problem: Problem, w: Array, b: float, xi: Array, alpha: Array) -> Any:
    return abs(alpha * (xi - problem.shortfalls(w, b)))


def as_if(**changes: Any) -> Callable[..., Report]:
    return lambda problem, *candidate: replace(problem, **changes).check_kkt(*candidate)
