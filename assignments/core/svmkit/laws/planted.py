"""SVM problems that are built around their optimum, so that nothing has to solve them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..compare import Wrong, array, show
from ..optimum import require_optimal
from ..plain import Array
from ..questions import Frozen
from . import small
from .stating import Draw, WrongAt, assume, st

SHARES = (0.5, 1, 0.25)  # of C, for a support vector
SLACKS = (0.5, 1.5, 0.25, 1, 2)
ROOMS = (1, 0.5, 2)  # beyond the margin, for a point with alpha = 0


@dataclass(frozen=True, kw_only=True)
class Optimum:
    """A soft-margin problem with a linear kernel, and its solution."""

    X: Array
    y: Array
    C: float
    plane: small.Plane
    alpha: Array
    xi: Array
    margins: Array  # y·f at each point
    value: float  # of the primal and of the dual
    balanced: Array  # rows of weights from 0 to 1, on different points, each with y·row = 0

    @property
    def w(self) -> Array:
        return self.plane.w

    @property
    def b(self) -> float:
        return self.plane.b

    @property
    def K(self) -> Array:
        return small.tidy(self.X @ self.X.T)

    @property
    def facts(self) -> dict[str, Any]:
        """For a case. The check draws X, y, w and b, unless arguments have those names."""
        return {"X": self.X, "y": self.y, "w": self.w, "b": self.b, "value": self.value}

    @property
    def note(self) -> str:
        return f"K is the linear kernel of the points {show(self.X)}"

    def feasible(self, draw: Draw) -> Array:
        """Another alpha that meets the dual's constraints."""
        shares = draw(small.vector(len(self.balanced), (0, 1, 0.5, 0.25, 0.75)))
        return np.asarray(self.C * shares @ self.balanced)

    @property
    def solver_facts(self) -> dict[str, Any]:
        return self.facts | solver_facts(self.X, self.y, self.alpha, self.margins, self.b)


def optimum(draw: Draw, *, free: bool | None = None) -> Optimum:
    """A problem in the plane. `free` says whether some alpha must be between 0 and C, or none.

    Support vectors come in groups. One point faces one or two of the other class, which share
    its alpha, so that each group pulls straight along the normal and keeps y·alpha at 0.
    """
    plane = draw(small.plane((2, 1, 0.5)))
    shares, counts = ((1,), (1,)) if free is False else (SHARES, (1, 2))
    # With no free point, these keep the optimal b from narrowing to one value.
    slacks, rooms = (SLACKS, ROOMS) if free is False else ((*SLACKS, 0), (*ROOMS, 0))
    columns = shares, counts, small.LABELS, small.NUMBERS, slacks, slacks
    groups = draw(small.table(*columns, least=1, most=3))
    rows: list[tuple[float, ...]] = []  # label, place, group, weight in it, slack and room
    for k, (share, count, label, place, slack, facing) in enumerate(groups):
        rows.append((label, place, k, 1, slack if share == 1 else 0, 0))
        if count == 1:
            rows.append((-label, place, k, 1, facing if share == 1 else 0, 0))
        else:
            rows += [(-label, place + step, k, 0.5, 0, 0) for step in (-1, 1)]
    for label, place, room in draw(
        small.table(small.LABELS, small.NUMBERS, rooms, least=0, most=3)
    ):
        rows.append((label, place, 0, 0, 0, room))
    y, places, group, weights, xi, room = np.roll(rows, draw(st.sampled_from(range(4))), axis=0).T
    balanced = weights * (group == np.arange(len(groups))[:, None])
    prices, margins = groups[:, 0] @ balanced, 1 - xi + room
    assume(prices @ margins >= 0.5)
    assume(not free or (prices % 1).any())
    C = plane.length**2 / (prices @ margins)  # at which the groups' pulls add up to w
    return Optimum(
        X=plane.points(y * margins / plane.length, places),
        y=y,
        C=C,
        plane=plane,
        alpha=C * prices,
        xi=xi,
        margins=margins,
        value=C * prices @ (1 - margins / 2),
        balanced=balanced,
    )


def solver_problem(draw: Draw, *, intercept: bool) -> tuple[Array, Array, float, dict[str, Any]]:
    """K, y, C and the facts for `require_optimal`, for a problem that no honest solver finds hard.

    Random-pair SMO stalls on tiny or degenerate problems. These have 20 to 24 points in general
    position, most of them free support vectors.
    """
    rng = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    n, C = draw(st.sampled_from(range(20, 25))), draw(small.one_of(2, 0.5, 1, 5))
    y = np.where(np.arange(n) < 0.42 * n, 1.0, -1.0) * rng.choice([-1, 1])
    capped, idle = np.isin(np.arange(n), [0, 1, n - 1]), np.isin(np.arange(n), [2, n - 3, n - 2])
    free = ~capped & ~idle
    alpha = C * (capped + free * rng.uniform(0.25, 0.7, n))
    b = 0.0
    if intercept:
        larger = free & (y == y[-1])
        alpha[larger] *= 1 - (alpha @ y) / (alpha[larger] @ y[larger])
        b = rng.choice([-1, 1]) * rng.uniform(0.2, 0.6)
    margins = 1 + (idle * 1.0 - capped) * rng.uniform(0.2, 0.6, n)
    # The first feature lies along w. The support vectors' pulls cancel in all the others.
    pulls, others = alpha * y, rng.normal(size=(n, 3 * n))
    others -= np.outer(pulls, pulls @ others) / (pulls @ pulls)
    first = (y * margins - b) / np.sqrt(alpha @ margins)
    others *= np.sqrt(n - first @ first) / np.linalg.norm(others)  # K's diagonal has mean 1
    X = np.column_stack([first, others])
    order = rng.permutation(n)
    X, y = X[order], y[order]
    return X @ X.T, y, C, solver_facts(X, y, alpha[order], margins[order], b)


def solver_facts(X: Array, y: Array, alpha: Array, margins: Array, b: float) -> dict[str, Any]:
    """What `require_optimal` needs, from a planted alpha and the margins that go with it."""
    return {
        "centre": alpha,
        "largest": alpha.max(),
        "optimum": alpha @ (1 - margins / 2),
        "slope": margins - 1 - y * b,
        "root": np.linalg.qr(X.T * y / np.sqrt(2), mode="r"),
        "b": b,
    }


def require_the_optimum(got: Any, case: Frozen, *, equality: bool) -> None:
    """Judge a solver. If the case has points X, a failure marks the one whose alpha is worst."""
    alpha = array(got, case.y.shape, "alpha")
    try:
        require_optimal(alpha, case, equality=equality)
    except Wrong as wrong:
        if "X" not in case.facts:
            raise
        message = f"You returned {show(alpha.round(5))}. One optimum is {show(case.centre)}."
        outside = (-alpha).clip(alpha - case.C)
        errors = outside if outside.max() > 1e-3 * case.largest else abs(alpha - case.centre)
        raise WrongAt(f"{message}\n{wrong}", case.X[errors.argmax()]) from None
