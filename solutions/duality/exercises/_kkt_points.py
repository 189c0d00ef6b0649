"""Candidates for the KKT conditions, built backwards so that just the chosen clauses fail."""

from typing import Any

import numpy as np

from autograder.authoring import Rng

from ._problems import LINE_ALPHA, LINE_X, LINE_Y, penalty

CLAUSES = {
    "primal_feasibility": ("y·f < 1 - ξ", "ξ < 0"),
    "dual_feasibility": ("α < 0", "α > C"),
    "stationarity": ("w > Σαyx", "w < Σαyx", "Σαy < 0", "Σαy > 0"),
    "complementary_slackness": (
        "α(y·f - 1 + ξ) > 0",
        "α(y·f - 1 + ξ) < 0",
        "(C - α)ξ > 0",
        "(C - α)ξ < 0",
    ),
}
TURNED = "w turned away from Σαyx"  # with the same length, and the same sum of entries
# Two optima, each as X, y, C, w, b, xi and alpha.
LINE = LINE_X, LINE_Y, 0.5, np.array([0.5]), -1.5, np.array([0, 1.5, 1, 0, 0]), LINE_ALPHA
PAIR = LINE_X[[0, 2]], np.array([-1.0, 1]), 2.0, np.array([1.0]), -2.0, np.zeros(2), np.full(2, 0.5)
NEARLY_CAPPED = *PAIR[:2], 0.4, np.array([0.6]), -1.2, np.full(2, 0.4), np.full(2, 0.3)


def candidate(rng: Rng, errors: dict[str, float]) -> list[Any]:
    """X, y, C, w, b, xi and alpha: an optimum, but for the given error in each clause."""
    C, d = penalty(rng), int(rng.integers(2, 4))
    b, free = round(rng.choice([-1, 1]) * rng.uniform(0.4, 1), 2), C * rng.uniform(0.4, 0.6)
    inside, astray = rng.uniform(0.4, 0.8), rng.uniform(-0.3, -0.1)
    imbalance = errors.get("Σαy > 0", 0) - errors.get("Σαy < 0", 0)
    # A row is a point's y, y·f, alpha and xi. Faulty points come in pairs, to keep Σαy as it is.
    rows: list[tuple[float, ...]] = [
        (1, inside, C, 1 - inside),
        (-1, astray, C, 1 - astray),
        (-1, 1, free, 0),
    ]
    for clause, error in errors.items():
        if fault := _faulty_point(clause, error, C, free):
            rows += [(1, *fault), (-1, *fault)]
    # Sound points go first and last, so that checking only an end of the list finds nothing.
    far = (rng.choice([-1, 1]), rng.uniform(1.5, 3), 0, 0)
    y, margins, alpha, xi = np.array([far, *rng.permutation(rows), (1, 1, free + imbalance, 0)]).T

    residual = np.eye(d)[rng.integers(d)] * (errors.get("w > Σαyx", 0) - errors.get("w < Σαyx", 0))
    along = rng.normal(size=d)
    if TURNED in errors:
        residual[:2] += errors[TURNED], -errors[TURNED]
        along[1] = along[0]
    along /= np.linalg.norm(along)
    # The length of w follows from w·(w - residual) = Σαy(f - b).
    half = along @ residual / 2
    length = half + np.sqrt(half**2 + alpha @ margins - b * imbalance)
    X = rng.normal(size=(len(y), d))
    X += np.outer((y * margins - b) / length - X @ along, along)
    # What is still missing from Σαyx is at right angles to w, so adding it changes no margin.
    X[-1] += (length * along - residual - (alpha * y) @ X) / alpha[-1]
    return [X, y, C, length * along, b, xi, alpha]


def _faulty_point(clause: str, error: float, C: float, free: float) -> tuple[float, ...] | None:
    return {
        "y·f < 1 - ξ": (1 - error, 0, 0),
        "ξ < 0": (1 + error, C, -error),
        "α < 0": (1, -error, 0),
        "α > C": (1, C + error, 0),
        "α(y·f - 1 + ξ) > 0": (0.8, C, 0.2 + error / C),
        "α(y·f - 1 + ξ) < 0": (1 - error / free, free, 0),  # which is infeasible too
        "(C - α)ξ > 0": (1 - error / (C - free), free, error / (C - free)),
        "(C - α)ξ < 0": (1 + error / (C - free), free, -error / (C - free)),  # infeasible too
    }.get(clause)
