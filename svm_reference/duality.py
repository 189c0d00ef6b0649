"""The dual problem, the way back to the primal, and the conditions that tie the two."""

import numpy as np

from .arguments import Array, checked, require_both_classes
from .margins import slack_cost

__all__ = [
    "bias_interval",
    "check_kkt",
    "dual_objective",
    "dual_qp",
    "duality_gap",
    "lagrangian",
    "recover_bias",
    "recover_weights",
]


@checked
def lagrangian(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    """½‖w‖² + Σα(1 - y·f)."""
    return float(w @ w / 2 + alpha @ (1 - y * (X @ w + b)))


@checked
def dual_objective(alpha: Array, K: Array, y: Array) -> float:
    """Σα - ½αᵀQα, with Q = K * outer(y, y)."""
    return float(alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2)


@checked
def dual_qp(K: Array, y: Array, C: float) -> tuple[Array, Array, Array, Array, Array, Array]:
    """(P, q, G, h, A, b): the dual as min ½αᵀPα + qᵀα with Gα ≤ h and Aα = b."""
    require_both_classes(y)
    n = len(y)
    G = np.vstack([-np.eye(n), np.eye(n)])
    h = np.concatenate([np.zeros(n), np.full(n, C)])
    binding = np.isfinite(h)
    return K * np.outer(y, y), -np.ones(n), G[binding], h[binding], y[None].copy(), np.zeros(1)


@checked
def recover_weights(alpha: Array, X: Array, y: Array) -> Array:
    """(d,): w = Σ α y x."""
    return (alpha * y) @ X


@checked
def bias_interval(alpha: Array, K: Array, y: Array) -> tuple[float, float]:
    """The least and greatest b that minimise the primal, for the w that alpha describes.

    Each point's hinge has its kink at b = y - w·x. The total slope starts at -n₊ and rises by
    one at every kink, so it is zero between the n₊-th kink and the next.
    """
    require_both_classes(y)
    kinks = np.sort(y - K @ (alpha * y))
    positives = int((y > 0).sum())
    return float(kinks[positives - 1]), float(kinks[positives])


@checked
def recover_bias(alpha: Array, K: Array, y: Array, C: float) -> float:
    """The middle of the optimal interval of b, which needs no free support vector."""
    return sum(bias_interval(alpha, K, y)) / 2


@checked
def check_kkt(
    X: Array, y: Array, C: float, w: Array, b: float, xi: Array, alpha: Array, tol: float = 1e-6
) -> dict[str, bool]:
    """Which of the four KKT conditions hold, each entry to within the absolute `tol`."""

    def nonnegative(*values: Array) -> bool:
        return all((v >= -tol).all() for v in values)

    def zero(*values: Array) -> bool:
        return all((abs(v) <= tol).all() for v in values)

    surplus = y * (X @ w + b) - 1 + xi
    slack_term = xi if np.isinf(C) else (C - alpha) * xi  # the hard margin allows no slack
    return {
        "primal_feasibility": nonnegative(surplus, xi),
        "dual_feasibility": nonnegative(alpha, C - alpha),
        "stationarity": zero(w - recover_weights(alpha, X, y), np.asarray(alpha @ y)),
        "complementary_slackness": zero(alpha * surplus, slack_term),
    }


@checked
def duality_gap(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    """The primal value at alpha's w, this b and the least slacks, minus the dual value."""
    scores = K @ (alpha * y)
    xi = np.maximum(0, 1 - y * (scores + b))
    primal = (alpha * y) @ scores / 2 + slack_cost(xi, C)
    return float(primal - dual_objective(alpha, K, y))
