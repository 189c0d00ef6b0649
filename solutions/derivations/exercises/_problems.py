"""Small problems with their optimum, on which mistakes show."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.authoring import READY_MADE_SVMS, Array, Case, QuadraticProgram, Rng
from svm_reference.formulations import Problem

from ._formulation import Formulation, Intercept, Loss

# An answer that solves the primal for itself has not used the dual.
SOLVERS = [*READY_MADE_SVMS, "LinearSVR", "SVR", "cvxpy", "solvers", "minimize"]
COSTS = (0.2, 0.3, 0.4, 0.7, 0.8, 1.3, 1.5)  # neither C nor 2C is 1
MARGINS, WIDTHS = (0.6, 0.8, 1.2, 1.5, 1.8), (0.2, 0.3, 0.4, 0.6)
CLEAR = 0.03


@dataclass(frozen=True)
class Optimum:
    problem: Problem
    alpha: Array
    w: Array
    b: float
    xi: Array

    @classmethod
    def of(cls, problem: Problem) -> "Optimum":
        """Raises ValueError if the multipliers do not fix b."""
        alpha = QuadraticProgram(*problem.dual_qp()).solve().u.round(12) + 0
        alpha[abs(alpha) < 1e-9] = 0
        w, b, xi = problem.classifier(alpha)
        xi[abs(xi) < 1e-9] = 0
        return cls(problem, alpha, w, b, xi)

    @property
    def value(self) -> float:
        return self.problem.primal_value(self.w, self.b)

    @property
    def mu(self) -> Array:
        """For each margin constraint, how far its point is from its cap."""
        owners = self.problem.owners
        return owners @ (self.problem.costs - self.alpha @ owners)

    @property
    def room(self) -> Array:
        return self.problem.owners @ self.xi - self.problem.shortfalls(self.w, self.b)

    def case(self, *args: Any, facts: dict[str, Any] | None = None, **options: Any) -> Case:
        """The laws and pictures learn from the first case which SVM it is."""
        problem = self.problem
        kind = {"loss": problem.loss.value, "intercept": problem.intercept.value}
        data = problem.X, problem.y, problem.C, problem.margin
        return Case(*data, *args, facts=kind | (facts or {}), **options)


def random_problem(svm: Formulation, rng: Rng, n: int, d: int) -> Problem:
    X = rng.normal(0.3, 1.6 / np.sqrt(d), (n, d)).round(1)
    signal = X @ rng.normal(size=d) + rng.normal(0.5, 1.2, n)
    y = signal.round(1) if svm.loss is Loss.TUBE else np.where(signal > 0, 1.0, -1.0)
    margins = WIDTHS if svm.loss is Loss.TUBE else MARGINS
    C = rng.choice(COSTS, n) if svm.own_costs else float(rng.choice(COSTS))
    margin = rng.choice(margins, n) if svm.own_margins else float(rng.choice(margins))
    return svm.problem(X + 0, y + 0, C, margin)


def optimum(svm: Formulation, rng: Rng, n: int, d: int) -> Optimum:
    while True:
        try:
            found = Optimum.of(random_problem(svm, rng, n, d))
        except ValueError:
            continue
        if _tells_intercepts_apart(found) and _has_each_kind_of_point(found):
            return found


def _tells_intercepts_apart(best: Optimum) -> bool:
    problem = best.problem
    has_both_signs = best.alpha[problem.signs > 0].any() and best.alpha[problem.signs < 0].any()
    effect = best.alpha @ problem.signs if problem.intercept is Intercept.ABSENT else best.b
    return bool(has_both_signs and abs(float(effect)) > 0.15 and abs(best.w).max() > 0.2)


def _has_each_kind_of_point(best: Optimum) -> bool:
    """And none that is nearly of another kind."""
    problem, alpha, mu = best.problem, best.alpha, best.mu
    if problem.loss is Loss.SQUARED:
        return bool(alpha.min() < -CLEAR and mu.min() < -CLEAR)
    if np.maximum(alpha, best.room).min() < CLEAR or (alpha @ problem.owners).min() > 0:
        return False
    if problem.loss is Loss.SQUARED_HINGE:
        return bool(mu.min() < -CLEAR)
    is_clear = np.maximum(mu, problem.owners @ best.xi).min() > CLEAR
    return bool(is_clear and best.xi.max() > 0.2 and len(problem.tight(alpha)))
