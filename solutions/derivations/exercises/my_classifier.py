from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from autograder.authoring import Array, Case, Exercise, Rng
from svm_reference.formulations import Problem

from ..judges.my_classifier import the_optimal_classifier
from ._formulation import Formulation, Intercept, Loss, family
from ._intercepts import extremes, with_b_from
from ._problems import SOLVERS

Result = tuple[Array, float]
Way = Callable[[Problem, Array], Result]
NOISE = 1e-10  # that a solver leaves in a multiplier which is at a bound
SIZES = ((5, 2, True), (7, 3, True), (8, 2, True), (6, 2, False), (9, 4, False))


@family.exercise
def declare(svm: Formulation) -> Exercise:
    def my_classifier(X: Array, y: Array, C: Any, margin: Any, alpha: Array) -> Result:
        return right(svm.problem(X, y, C, margin), alpha)

    exercise = Exercise(my_classifier, points=3, forbids=SOLVERS)
    exercise.judge(the_optimal_classifier)

    @exercise.cases
    def cases(rng: Rng) -> Iterator[Case]:
        for number, (n, d, public) in enumerate(SIZES):
            best = with_b_from(svm, rng, n, d, side=(-1) ** number)
            # Unequal, or a point's two errors would cancel in a tube.
            noise = NOISE * np.where(best.alpha == 0, 0.5, -1) if n > 5 else 0
            yield best.case(best.alpha + noise, public=public)
        if svm.intercept is Intercept.FREE:
            for note, best in extremes(svm, rng):
                yield best.case(best.alpha, public=True, note=note)

    exercise.right(svm.answer("from_one_tight_constraint", from_one_tight_constraint))
    for name, hint, wrong in slips(svm):
        exercise.mistake(hint)(svm.answer(name, wrong))
    return exercise


def right(problem: Problem, alpha: Array) -> Result:
    return problem.classifier(alpha)[:2]


def from_one_tight_constraint(problem: Problem, alpha: Array) -> Result:
    """Complementary slackness gives b whether it is free or not."""
    w, i = alpha @ problem.pulls, problem.tight(alpha)[-1]
    xi = alpha[i] / (2 * problem.costs[i]) if problem.loss.is_quadratic else 0
    return w, problem.signs[i] * (problem.shortfalls(w, 0)[i] - xi)


def slips(svm: Formulation) -> Iterator[tuple[str, str, Way]]:
    if svm.loss is Loss.TUBE:
        yield "pulls_added", "α and β pull w opposite ways. See your stationarity in w.", unsigned
        yield "sides_swapped", "w has the wrong sign. Which of α and β comes first?", swapped
    else:
        yield "no_labels", "The labels are missing from w. See your stationarity in w.", unsigned
    every_support_vector = voting(lambda problem, alpha: alpha > 1e-6)
    if svm.intercept is not Intercept.FREE:
        hint = "You average b over the support vectors, as if none had slack. What fixes your b?"
        yield "b_by_votes", hint, every_support_vector
    if svm.intercept is Intercept.ABSENT:
        return
    yield "no_intercept", "w is right, but your SVM has an intercept.", times_b(0)
    yield "intercept_sign", "w is right, and b has the wrong sign.", times_b(-1)
    if svm.intercept is Intercept.PENALISED:
        yield "penalty_halved", "b is twice too large. What is the derivative of b²?", times_b(2)
    elif svm.loss.is_quadratic:
        hint = "You take a tight constraint to have no slack. What does stationarity say of ξ?"
        yield "first_slack_left_out", hint, voting(lambda problem, alpha: problem.tight(alpha)[0])
        yield "largest_slack_left_out", hint, voting(lambda problem, alpha: alpha.argmax())
        if svm.own_costs:  # with one cost, the slacks cancel in an average
            yield "slacks_left_out", hint, voting(Problem.tight)
    else:
        hint = (
            "You take every support vector to have no slack. For which does complementary "
            "slackness promise that?"
        )
        yield "every_support_vector", hint, every_support_vector


def unsigned(problem: Problem, alpha: Array) -> Result:
    return alpha @ problem.owners @ problem.X, right(problem, alpha)[1]


def swapped(problem: Problem, alpha: Array) -> Result:
    w, b = right(problem, alpha)
    return -w, b


def times_b(factor: float) -> Way:
    return lambda problem, alpha: (alpha @ problem.pulls, factor * right(problem, alpha)[1])


def voting(voters: Callable[[Problem, Array], Any]) -> Way:
    def way(problem: Problem, alpha: Array) -> Result:
        w = alpha @ problem.pulls
        votes = problem.signs * problem.shortfalls(w, 0)
        return w, float(votes[voters(problem, alpha)].mean())

    return way
