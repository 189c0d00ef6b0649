"""Slips in the dual, each as the program that it leads to.

Students can read the hints, so each says where to look and not what is there.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from autograder.authoring import Array, QuadraticProgram
from svm_reference.formulations import Problem

from ._formulation import Formulation, Intercept, Loss


@dataclass(frozen=True)
class Slip:
    name: str
    hint: str
    program: Callable[[Problem], QuadraticProgram]


def dual(problem: Problem) -> QuadraticProgram:
    return QuadraticProgram(*problem.dual_qp())


def in_the_objective(svm: Formulation) -> Iterator[Slip]:
    yield Slip(
        "no_half",
        "The term that comes from w is twice too large. L has two terms in w: add them up again.",
        _adding(lambda p: p.pulls @ p.pulls.T),
    )
    yield from _in_the_tube() if svm.loss is Loss.TUBE else _in_the_margins()
    if svm.intercept is Intercept.PENALISED:
        yield Slip(
            "no_trace_of_the_penalty",
            "That is the dual with no intercept at all. What is left of the terms in b, once you "
            "put in the b that stationarity gives?",
            _adding(lambda p: -np.outer(p.signs, p.signs) / 2),
        )
        yield Slip(
            "penalty_halved",
            "That is the dual for a penalty of ½b², and yours is b². Differentiate it again.",
            _adding(lambda p: np.outer(p.signs, p.signs) / 2),
        )
        yield Slip(
            "penalty_point_by_point",
            "What comes from b is a sum of squares in your objective. Is b² that, or is it the "
            "square of a sum?",
            _adding(lambda p: (np.eye(len(p.signs)) - np.outer(p.signs, p.signs)) / 2),
        )
        yield Slip(
            "penalty_sign",
            "What comes from b has the wrong sign. L has two terms in b: substitute in both.",
            _adding(lambda p: -np.outer(p.signs, p.signs)),
        )
    if svm.loss.is_quadratic:
        yield Slip(
            "slacks_cancelled",
            "Your objective has nothing from the slacks. They cancel in the lectures' SVM, where "
            "L is linear in them. Is yours?",
            _adding(lambda p: -np.diag(0.5 / p.costs)),
        )
        yield Slip(
            "slack_term_doubled",
            "What comes from the slacks is twice too large. Your primal has no ½ in front of them, "
            "and L has two terms in each.",
            _adding(lambda p: np.diag(0.5 / p.costs)),
        )
        yield Slip(
            "slack_term_halved",
            "What comes from the slacks is half what it should be. Add up L's two terms in each, "
            "and mind any ½ that stands in front of the whole.",
            _adding(lambda p: -np.diag(0.25 / p.costs)),
        )


def _in_the_margins() -> Iterator[Slip]:
    yield Slip(
        "unit_margin",
        "That is right for a margin of 1, as in the lectures. Where does `margin` enter your L?",
        lambda p: dual(replace(p, margin=1.0)),
    )
    yield Slip(
        "no_labels",
        "The labels are missing from the term that comes from w. See your stationarity in w.",
        _adding(lambda p: p.X @ p.X.T - p.pulls @ p.pulls.T),
    )


def _in_the_tube() -> Iterator[Slip]:
    yield Slip(
        "no_tube",
        "That is right for a tube of no width. Where does ε enter your L?",
        lambda p: dual(replace(p, margin=0.0)),
    )
    yield Slip(
        "width_sign",
        "The terms in ε have the wrong sign. A wider tube is an easier problem, so should its "
        "optimum rise or fall?",
        lambda p: dual(replace(p, margin=-p.margin)),
    )
    yield Slip(
        "no_cross_terms",
        "The term that comes from w has no product of an α with a β. Multiply out ‖w‖² again.",
        _adding(_without_cross_terms),
    )


def _without_cross_terms(problem: Problem) -> Array:
    across = np.outer(problem.signs, problem.signs) < 0
    return np.where(across, -problem.pulls @ problem.pulls.T, 0)


def in_the_constraints(svm: Formulation) -> Iterator[Slip]:
    if svm.intercept is Intercept.FREE:
        yield Slip(
            "nothing_from_b",
            "That is the dual with no intercept. What does stationarity in b ask for?",
            lambda p: dual(replace(p, intercept=Intercept.ABSENT)),
        )
    else:
        yield Slip(
            "lectures_equality",
            "That is the dual for a free intercept. Where does the lectures' equality come from, "
            "and does your L lead to it?",
            lambda p: dual(replace(p, intercept=Intercept.FREE)),
        )
    if svm.loss is Loss.SQUARED:
        yield Slip(
            "signed_multipliers",
            "You have restricted the multipliers' sign. Which kind of constraint calls for that?",
            lambda p: dual(replace(p, loss=Loss.SQUARED_HINGE)),
        )
    elif svm.loss is Loss.SQUARED_HINGE:
        yield Slip(
            "multipliers_of_any_sign",
            "Your multipliers may take either sign. Which kind of constraint allows that?",
            lambda p: dual(replace(p, loss=Loss.SQUARED)),
        )
    else:
        yield Slip(
            "mu_forgotten",
            "μ has left your dual, but it had a constraint of its own. What does that now say?",
            lambda p: replace(dual(p), G=-np.eye(len(p.signs)), h=np.zeros(len(p.signs))),
        )
    if svm.loss.is_quadratic:
        yield Slip("lectures_box", "The lectures' cap comes from μ ≥ 0. Has your L a μ?", _boxed)


def _adding(extra: Callable[[Problem], Array]) -> Callable[[Problem], QuadraticProgram]:
    return lambda problem: replace(dual(problem), P=dual(problem).P + extra(problem))


def _boxed(problem: Problem) -> QuadraticProgram:
    return replace(dual(replace(problem, loss=Loss.HINGE)), P=dual(problem).P)
