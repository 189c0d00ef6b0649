"""Whether a solver's alpha is optimal, judged from frozen numbers alone."""

from typing import Any

from .compare import Wrong, within
from .frozen import Case
from .plain import Array


def require_optimal(alpha: Array, case: Case, *, equality: bool, mistake: str = "") -> None:
    """Require feasibility to 1e-3 of the largest optimal entry, and the optimal value to 0.2%.

    The case carries C, y and the facts from `authoring.optimum_facts`.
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
    else:
        return
    raise Wrong(message, mistake=mistake)


def shortfall(alpha: Array, case: Any) -> float:
    """How far below the optimum alpha's value is: an exact expansion around the optimum."""
    step = alpha - case.centre
    return float(step @ case.slope + ((case.root @ step) ** 2).sum())
