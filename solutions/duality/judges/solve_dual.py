from typing import Any

import numpy as np

from autograder.authoring import (
    Array,
    Frozen,
    Wrong,
    array,
    require_optimal,
)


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
    if alpha.min() < -small and (alpha * case.y).min() >= -small:
        return "times_labels"
    if not alpha[10:].any():
        return "n_and_d_swapped"
    if alpha.min() < -small:
        return "wrong_clipping_bounds"
    if alpha.max() > case.C + small:
        return "wrong_clipping_bounds" if np.isclose(alpha, case.C).any() else "no_upper_bound"
    # Distances between the w that two alphas give, since duplicated points can trade their alphas.
    miss = {k: np.linalg.norm(case.root @ (alpha - a)) for k, a in case.elsewhere.items()}
    nearest = min(miss, key=miss.__getitem__)
    near = miss[nearest] < 0.04 * np.linalg.norm(case.root @ (alpha - case.centre))
    if near and np.isclose(alpha @ case.y, case.elsewhere[nearest] @ case.y, 0.03, small):
        return str(nearest)
    if abs(alpha @ case.y) > small:
        return "clip_and_shift"
    return "cap_too_low" if _settled_below_c(alpha, case) else "short_of_the_top"


def _settled_below_c(alpha: Array, case: Frozen) -> bool:
    """Whether alphas pile up below C, while the rest are as level as a finished solver's."""
    share = alpha / alpha.max()
    slopes = case.y * (case.slope + 2 * (case.root @ (alpha - case.centre)) @ case.root)
    between = slopes[(share > 0.01) & (share < 0.99)]
    level = not between.size or np.ptp(between) < 0.02
    return bool(alpha.max() < 0.99 * case.C and (share > 0.999).sum() >= 3 and level)
