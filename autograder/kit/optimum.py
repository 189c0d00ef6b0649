"""Whether a solver's alpha is optimal, judged from frozen numbers alone."""

from typing import Any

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
        message = f"alpha[{i}] is {alpha[i]:.4g}, outside the box from 0 to C = {case.C:g}."
    elif equality and not within(abs(alpha @ case.y), allowed):
        message = f"y·alpha is {alpha @ case.y:.4g}, but it must be 0, to within {allowed:.2g}."
    elif not within(abs(short := shortfall(alpha, case)), 2e-3 * case.optimum):
        message = (
            f"alpha is feasible, but its dual value is {case.optimum - short:.5g} and the optimum "
            f"is {case.optimum:.5g}. That is {abs(short) / case.optimum:.2%} away; 0.2% is allowed."
        )
        if not equality or "b" in case.facts:
            message += _worst_points(alpha, case, case.b if equality else 0.0)
    else:
        return
    raise Wrong(message, mistake=mistake)


def shortfall(alpha: Array, case: Any) -> float:
    """How far below the optimum alpha's value is: an exact expansion around the optimum."""
    step = alpha - case.centre
    return float(step @ case.slope + ((case.root @ step) ** 2).sum())


def _worst_points(alpha: Array, case: Frozen, b: float) -> str:
    """Feedback only: honest solvers break KKT by too much for it to decide marks."""
    margins = 1 + case.slope + 2 * (case.root @ (alpha - case.centre)) @ case.root + case.y * b
    small = 1e-3 * case.largest
    too_near = (1 - margins) * (alpha < case.C - small)
    too_far = (margins - 1) * (alpha > small)
    broken = too_near.clip(too_far)
    lines = [
        f"\n  point {i}: alpha = {alpha[i]:.4g} needs y·f {'≥' if margins[i] < 1 else '≤'} 1, "
        f"but y·f = {margins[i]:.4g}"
        for i in broken.argsort()[::-1][:3]
        if broken[i] > 0
    ]
    return f"\nWith b = {b:.4g}, KKT fails most at:" + "".join(lines) if lines else ""
