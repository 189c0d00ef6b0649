from typing import Any

import numpy as np

from svmkit.authoring import Array, Frozen, Wrong, array, nearest, require_optimal, shortfall


def optimal(got: Any, case: Frozen) -> None:
    alpha = array(got, case.y.shape, "alpha")
    try:
        require_optimal(alpha, case, equality=True)
    except Wrong as wrong:
        raise Wrong(str(wrong), mistake=_symptom(alpha, case)) from None


def _symptom(alpha: Array, case: Frozen) -> str:
    small = 1e-3 * case.largest
    if abs(alpha).max() <= small:
        return "never_moves"
    if alpha.min() < -small:
        is_signed = abs(shortfall(alpha * case.y, case)) < 0.1 * case.optimum
        return "times_labels" if is_signed and abs(alpha.sum()) <= small else "leaves_the_box"
    if alpha.max() > case.C + small:
        return "leaves_the_box" if np.isclose(alpha, case.C).any() else "no_upper_bound"
    if other := _other_optimum(alpha, case):
        return other
    return "unbalanced" if abs(alpha @ case.y) > small else _how_it_falls_short(alpha, case)


def _other_optimum(alpha: Array, case: Frozen) -> str:
    # Compared by the w that they give, since duplicated points can trade their alphas.
    others = {name: case.root @ other for name, other in case.elsewhere.items()}
    name = nearest(case.root @ alpha, case.root @ case.centre, others, share=0.04)
    if name and np.isclose(alpha @ case.y, case.elsewhere[name] @ case.y, 0.03, 1e-3 * case.C):
        return name
    return ""


def _how_it_falls_short(alpha: Array, case: Frozen) -> str:
    """For a feasible alpha."""
    if np.count_nonzero(alpha) == 2:
        return "one_step"
    if not alpha[len(alpha) // 2 :].any():
        return "first_rows_only"
    if _settled_below_c(alpha, case):
        return "cap_too_low"
    # Scaling alpha down raises its value only if that value is below half of its sum.
    if case.optimum - shortfall(alpha, case) > 0.45 * alpha.sum():
        return "short_of_the_top"
    most = case.C * (len(alpha) - abs(case.y.sum()))
    return "slopes_never_change" if alpha.sum() > 0.98 * most else "overshoots"


def _settled_below_c(alpha: Array, case: Frozen) -> bool:
    """Whether alphas pile up below C, while the rest are as level as a finished solver's."""
    share = alpha / alpha.max()
    slopes = case.y * (case.slope + 2 * (case.root @ (alpha - case.centre)) @ case.root)
    between = slopes[(share > 0.01) & (share < 0.99)]
    level = not between.size or np.ptp(between) < 0.02
    return bool(alpha.max() < 0.99 * case.C and (share > 0.999).sum() >= 3 and level)
