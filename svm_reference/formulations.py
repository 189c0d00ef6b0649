"""A family of linear SVMs, each with its dual, the way back to its primal, and its KKT conditions.

Each minimises ½‖w‖² + ΣC·ξ, or ½‖w‖² + ΣC·ξ², and a penalised intercept adds b². A margin
constraint reads sign·f(x) + ξ ≥ target. A point has one, with sign y and target m, or in a tube
two: sign +1 with target y - ε, and sign -1 with target -y - ε. So for a tube `alpha` is (2n,).
"""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from .arguments import Array

Program = tuple[Array, Array, Array, Array, Array, Array]
CLEAR = 1e-6  # of a bound, for a multiplier to count as off it


class Loss(StrEnum):
    HINGE = "hinge"
    SQUARED_HINGE = "squared_hinge"
    TUBE = "tube"  # ε-insensitive, for regression
    SQUARED = "squared"  # its margin constraints are equalities

    @property
    def is_quadratic(self) -> bool:
        """Then ξ is squared, and has no constraint or multiplier of its own."""
        return self in (Loss.SQUARED_HINGE, Loss.SQUARED)


class Intercept(StrEnum):
    FREE = "free"
    PENALISED = "penalised"
    ABSENT = "absent"


@dataclass(frozen=True)
class Problem:
    """One SVM on one data set. X is (n, d); C and margin are each a number or (n,)."""

    loss: Loss
    intercept: Intercept
    X: Array
    y: Array
    C: Array | float
    margin: Array | float

    @property
    def costs(self) -> Array:
        return np.full(len(self.y), self.C, dtype=float)

    @property
    def owners(self) -> Array:
        """(constraints, n): 1 where the constraint is that point's."""
        return np.tile(np.eye(len(self.y)), (2 if self.loss is Loss.TUBE else 1, 1))

    @property
    def signs(self) -> Array:
        return np.repeat([1.0, -1.0], len(self.y)) if self.loss is Loss.TUBE else self.y

    @property
    def targets(self) -> Array:
        if self.loss is Loss.TUBE:
            return np.append(self.y - self.margin, -self.y - self.margin)
        return np.full(len(self.y), self.margin, dtype=float)

    @property
    def pulls(self) -> Array:
        """(constraints, d): what one unit of each multiplier adds to w."""
        return self.signs[:, None] * (self.owners @ self.X)

    def shortfalls(self, w: Array, b: float) -> Array:
        """The slack that would make each margin constraint tight."""
        return self.targets - self.pulls @ w - self.signs * b

    def best_slack(self, w: Array, b: float) -> Array:
        worst: Array = self.shortfalls(w, b).reshape(-1, len(self.y)).max(axis=0)
        return worst if self.loss is Loss.SQUARED else worst.clip(0)

    def primal_value(self, w: Array, b: float) -> float:
        """With the best slacks for this classifier."""
        xi = self.best_slack(w, b)
        paid = self.costs @ (xi**2 if self.loss.is_quadratic else xi)
        penalty = b**2 if self.intercept is Intercept.PENALISED else 0
        return float(w @ w / 2 + penalty + paid)

    def dual_value(self, alpha: Array) -> float:
        P, q, *_ = self.dual_qp()
        return float(-(alpha @ P @ alpha / 2 + q @ alpha))

    def dual_qp(self) -> Program:
        """(P, q, G, h, A, b): the dual as min ½αᵀPα + qᵀα with Gα ≤ h and Aα = b."""
        count = len(self.signs)
        P = self.pulls @ self.pulls.T
        if self.intercept is Intercept.PENALISED:
            P += np.outer(self.signs, self.signs) / 2
        G, h = -np.eye(count), np.zeros(count)
        if self.loss.is_quadratic:
            P += np.diag(1 / (2 * self.costs))
        else:
            G, h = np.vstack([G, self.owners.T]), np.append(h, self.costs)
        if self.loss is Loss.SQUARED:
            G, h = G[:0], h[:0]
        A = self.signs[None] if self.intercept is Intercept.FREE else np.empty((0, count))
        return P, -self.targets, G, h, A, np.zeros(len(A))

    def tight(self, alpha: Array) -> NDArray[np.intp]:
        """The constraints that complementary slackness makes tight, with a slack that is known."""
        if self.loss is Loss.SQUARED:
            return np.arange(len(alpha))
        if self.loss is Loss.SQUARED_HINGE:
            return np.flatnonzero(alpha > CLEAR)
        mu = self.owners @ (self.costs - alpha @ self.owners)
        return np.flatnonzero((alpha > CLEAR) & (mu > CLEAR))

    def classifier(self, alpha: Array) -> tuple[Array, float, Array]:
        """(w, b, ξ) from optimal multipliers. A free intercept needs a tight constraint."""
        w, b = alpha @ self.pulls, 0.0
        if self.intercept is Intercept.PENALISED:
            b = float(alpha @ self.signs / 2)
        elif self.intercept is Intercept.FREE:
            if not len(tight := self.tight(alpha)):
                raise ValueError("alpha must have an entry clear of its bounds, to fix b")
            xi = alpha / (2 * self.costs) if self.loss.is_quadratic else 0
            b = float(np.mean((self.signs * (self.shortfalls(w, 0) - xi))[tight]))
        return w, b, self.best_slack(w, b)

    def kkt_errors(
        self, w: Array, b: float, xi: Array, alpha: Array
    ) -> dict[str, dict[str, Array]]:
        """For each KKT condition, by how much each of its clauses is broken, entry by entry."""
        room = self.owners @ xi - self.shortfalls(w, b)
        primal, dual, slackness = {"margin": -room}, {"sign": -alpha}, {"margin": abs(alpha * room)}
        stationarity = {"w": abs(w - alpha @ self.pulls)}
        if self.intercept is not Intercept.ABSENT:
            slope = 2 * b if self.intercept is Intercept.PENALISED else 0
            stationarity["b"] = abs(np.atleast_1d(slope - alpha @ self.signs))
        if self.loss.is_quadratic:
            stationarity["slack"] = abs(2 * self.costs * xi - alpha)
        else:
            mu = self.costs - alpha @ self.owners
            primal["slack"], dual["cap"], slackness["slack"] = -xi, -mu, abs(mu * xi)
        if self.loss is Loss.SQUARED:
            primal, dual, slackness = {"margin": abs(room)}, {}, {}
        return {
            "primal_feasibility": primal,
            "dual_feasibility": dual,
            "stationarity": stationarity,
            "complementary_slackness": slackness,
        }

    def check_kkt(
        self, w: Array, b: float, xi: Array, alpha: Array, tol: float = 1e-6
    ) -> dict[str, bool]:
        return {
            condition: all(errors.max() <= tol for errors in clauses.values())
            for condition, clauses in self.kkt_errors(w, b, xi, alpha).items()
        }
