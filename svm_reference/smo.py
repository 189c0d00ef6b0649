"""Minimise ½aᵀQa - Σa with 0 ≤ a ≤ 1 and y·a = 0, by sequential minimal optimisation (SMO).

The working pair is chosen by second-order gain, as in LIBSVM. A step takes linear time, so this is
much the faster on large problems, unless it stalls.
"""

from collections.abc import Iterator

import numpy as np

from .arguments import Array
from .interior_point import polished


def candidates(Q: Array, y: Array) -> Iterator[Array]:
    """Ever better points of the box, for the caller to test. It gives up after 20n steps."""
    a, diagonal = np.zeros(len(y)), np.diag(Q).copy()
    residual = y.copy()  # y - w·x: the b that would put each point on its margin
    tolerance = 1e-3
    for _ in range(20 * len(y)):
        up, down = np.where(y > 0, 1 - a, a), np.where(y > 0, a, 1 - a)  # how far y·a can move
        i = np.where(up > 0, residual, -np.inf).argmax()
        violation = np.where(down > 0, residual[i] - residual, 0).clip(0)
        if violation.max() < tolerance:
            yield polished(Q, y[None], a, free=(a > 0) & (a < 1), nu=residual[[i]])
            tolerance /= 100
            if tolerance < 1e-10:
                return
            continue
        curvature = (diagonal[i] + diagonal - 2 * y[i] * y * Q[i]).clip(1e-12)
        j = (violation**2 / curvature).argmax()
        step = min(violation[j] / curvature[j], up[i], down[j])
        a[[i, j]] = (a[[i, j]] + step * np.array([y[i], -y[j]])).clip(0, 1)
        residual -= step * y * (y[i] * Q[i] - y[j] * Q[j])
