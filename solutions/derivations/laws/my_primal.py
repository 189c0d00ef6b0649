from typing import Any

from autograder.authoring import (
    Case,
    Draw,
    Frozen,
    Wrong,
    close,
    law,
    number,
    small,
    unpack,
    within,
)

from ._primal import solved


def at_the_optimum(draw: Draw, example: Frozen) -> Case:
    best = solved(draw, example)
    return best.case(best.w, best.b, slacks=best.xi)


@law(at_the_optimum, frozen=2)
def the_optimum_is_reached(got: Any, case: Frozen) -> None:
    """At the optimal w and b, the slacks and the value are those that a solver finds."""
    xi, value = unpack(got, "xi", "value")
    close(xi, case.slacks, "xi", 1e-5)
    close(value, case.primal, "The value", 1e-5)


def anywhere(draw: Draw, example: Frozen) -> Case:
    best = solved(draw, example)
    b = 0.0 if example.intercept == "absent" else draw(small.number())
    return best.case(draw(small.vector(len(best.w))), b)


@law(anywhere, frozen=1)
def nothing_beats_the_optimum(got: Any, case: Frozen) -> None:
    """No classifier has a value below the primal optimum."""
    value = number(unpack(got, "xi", "value")[1], "The value")
    if not within(case.primal - value, 1e-5 * (1 + case.primal)):
        raise Wrong(f"Your value is {value:.6g}, below the optimum, {case.primal:.6g}.", form=value)
