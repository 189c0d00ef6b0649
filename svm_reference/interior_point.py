"""Minimise ½aᵀQa - Σa with 0 ≤ a ≤ 1 and Aa = 0, by Mehrotra's predictor-corrector method."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .arguments import Array


def candidates(Q: Array, A: Array) -> Iterator[Array]:
    """Ever better points of the box, for the caller to test. Polished ones have exact bounds."""
    n = len(Q)
    # Row 0 is for the bound a ≥ 0, and row 1 for a ≤ 1.
    slack = np.full((2, n), 0.5)
    multiplier = np.full((2, n), 1 + abs(Q @ slack[0]).mean())
    nu = np.zeros(len(A))
    unpolished = []
    for _ in range(100):
        gap = (slack * multiplier).sum() / slack[0].sum()
        if gap < 1e-6:
            at_zero, at_one = slack < multiplier * slack[0].max()  # a guess at which bounds hold
            free = ~(at_zero | at_one)
            yield polished(Q, A, np.where(free, slack[0], slack[0].round() * at_one), free, nu)
            unpolished.append(slack[0].clip(0, 1))
        if gap < 1e-19:
            break
        try:
            slack, multiplier, nu = _step(Q, A, slack, multiplier, nu)
        except np.linalg.LinAlgError:
            break
    yield from reversed(unpolished)


def _step(
    Q: Array, A: Array, slack: Array, multiplier: Array, nu: Array
) -> tuple[Array, Array, Array]:
    n, sign = len(Q), np.array([[1.0], [-1.0]])
    system = _bordered(Q, A)
    # The ridge keeps a singular Q solvable. Residuals are exact, so it does not move the optimum.
    system[range(n), range(n)] += (multiplier / slack).sum(axis=0) + 1e-15 * np.diag(Q)
    gradient = Q @ slack[0] - 1 + nu @ A

    def newton(target: Array) -> tuple[Array, Array, Array, float]:
        """The direction towards slack * multiplier = target, and the step length."""
        right_side = (sign * target / slack).sum(axis=0) - gradient
        direction = np.linalg.solve(system, np.concatenate([right_side, -A @ slack[0]]))
        d_slack = sign * direction[:n]
        d_multiplier = (target - multiplier * d_slack) / slack - multiplier
        shrink = max((-d_slack / slack).max(), (-d_multiplier / multiplier).max())
        return d_slack, d_multiplier, direction[n:], 0.99 / max(0.99, shrink)

    d_slack, d_multiplier, _, length = newton(np.zeros_like(slack))
    mu = (slack * multiplier).mean()
    mu_affine = ((slack + length * d_slack) * (multiplier + length * d_multiplier)).mean()
    target = mu * (mu_affine / mu) ** 3 - length * d_slack * d_multiplier
    d_slack, d_multiplier, d_nu, length = newton(target)
    return slack + length * d_slack, multiplier + length * d_multiplier, nu + length * d_nu


def polished(Q: Array, A: Array, a: Array, free: NDArray[np.bool_], nu: Array) -> Array:
    """Solve the stationarity equations for the free entries, leaving the others at their bounds."""
    a = a.copy()
    scale = abs(Q).max() or 1.0
    residual = np.concatenate([(1 - Q @ a - nu @ A)[free] / scale, -A @ a])
    direction = np.linalg.lstsq(_bordered(Q[np.ix_(free, free)] / scale, A[:, free]), residual)[0]
    a[free] += direction[: free.sum()]
    a[a < 1e-14 * a.max()] = 0
    a[a > 1 - 1e-14] = 1
    return a


def _bordered(Q: Array, A: Array) -> Array:
    return np.block([[Q, A.T], [A, np.zeros((len(A), len(A)))]])
