"""Whether a solver's alpha is optimal, judged from frozen numbers alone."""

from typing import Any

import numpy as np

from .compare import Wrong, within
from .plain import Array
from .questions import Frozen


def require_optimal(alpha: Array, case: Frozen, *, equality: bool, mistake: str = "") -> None:
    """Require feasibility to 1e-3 of the largest optimal entry, and the optimal value to 0.2%.

    The case carries C, y and the facts from `authoring.optimum_facts`. With an equality it may
    carry the optimal `b` too, so that feedback can name the points that break KKT.
    """
    allowed = 1e-3 * case.largest
    outside = (-alpha).clip(alpha - case.C)
    if not within(outside, allowed):
        i = int(outside.argmax())
        message = (
            f"alpha[{i}] is {alpha[i]:.4g}, outside the box from 0 to C = {case.C:g}. "
            "That breaks dual feasibility."
        )
    elif equality and not within(abs(alpha @ case.y), allowed):
        message = (
            f"y·alpha is {alpha @ case.y:.4g}, but it must be 0, to within {allowed:.2g}. "
            "That breaks stationarity in b."
        )
    elif not within(abs(short := shortfall(alpha, case)), 2e-3 * case.optimum):
        message = (
            f"alpha is feasible, but its dual value is {case.optimum - short:.5g} and the optimum "
            f"is {case.optimum:.5g}. That is {abs(short) / case.optimum:.2%} away; 0.2% is allowed."
        )
        if not equality:
            message += _worst_points(alpha, case, None)
        elif "b" in case.facts:
            message += _worst_points(alpha, case, case.b) + _violating_pair(alpha, case)
    else:
        return
    raise Wrong(message, mistake=mistake)


def shortfall(alpha: Array, case: Any) -> float:
    """How far below the optimum alpha's value is: an exact expansion around the optimum."""
    step = alpha - case.centre
    return float(step @ case.slope + ((case.root @ step) ** 2).sum())


def _worst_points(alpha: Array, case: Frozen, b: float | None) -> str:
    """Feedback only: honest solvers break KKT by too much for it to decide marks."""
    margins = _margins(alpha, case) + case.y * (b or 0)
    can_rise, can_fall = _room(alpha, case)
    broken = np.maximum((1 - margins) * can_rise, (margins - 1) * can_fall)
    lines = [
        f"\n  point {i}: alpha = {alpha[i]:.4g} needs y·f {'≥' if margins[i] < 1 else '≤'} 1, "
        f"but y·f = {margins[i]:.4g}"
        for i in broken.argsort()[::-1][:3]
        if broken[i] > 0
    ]
    given = "With no intercept" if b is None else f"With the optimal b = {b:.4g}"
    return f"\n{given}, complementary slackness fails most at:" + "".join(lines) if lines else ""


def _violating_pair(alpha: Array, case: Frozen) -> str:
    """The two points whose demands on b conflict most: SMO's maximal violating pair."""
    votes = case.y * (1 - _margins(alpha, case))
    can_rise, can_fall = _room(alpha, case)
    floors = np.where(np.where(case.y > 0, can_rise, can_fall), votes, -np.inf)
    ceilings = np.where(np.where(case.y > 0, can_fall, can_rise), votes, np.inf)
    i, j = floors.argmax(), ceilings.argmin()
    if floors[i] <= ceilings[j]:
        return ""
    return (
        f"\nNo other b would do: point {i} needs b ≥ {floors[i]:.4g}, and point {j} needs "
        f"b ≤ {ceilings[j]:.4g}. A step on this pair would still raise the dual value."
    )


def _margins(alpha: Array, case: Frozen) -> Array:
    """Each point's y·f with b = 0."""
    return np.asarray(1 + case.slope + 2 * (case.root @ (alpha - case.centre)) @ case.root)


def _room(alpha: Array, case: Frozen) -> tuple[Any, Any]:
    """Which alphas can rise, and which can fall."""
    small = 1e-3 * case.largest
    return alpha < case.C - small, alpha > small
