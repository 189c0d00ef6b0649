"""Solve a small convex quadratic program, for judges and pictures that are handed one.

The method is proximal: each step minimises the objective plus a spring to the last point. So every
step is feasible, and a singular P or a redundant constraint is no obstacle.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np

from .compare import Wrong, array, numbers, unpack
from .least_squares import non_negative_fit
from .plain import Array
from .qp import rows

MOST_UNKNOWNS = 400
SPRINGS = [1e-2] + [1e-4] * 6 + [1e-6] * 30  # relative to the objective's largest coefficient
ROUNDING = 1e-9
FURTHEST = 1e5  # a point beyond it is on its way to infinity


class Flaw(Enum):
    NOT_CONVEX = "curves downwards, so it is not convex"
    INFEASIBLE = "has constraints that no point meets"
    UNBOUNDED = "has no least value: it falls without end"


class UnsolvableError(Exception):
    def __init__(self, flaw: Flaw) -> None:
        super().__init__(f"the program {flaw.value}")
        self.flaw = flaw


@dataclass(frozen=True)
class Solution:
    u: Array
    value: float
    multipliers: Array  # for the rows of G, then for those of A


@dataclass(frozen=True)
class QuadraticProgram:
    """min ½uᵀPu + qᵀu with Gu ≤ h and Au = b."""

    P: Array
    q: Array
    G: Array
    h: Array
    A: Array
    b: Array

    @classmethod
    def read(cls, got: Any) -> "QuadraticProgram":
        """From an answer's (P, q, G, h, A, b). None stands for no rows, and so does h = inf."""
        P, q, G, h, A, b = unpack(got, "P", "q", "G", "h", "A", "b")
        size = numbers(q, "q").size
        if not 0 < size <= MOST_UNKNOWNS:
            raise Wrong(f"q needs one entry for each unknown, but it has {size}.", form=size)
        P, q = array(P, (size, size), "P"), array(q, (size,), "q")
        at_most, equal = rows(G, _finite(h), size, "G h"), rows(A, b, size, "A b")
        G, h, A, b = at_most[:, :-1], at_most[:, -1], equal[:, :-1], equal[:, -1]
        return cls(P / 2 + P.T / 2, q, G, h, A, b)

    @property
    def scale(self) -> float:
        return float(max(abs(self.P).max(), abs(self.q).max())) or 1.0

    def solve(self) -> Solution:
        """Raises UnsolvableError."""
        last = np.full(len(self.q), np.inf)
        for step in self.steps(SPRINGS):
            if abs(step.u - last).max() <= ROUNDING * (1 + abs(step.u).max()):
                return step
            last, stride = step.u, abs(step.u - last).max()
        if stride > 1e-2:
            raise UnsolvableError(Flaw.UNBOUNDED)
        return step

    def steps(self, springs: Iterable[float]) -> Iterator[Solution]:
        """One for each spring. The weaker it is, the further the step goes."""
        P, q = self.P / self.scale, self.q / self.scale
        G, h, G_sizes = _unit_rows(self.G, self.h)
        A, b, A_sizes = _unit_rows(self.A, self.b)
        u, free = _solutions_of(A, b)
        curvatures, axes = np.linalg.eigh(free.T @ P @ free)
        if (curvatures < -1e-7).any():
            raise UnsolvableError(Flaw.NOT_CONVEX)
        on_G = np.zeros(len(G))
        for spring in springs:
            # In these coordinates the objective is the distance from its own lowest point.
            basis = free @ axes / np.sqrt(curvatures.clip(0) + spring)
            lowest = u - basis @ (basis.T @ (P @ u + q))
            shift, on_G = _shortest(G @ basis, h - G @ lowest, guess=on_G)
            u = lowest + basis @ shift
            if abs(u).max() > FURTHEST:
                raise UnsolvableError(Flaw.UNBOUNDED)
            on_A = np.linalg.pinv(A.T) @ -(P @ u + q + G.T @ on_G)
            multipliers = self.scale * np.append(on_G / G_sizes, on_A / A_sizes)
            yield Solution(u, float(self.scale * (u @ P @ u / 2 + q @ u)), multipliers)


def _finite(h: Any) -> Any:
    try:
        return np.minimum(h, 1e300)
    except (TypeError, ValueError):  # `rows` will say what is wrong with it
        return h


def _unit_rows(matrix: Array, side: Array) -> tuple[Array, Array, Array]:
    sizes = abs(matrix).max(axis=1)
    sizes[sizes == 0] = 1
    with np.errstate(over="ignore"):
        return matrix / sizes[:, None], (side / sizes).clip(-1e12, 1e12), sizes


def _solutions_of(A: Array, b: Array) -> tuple[Array, Array]:
    """One solution of Au = b, and as columns the directions that lead to the others."""
    u = np.linalg.pinv(A, 1e-10) @ b
    if (abs(A @ u - b) > 1e-7 * (1 + abs(b))).any():
        raise UnsolvableError(Flaw.INFEASIBLE)
    _, sizes, directions = np.linalg.svd(A)
    return u, directions[np.count_nonzero(sizes > 1e-10) :].T


def _shortest(E: Array, room: Array, guess: Array) -> tuple[Array, Array]:
    """The shortest v with Ev ≤ room, and its multipliers, by Lawson and Hanson's reduction.

    The rows where `guess` is positive are tried first.
    """
    room = room + ROUNDING / 100  # two opposite rows must not contradict each other by rounding
    if (room >= 0).all():
        return np.zeros(E.shape[1]), np.zeros(len(E))
    sizes = np.linalg.norm(E, axis=1).clip(1e-6)
    unit = -(room / sizes).min()
    system = -np.vstack([E.T, room / unit])
    lengths = np.linalg.norm(system, axis=0).clip(1e-100)
    target = np.append(np.zeros(E.shape[1]), 1)
    weights = non_negative_fit(system / lengths, target, guess) / lengths
    miss = target - system @ weights
    if miss[-1] < 1e-12:
        raise UnsolvableError(Flaw.INFEASIBLE)
    return -unit * miss[:-1] / miss[-1], unit * weights / miss[-1]
