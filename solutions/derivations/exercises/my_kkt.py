from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.authoring import Array, Case, Exercise, Rng
from svm_reference.formulations import Problem

from ..judges.my_kkt import its_own_keys
from ._candidates import infeasible, not_optimal
from ._formulation import Formulation, Intercept, Loss, family
from ._problems import Optimum, optimum

Report = dict[str, Any]
KEYS = {
    "feasibility": ["primal_feasibility", "dual_feasibility"],
    "optimality": ["stationarity", "complementary_slackness"],
}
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


@family.exercise
def declare(svm: Formulation) -> Exercise:
    def my_kkt(
        X: Array, y: Array, C: Any, margin: Any, w: Array, b: float, xi: Array, alpha: Array,
        tol: float = 1e-6,
    ) -> Report:  # fmt: skip
        return svm.problem(X, y, C, margin).check_kkt(w, b, xi, alpha, tol)

    exercise = Exercise(my_kkt, points=dict.fromkeys(KEYS, 2))
    exercise.judge(its_own_keys)

    @exercise.cases
    def cases(rng: Rng) -> Iterator[Case]:
        for n, d, public in ((5, 2, True), (7, 3, False)):
            best = optimum(svm, rng, n, d)
            while not has_slack_on_each_side(best):
                best = optimum(svm, rng, n, d)
            nothing = Optimum(best.problem, 0 * best.alpha, 0 * best.w, 0.0, 0 * best.xi)
            for part, spoil in zip(KEYS, (infeasible, not_optimal), strict=True):
                yield case_of(best, part, public=public, note="an optimum")
                yield case_of(nothing, part, public=public, note="every unknown is 0")
                for note, spoilt in spoil(best, 0.02):
                    yield case_of(spoilt, part, public=public, note=note)
                slightly = list(spoil(best, 1e-4))
                for note, spoilt in (slightly[0], slightly[-1]):
                    yield case_of(spoilt, part, 0.1, public=public, note=f"{note}, within tol")

    exercise.right(svm.answer("with_norms", with_norms))

    @exercise.mistake("You reject errors that a generous `tol` allows. Does each clause use it?")
    def fixed_tolerance(*args: Any) -> Report:
        return my_kkt(*args[:8])

    for name, hint, wrong in slips(svm):
        exercise.mistake(hint)(svm.answer(name, wrong))
    return exercise


def has_slack_on_each_side(best: Optimum) -> bool:
    slacks = (best.problem.owners @ best.xi) * (best.alpha > 0)
    return all(slacks[best.problem.signs == sign].max() > 0.05 for sign in (1, -1))


def case_of(given: Optimum, part: str, *tol: float, **options: Any) -> Case:
    """A key is left out where two fair readings of it could differ."""
    candidate = given.w, given.b, given.xi, given.alpha
    keys = []
    for key in KEYS[part]:
        errors = given.problem.kkt_errors(*candidate)[key].values()
        worst = max((clause.max() for clause in errors), default=0) / (tol[0] if tol else 1e-6)
        if not 0.01 < worst < 100:
            keys.append(key)
    # Some will multiply an equality by its multiplier too, which is harmless.
    if given.problem.loss is Loss.SQUARED and abs(given.room).max() > 1e-8:
        keys = [key for key in keys if key != "complementary_slackness"]
    return given.case(*candidate, *tol, part=part, facts={"keys": keys}, **options)


def with_norms(
    problem: Problem, w: Array, b: float, xi: Array, alpha: Array, *tol: float
) -> Report:
    report = {}
    for key, clauses in problem.kkt_errors(w, b, xi, alpha).items():
        report[key] = np.linalg.norm(np.hstack([0, *clauses.values()]).clip(0)) < (*tol, 1e-6)[0]
    return report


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


def without(key: str, clause: str) -> Callable[..., Report]:
    def check(problem: Problem, w: Array, b: float, xi: Array, alpha: Array, *tol: float) -> Report:
        clauses = problem.kkt_errors(w, b, xi, alpha)[key]
        others = [errors.max() for name, errors in clauses.items() if name != clause]
        holds = max(others, default=0) <= (*tol, 1e-6)[0]
        return problem.check_kkt(w, b, xi, alpha, *tol) | {key: holds}

    return check


def as_if(**changes: Any) -> Callable[..., Report]:
    return lambda problem, *candidate: replace(problem, **changes).check_kkt(*candidate)
