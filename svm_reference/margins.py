"""Hyperplanes, margins, slack and the primal problem."""

import numpy as np

from .arguments import Array, checked

__all__ = ["geometric_margin", "optimal_slack", "primal_objective", "signed_distance"]


@checked
def signed_distance(X: Array, w: Array, b: float) -> Array:
    """(n,): f(x) / ‖w‖."""
    if not w.any():
        raise ValueError("w must not be zero: it would describe no hyperplane")
    return (X @ w + b) / float(np.linalg.norm(w))


@checked
def geometric_margin(X: Array, y: Array, w: Array, b: float) -> float:
    """The least y·distance, which is negative if a point is misclassified."""
    return float(np.min(y * signed_distance(X, w, b)))


@checked
def optimal_slack(X: Array, y: Array, w: Array, b: float) -> Array:
    """(n,): the least ξ with y·f(x) ≥ 1 - ξ and ξ ≥ 0."""
    return np.maximum(0, 1 - y * (X @ w + b))


@checked
def primal_objective(X: Array, y: Array, w: Array, b: float, C: float) -> float:
    """½‖w‖² + C·Σξ at the least slacks."""
    return float(w @ w / 2 + slack_cost(optimal_slack(X, y, w, b), C))


def slack_cost(xi: Array, C: float) -> float:
    """C·Σξ. With C = inf, slack that is only rounding error is free."""
    if np.isinf(C):
        return 0.0 if xi.max() <= 1e-9 else np.inf
    return float(C * xi.sum())
