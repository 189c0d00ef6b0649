from typing import Any

from autograder.authoring import Case, Draw, Frozen, close, law, planted, show, small


def moved(draw: Draw) -> Case:
    best, step, shift = planted.optimum(draw), draw(small.vector()), draw(small.number())
    return Case(
        best.X,
        best.y,
        best.w + step,
        best.b + shift,
        best.alpha,
        facts={"value": best.value + step @ step / 2},
        note=f"alpha is optimal. The least L is {show(best.value)}, at w = {show(best.w)}",
    )


@law(moved)
def saddle_point(got: Any, case: Frozen) -> None:
    """At an optimal alpha, b has no effect on L, and a step s from the best w adds ½‖s‖²."""
    close(got, case.value, "Your L")
