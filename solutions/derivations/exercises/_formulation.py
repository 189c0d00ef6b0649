"""The SVMs that a student may be dealt."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any

from autograder.authoring import Array, Family
from svm_reference.formulations import Intercept as Intercept
from svm_reference.formulations import Loss as Loss
from svm_reference.formulations import Problem


@dataclass(frozen=True)
class Formulation:
    loss: Loss
    intercept: Intercept
    own_costs: bool  # each point has its C_i, in place of one C
    own_margins: bool  # each has its m_i, or in a tube its eps_i

    @property
    def name(self) -> str:
        cost, margin = "Ci" if self.own_costs else "C", "mi" if self.own_margins else "m"
        return f"{self.loss}-{self.intercept}-{cost}-{margin}"

    @property
    def is_in_the_lectures(self) -> bool:
        """With one cost and one margin, most are a worked example here or in any textbook."""
        is_plain = self.loss is Loss.HINGE and self.intercept is Intercept.FREE
        return not self.own_costs and (is_plain or not self.own_margins)

    @property
    def steps(self) -> int:
        """A count of the things to get right, by which the draws are kept about equally hard."""
        for_loss = {Loss.SQUARED: 1, Loss.HINGE: 2, Loss.SQUARED_HINGE: 2, Loss.TUBE: 3}
        has_intercept = self.intercept is not Intercept.ABSENT
        return for_loss[self.loss] + sum([has_intercept, self.own_costs, self.own_margins])

    def problem(self, X: Array, y: Array, C: Array | float, margin: Array | float) -> Problem:
        return Problem(self.loss, self.intercept, X, y, C, margin)

    def answer(self, name: str, way: Callable[..., Any]) -> Callable[..., Any]:
        """A function of a Problem, as a student's function of that problem's data."""

        def call(X: Array, y: Array, C: Any, margin: Any, *others: Any) -> Any:
            return way(self.problem(X, y, C, margin), *others)

        call.__name__ = name
        return call


EVERY = [
    Formulation(loss, intercept, own_costs, own_margins)
    for loss, intercept in product(Loss, Intercept)
    for own_costs, own_margins in product((False, True), repeat=2)
]
family = Family(
    {svm.name: svm for svm in EVERY if not svm.is_in_the_lectures and 3 <= svm.steps <= 5}
)
