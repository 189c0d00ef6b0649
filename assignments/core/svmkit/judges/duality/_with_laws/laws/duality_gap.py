from typing import Any

from svmkit.authoring import (
    Case,
    Draw,
    Frozen,
    Wrong,
    close,
    law,
    number,
    planted,
    show,
    small,
    within,
)


def optimal(draw: Draw) -> Case:
    best = planted.optimum(draw)
    return Case(best.alpha, best.b, best.K, best.y, best.C, facts=best.facts, note=best.note)


@law(optimal)
def zero_gap(got: Any, case: Frozen) -> None:
    """Strong duality: at an optimal alpha and b, the gap is 0."""
    what = f"These are optimal, with primal and dual values of {show(case.value)}. Your gap"
    close(got, 0, what, tolerance=1e-6 * max(1, case.value))


def feasible(draw: Draw) -> Case:
    best = planted.optimum(draw)
    alpha, b = best.feasible(draw), draw(small.number())
    return Case(alpha, b, best.K, best.y, best.C, facts={"X": best.X}, note=best.note)


@law(feasible)
def weak_duality(got: Any, case: Frozen) -> None:
    """For a feasible alpha and any b, the gap is never negative."""
    if not within(-(gap := number(got)), 1e-5):
        raise Wrong(f"This alpha is feasible, but your gap is {show(gap)}.")
