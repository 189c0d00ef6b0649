from typing import Any

from autograder.authoring import Case, Draw, Frozen, Wrong, law, number, small, within

from ._primal import solved


def optimal(draw: Draw, example: Frozen) -> Case:
    best = solved(draw, example)
    return best.case(best.multipliers)


@law(optimal, frozen=2)
def strong_duality(got: Any, case: Frozen) -> None:
    """At the Lagrange multipliers of the primal's optimum, D equals that optimum."""
    value = number(got, "D")
    if not within(abs(value - case.primal), 1e-5 * (1 + case.primal)):
        raise Wrong(f"Your D is {value:.6g}, but the primal optimum is {case.primal:.6g}.")


def feasible(draw: Draw, example: Frozen) -> Case:
    best = solved(draw, example)
    return best.case(draw(small.one_of(0.5, 0.25, 0.9)) * best.multipliers)


@law(feasible, frozen=1)
def weak_duality(got: Any, case: Frozen) -> None:
    """At feasible multipliers, D is never above the primal optimum."""
    value = number(got, "D")
    if not within(value - case.primal, 1e-5 * (1 + case.primal)):
        raise Wrong(f"Your D is {value:.6g}, above the primal optimum, {case.primal:.6g}.")
