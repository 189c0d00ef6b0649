"""Minimise ½aᵀQa - Σa with 0 ≤ a ≤ 1 and y·a = 0, two entries at a time (SMO).

A step takes linear time, so this is much the faster on large problems, unless it stalls.
"""

from collections.abc import Iterator

import numpy as np

from .arguments import Array
from .interior_point import polished


def candidates(Q: Array, y: Array) -> Iterator[Array]:
    """Ever better points of the box, for the caller to test. It gives up after 20n steps."""
    a, curvature = np.zeros(len(y)), np.diag(Q).copy()
    wish = y.copy()  # the b that would put each point on its margin
    tolerance = 1e-3
    for _ in range(20 * len(y)):
        rise, fall = np.where(y > 0, 1 - a, a), np.where(y > 0, a, 1 - a)  # room to move y·a
        i = np.where(rise > 0, wish, -np.inf).argmax()
        gain = np.where(fall > 0, wish[i] - wish, 0).clip(0)
        if gain.max() < tolerance:
            yield polished(Q, y[None], a, (a > 0) & (a < 1), wish[[i]])
            if (tolerance := tolerance / 100) < 1e-10:
                return
            continue
        bend = (curvature[i] + curvature - 2 * y[i] * y * Q[i]).clip(1e-12)
        j = (gain**2 / bend).argmax()
        step = min(gain[j] / bend[j], rise[i], fall[j])
        a[[i, j]] = (a[[i, j]] + step * np.array([y[i], -y[j]])).clip(0, 1)
        wish -= step * y * (y[i] * Q[i] - y[j] * Q[j])
