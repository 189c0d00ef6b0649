"""Hyperplanes, margins, slack and the primal problem."""

import numpy as np
from numpy.typing import ArrayLike

from .arguments import Array, checked, floats, require_both_classes

__all__ = [
    "canonical_form",
    "geometric_margin",
    "hinge_subgradient",
    "margin_losses",
    "optimal_slack",
    "pegasos",
    "primal_objective",
    "primal_qp",
    "signed_distance",
]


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
def canonical_form(X: Array, y: Array, w: Array, b: float) -> tuple[Array, float]:
    """(w, b): the same separating plane, scaled so that the least y·f is 1."""
    least = float(np.min(y * (X @ w + b)))
    if least <= 0:
        raise ValueError(f"w and b must give every point y·f > 0, but the least is {least + 0:g}")
    return w / least, b / least


@checked
def primal_qp(X: Array, y: Array) -> tuple[Array, Array, Array, Array]:
    """(Q, p, A, c): the hard margin as min ½uᵀQu + pᵀu with Au ≥ c, where u = (b, w)."""
    require_both_classes(y)
    n, d = X.shape
    Q = np.diag(np.append(0.0, np.ones(d)))
    A = y[:, None] * np.column_stack([np.ones(n), X])
    return Q, np.zeros(d + 1), A, np.ones(n)


@checked
def optimal_slack(X: Array, y: Array, w: Array, b: float) -> Array:
    """(n,): the least ξ with y·f(x) ≥ 1 - ξ and ξ ≥ 0."""
    return np.maximum(0, 1 - y * (X @ w + b))


@checked
def primal_objective(X: Array, y: Array, w: Array, b: float, C: float) -> float:
    """½‖w‖² + C·Σξ at the least slacks."""
    return float(w @ w / 2 + slack_cost(optimal_slack(X, y, w, b), C))


def margin_losses(m: Array) -> dict[str, Array]:
    """Four losses of the margins m = y·f, each shaped as m. A margin of 0 counts as an error."""
    m = floats("m", m)
    return {
        "hinge": np.maximum(0, 1 - m),
        "logistic": np.logaddexp(0, -m) / np.log(2),
        "squared": (1 - m) ** 2,
        "zero_one": (m <= 0).astype(float),
    }


@checked
def hinge_subgradient(X: Array, y: Array, w: Array, b: float, C: float) -> tuple[Array, float]:
    """(grad_w, grad_b) of primal_objective: the subgradient that leaves out points with y·f = 1."""
    if np.isinf(C):
        raise ValueError("C must be finite: the hard margin has constraints, not a hinge")
    pull = C * y * (y * (X @ w + b) < 1)
    return w - pull @ X, float(-pull.sum())


@checked
def pegasos(X: Array, y: Array, lam: float, order: ArrayLike) -> Array:
    """(d,): w for (lam/2)‖w‖² + mean hinge, after one step for each row number in `order`.

    It starts at 0 and steps by 1/(lam·t) from t = 1, with no bias and no projection.
    """
    w = np.zeros(X.shape[1])
    for t, i in enumerate(_row_numbers(order, len(X)), 1):
        short = y[i] * (X[i] @ w) < 1
        w = w - (lam * w - short * y[i] * X[i]) / (lam * t)
    return w


def slack_cost(xi: Array, C: float) -> float:
    """C·Σξ. With C = inf, slack that is only rounding error is free."""
    if np.isinf(C):
        return 0.0 if xi.max() <= 1e-9 else np.inf
    return float(C * xi.sum())


def _row_numbers(order: ArrayLike, n: int) -> list[int]:
    rows = floats("order", order)
    if rows.ndim != 1:
        raise ValueError(f"order must be a flat list of row numbers, got shape {rows.shape}")
    if (bad := rows[(rows % 1 != 0) | (rows < 0) | (rows >= n)]).size:
        raise ValueError(f"order must hold whole numbers from 0 to {n - 1}, got {bad[0]:g}")
    return [int(row) for row in rows]
