"""Solve the dual. An answer is returned only when its duality gap proves it optimal."""

from itertools import chain

import numpy as np

from . import interior_point, smo
from .arguments import Array, checked, require_both_classes
from .duality import dual_objective, duality_gap, recover_bias

__all__ = ["ConvergenceError", "NotSeparableError", "solve_dual", "solve_dual_without_intercept"]

LARGE = 250  # points; from here on, cubic steps cost more than many linear ones
GAP = 1e-11
EPS = float(np.finfo(float).eps)


class NotSeparableError(ValueError):
    """The hard margin was asked for, and no hyperplane separates the classes."""


class ConvergenceError(ArithmeticError):
    """The solver could not prove any answer optimal."""


@checked
def solve_dual(K: Array, y: Array, C: float) -> Array:
    """(n,): an alpha that maximises Σα - ½αᵀQα with 0 ≤ α ≤ C and y·α = 0.

    C = inf is the hard margin. The relative duality gap is at most 1e-11, or, where C·K is so
    large that rounding hides such a gap, at most that rounding and never above 1e-5.
    """
    require_both_classes(y)
    _require_gram(K)
    return _hard_margin(K, y) if np.isinf(C) else _soft_margin(K, y, C, intercept=True)


@checked
def solve_dual_without_intercept(K: Array, y: Array, C: float) -> Array:
    """(n,): as solve_dual for a finite C, but with b fixed at 0 and so with no equality."""
    if np.isinf(C):
        raise ValueError("C must be finite when there is no intercept")
    _require_gram(K)
    return _soft_margin(K, y, C, intercept=False)


def _require_gram(K: Array) -> None:
    tolerance = 1e-9 * len(K) * (abs(K).max() or 1)
    if abs(K - K.T).max() > tolerance:
        raise ValueError("K must be symmetric")
    try:
        np.linalg.cholesky(K + tolerance * np.eye(len(K)))
    except np.linalg.LinAlgError:
        raise ValueError("K must be positive semidefinite") from None


def _soft_margin(K: Array, y: Array, C: float, intercept: bool) -> Array:
    A = y[None] if intercept else np.empty((0, len(y)))
    best, least = None, np.inf
    Q = C * K * np.outer(y, y)
    quick = smo.candidates(Q, y) if intercept and len(y) >= LARGE else ()
    for fraction in chain(quick, interior_point.candidates(Q, A)):
        alpha = C * fraction
        value = dual_objective(alpha, K, y)
        if value <= 0 or (abs(A @ alpha) > 1e-13 * alpha.sum()).any():
            continue
        b = recover_bias(alpha, K, y, C) if intercept else 0.0
        gap = abs(duality_gap(alpha, b, K, y, C)) / value
        if gap <= GAP:
            return alpha
        rounding = 4 * EPS * C * (abs(K) @ alpha).sum() / value
        if gap <= min(rounding, 1e-5, least):
            best, least = alpha, gap
    if best is None:
        raise ConvergenceError(
            f"no alpha could be proved optimal with C = {C:g} and K as large as "
            f"{abs(K).max():g}: scale the features or lower C"
        )
    return best


def _hard_margin(K: Array, y: Array) -> Array:
    """Raise C until it no longer binds, or until alpha shows that the classes' hulls meet."""
    spread = float(np.diag(K).mean() - K.mean())  # mean squared distance from the centroid
    if spread > 4 * EPS * abs(K).max():
        for C in 10.0 ** np.arange(1, 14) / spread:
            alpha = _soft_margin(K, y, C, intercept=True)
            if alpha.max() < 0.99 * C:
                return alpha
            # 2w / Σα joins a point of one class's convex hull to a point of the other's.
            if 4 * (alpha * y) @ K @ (alpha * y) / alpha.sum() ** 2 <= 1e-12 * spread:
                break
    raise NotSeparableError(
        "C = inf needs separable data, but the classes cannot be separated by more than a "
        "millionth of their spread: use a finite C"
    )
