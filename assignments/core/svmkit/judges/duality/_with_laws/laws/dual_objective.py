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
    within,
)


def feasible(draw: Draw) -> Case:
    best = planted.optimum(draw)
    facts = best.facts | {"C": best.C}
    return Case(best.feasible(draw), best.K, best.y, facts=facts, note=best.note)


@law(feasible)
def weak_duality(got: Any, case: Frozen) -> None:
    """No feasible alpha has a dual value above any classifier's primal value."""
    if not within((dual := number(got)) - case.value, 1e-6 * max(1, case.value)):
        raise Wrong(
            f"Your dual value is {show(dual)}. But alpha is feasible for C = {show(case.C)}, where "
            f"w = {show(case.w)} and b = {show(case.b)} have the primal value {show(case.value)}."
        )


def optimal(draw: Draw) -> Case:
    best = planted.optimum(draw)
    facts = best.facts | {"C": best.C}
    return Case(best.alpha, best.K, best.y, facts=facts, note=best.note)


@law(optimal)
def strong_duality(got: Any, case: Frozen) -> None:
    """An optimal alpha's dual value equals the least primal value."""
    best = f"For C = {show(case.C)}, this alpha, w = {show(case.w)} and b = {show(case.b)}"
    close(got, case.value, f"{best} are optimal. Your dual value")
