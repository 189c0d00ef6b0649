"""Minimise ½aᵀQa - Σa with 0 ≤ a ≤ 1 and Aa = 0, by Mehrotra's predictor-corrector method."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .arguments import Array


def candidates(Q: Array, A: Array) -> Iterator[Array]:
    """Ever better points of the box, for the caller to test. Polished ones have exact bounds."""
    n = len(Q)
    # Row 0 is for the bound a ≥ 0, and row 1 for a ≤ 1.
    room = np.full((2, n), 0.5)
    price = np.full((2, n), 1 + abs(Q @ room[0]).mean())
    nu = np.zeros(len(A))
    late = []
    for _ in range(100):
        remaining = (room * price).sum() / room[0].sum()
        if remaining < 1e-6:
            at_zero, at_one = room < price * room[0].max()  # a guess at which bounds hold
            free = ~(at_zero | at_one)
            yield polished(Q, A, np.where(free, room[0], room[0].round() * at_one), free, nu)
            late.append(room[0].clip(0, 1))
        if remaining < 1e-19:
            break
        try:
            room, price, nu = _step(Q, A, room, price, nu)
        except np.linalg.LinAlgError:
            break
    yield from reversed(late)


def _step(Q: Array, A: Array, room: Array, price: Array, nu: Array) -> tuple[Array, Array, Array]:
    n, sign = len(Q), np.array([[1.0], [-1.0]])
    system = _bordered(Q, A)
    # The ridge keeps a singular Q solvable. Residuals are exact, so it does not move the optimum.
    system[range(n), range(n)] += (price / room).sum(axis=0) + 1e-15 * np.diag(Q)
    gradient = Q @ room[0] - 1 + nu @ A

    def newton(target: Array) -> tuple[Array, Array, Array, float]:
        """The move towards room * price = target, and how much of it stays in the box."""
        pull = (sign * target / room).sum(axis=0) - gradient
        move = np.linalg.solve(system, np.concatenate([pull, -A @ room[0]]))
        d_room = sign * move[:n]
        d_price = (target - price * d_room) / room - price
        shrink = max((-d_room / room).max(), (-d_price / price).max())
        return d_room, d_price, move[n:], 0.99 / max(0.99, shrink)

    d_room, d_price, _, length = newton(np.zeros_like(room))
    now = (room * price).mean()
    predicted = ((room + length * d_room) * (price + length * d_price)).mean()
    target = now * (predicted / now) ** 3 - length * d_room * d_price
    d_room, d_price, d_nu, length = newton(target)
    return room + length * d_room, price + length * d_price, nu + length * d_nu


def polished(Q: Array, A: Array, a: Array, free: NDArray[np.bool_], nu: Array) -> Array:
    """Solve the stationarity equations for the free entries, leaving the others at their bounds."""
    a = a.copy()
    scale = abs(Q).max() or 1.0
    residual = np.concatenate([(1 - Q @ a - nu @ A)[free] / scale, -A @ a])
    move = np.linalg.lstsq(_bordered(Q[np.ix_(free, free)] / scale, A[:, free]), residual)[0]
    a[free] += move[: free.sum()]
    a[a < 1e-14 * a.max()] = 0
    a[a > 1 - 1e-14] = 1
    return a


def _bordered(Q: Array, A: Array) -> Array:
    return np.block([[Q, A.T], [A, np.zeros((len(A), len(A)))]])
