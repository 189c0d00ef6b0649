from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.authoring import Array, Case, Exercise, Rng
from svm_reference.formulations import Problem

from ..judges.my_kkt import its_own_keys
from ._candidates import infeasible, misleading, not_optimal
from ._formulation import Formulation, family
from ._my_kkt_mistakes import TOL, Report, slips
from ._problems import Optimum, optimum

KEYS = {
    "feasibility": ["primal_feasibility", "dual_feasibility"],
    "optimality": ["stationarity", "complementary_slackness"],
}


@family.exercise
def declare(svm: Formulation) -> Exercise:
    def my_kkt(
        X: Array, y: Array, C: Any, margin: Any, w: Array, b: float, xi: Array, alpha: Array,
        tol: float = TOL,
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
                for note, spoilt in (*spoil(best, 0.02), *misleading(best, 0.02)):
                    yield case_of(spoilt, part, public=public, note=note)
                slightly = list(spoil(best, 1e-4))
                for note, spoilt in (slightly[0], slightly[-1]):
                    yield case_of(spoilt, part, 0.1, public=public, note=f"{note}, within tol")
                if public:
                    note, spoilt = next(spoil(best, 5e-9))
                    yield case_of(spoilt, part, public=True, note=note)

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
        worst = max((clause.max() for clause in errors), default=0) / (tol[0] if tol else TOL)
        if not 0.01 < worst < 100:
            keys.append(key)
    return given.case(*candidate, *tol, part=part, facts={"keys": keys}, **options)


def with_norms(
    problem: Problem, w: Array, b: float, xi: Array, alpha: Array, tol: float = TOL
) -> Report:
    report = {}
    for key, clauses in problem.kkt_errors(w, b, xi, alpha).items():
        report[key] = np.linalg.norm(np.hstack([0, *clauses.values()]).clip(0)) < tol
    return report
