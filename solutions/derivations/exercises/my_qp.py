from collections.abc import Callable, Iterator
from dataclasses import astuple, replace
from typing import Any

import numpy as np

from autograder.authoring import Array, Case, Exercise, Rng
from svm_reference.formulations import Problem

from ..judges.my_qp import meets_the_primal
from ._formulation import Formulation, family
from ._problems import SOLVERS, optimum
from ._wrong_duals import Slip, dual, in_the_constraints, in_the_objective

Program = tuple[Any, ...]
# With as many features as points, most wrong programs still have an optimum to be known by.
SIZES = ((5, 2, True), (5, 6, True), (8, 3, True), (6, 7, False), (10, 3, False))
MAXIMISED = Slip(
    "not_negated",
    "Your objective is D itself. The solver minimises, so hand it -D.",
    lambda problem: replace(dual(problem), P=-dual(problem).P, q=-dual(problem).q),
)
UNNEGATED = Slip(
    "linear_term_not_negated",
    "The solver minimises -D, so every term of D changes sign, the linear one too.",
    lambda problem: replace(dual(problem), q=-dual(problem).q),
)


@family.exercise
def declare(svm: Formulation) -> Exercise:
    def my_qp(X: Array, y: Array, C: Any, margin: Any) -> Program:
        return svm.problem(X, y, C, margin).dual_qp()

    # The program itself must not reach the kit.
    exercise = Exercise(my_qp, points=4, forbids=SOLVERS, keep_result=False)
    exercise.judge(meets_the_primal)

    @exercise.cases
    def cases(rng: Rng) -> Iterator[Case]:
        for n, d, public in SIZES:
            best = optimum(svm, rng, n, d)
            yield best.case(facts={"primal": best.value, "multipliers": best.alpha}, public=public)

    for rewritten in (scaled_with_jitter, inequalities_only, with_more_unknowns):
        exercise.right(svm.answer(rewritten.__name__, rewritten))
    hint = "Your unknowns are the multipliers times their signs. Let u be the multipliers alone."
    exercise.mistake(hint)(svm.answer("in_other_unknowns", in_other_unknowns))
    for slip in (MAXIMISED, UNNEGATED, *in_the_objective(svm), *in_the_constraints(svm)):
        exercise.mistake(slip.hint)(svm.answer(slip.name, as_a_tuple(slip)))
    return exercise


def as_a_tuple(slip: Slip) -> Callable[[Problem], Program]:
    return lambda problem: astuple(slip.program(problem))


def scaled_with_jitter(problem: Problem) -> Program:
    P, q, G, h, A, b = problem.dual_qp()
    return 2 * P + 1e-5 * np.eye(len(q)), 2 * q[:, None], 3 * G[::-1], list(3 * h[::-1]), -A, b


def inequalities_only(problem: Problem) -> Program:
    P, q, G, h, A, b = problem.dual_qp()
    unlimited = np.full(len(q), np.inf)
    return P, q, np.vstack([G, A, -A, np.eye(len(q))]), np.hstack([h, b, -b, unlimited]), None, None


def with_more_unknowns(problem: Problem) -> Program:
    """Each inequality has an unknown for the room that it leaves, as μ is."""
    P, q, G, h, A, b = problem.dual_qp()
    more = len(h)
    equalities = np.block([[G, np.eye(more)], [A, np.zeros((len(A), more))]])
    signs = -np.eye(len(q) + more)[len(q) :]
    return np.pad(P, (0, more)), np.pad(q, (0, more)), signs, 0 * h, equalities, np.append(h, b)


def in_other_unknowns(problem: Problem) -> Program:
    """Each multiplier times its sign, as SMO has them."""
    P, q, G, h, A, b = problem.dual_qp()
    signs = problem.signs
    return P * np.outer(signs, signs), q * signs, G * signs, h, A * signs, b
