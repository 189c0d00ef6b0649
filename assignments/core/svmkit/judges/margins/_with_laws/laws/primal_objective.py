from typing import Any

from svmkit.authoring import Case, Draw, Frozen, close, law, number, show, small

from ._scenes import OUTSIDE, SLACK, scene


def all_clear(draw: Draw) -> Case:
    drawn = scene(draw, (*OUTSIDE, 1))
    return Case(*drawn.arguments, draw(small.positive()), facts={"length": drawn.length})


@law(all_clear)
def hard_margin_value(got: Any, case: Frozen) -> None:
    """With no point inside its margin, the objective is ½‖w‖², whatever C is."""
    close(got, case.length**2 / 2, "The objective")


def dearer(draw: Draw) -> Case:
    drawn, C = scene(draw, list(SLACK)), draw(small.positive())
    again = [(*drawn.arguments, C + 1)]
    return Case(*drawn.arguments, C, again=again, facts={"slacks": drawn.slacks})


@law(dearer)
def price_of_slack(got: Any, case: Frozen) -> None:
    """Raising C by 1 raises the objective by the total slack."""
    what = f"The slacks are {show(case.slacks)}. The rise in your objective"
    close(number(got[1]) - number(got[0]), case.slacks.sum(), what, tolerance=1e-3)
