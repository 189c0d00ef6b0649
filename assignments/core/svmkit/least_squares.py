"""Least squares with no negative unknown, by Lawson and Hanson's active set.

SciPy's `nnls` cycles or errs on dependent columns in versions that students have (1.13 and 1.15),
and a mark must not depend on that.
"""

import numpy as np
from numpy.typing import NDArray

from .plain import Array

NO_GAIN = 1e-14
MOST_TRIES = 20  # for each column


def non_negative_fit(M: Array, target: Array, start: Array) -> Array:
    """The x ≥ 0 that minimises ‖Mx - target‖, from any such `start`. M's columns have length 1."""
    x = _descended(M, target, start, start > 0)
    useless = np.zeros(len(x), bool)  # columns whose gain turned out to be rounding error
    for _ in range(MOST_TRIES * len(x)):
        gains = np.where((x > 0) | useless, 0, M.T @ (target - M @ x))
        best = gains.argmax()
        if gains[best] <= NO_GAIN:
            break
        free = x > 0
        free[best] = True
        better = _descended(M, target, x, free)
        if better[best] > 0:
            x, useless[:] = better, False
        else:
            useless[best] = True
    return x


def _descended(M: Array, target: Array, x: Array, free: NDArray[np.bool_]) -> Array:
    """Go towards the best fit by the free columns, and drop each that reaches 0 on the way."""
    while True:
        fit = np.zeros(len(x))
        fit[free] = np.linalg.lstsq(M[:, free], target, rcond=None)[0]
        blocked = np.flatnonzero(fit < 0)
        if not len(blocked):
            return fit
        shares = x[blocked] / (x[blocked] - fit[blocked])
        x = (x + shares.min() * (fit - x)).clip(0)
        free[blocked[shares.argmin()]] = False
