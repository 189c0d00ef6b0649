"""The KKT conditions clause by clause, for check_kkt's right answers and mistakes to vary."""

from typing import Any

import numpy as np

from autograder.authoring import Array

Report = dict[str, Any]


def errors(X: Array, y: Array, C: float, w: Array, b: float, xi: Array, alpha: Array) -> Report:
    """By how much each clause fails, entry by entry."""
    spare = y * (X @ w + b) - 1 + xi
    return {
        "primal_feasibility": {"margin": -spare, "xi": -xi},
        "dual_feasibility": {"lower": -alpha, "upper": alpha - C},
        "stationarity": {"w": abs(w - (alpha * y) @ X), "balance": abs(alpha @ y)},
        "complementary_slackness": {"alpha": abs(alpha * spare), "mu": abs((C - alpha) * xi)},
    }


def report(args: tuple[Any, ...], tol: float = 1e-6, **changes: Any) -> Report:
    """The right answer, but with these clauses' errors changed. `args` may end with a tol."""
    tol = args[7] if args[7:] else tol
    return {
        key: all(np.max(changes.get(name, error)) <= tol for name, error in clauses.items())
        for key, clauses in errors(*args[:7]).items()
    }
