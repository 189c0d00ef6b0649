from typing import Any

import numpy as np

from autograder.authoring import (
    Array,
    Case,
    Draw,
    Frozen,
    Wrong,
    array,
    close,
    law,
    number,
    show,
    small,
    unpack,
    within,
)

from ._scenes import OUTSIDE, scene

OFF_THE_KINK = (2, 0.5, -1, 1.5, 0.75, -0.5)


def gradient(got: Any) -> Array:
    grad_w, grad_b = unpack(got, "grad_w", "grad_b")
    return np.append(array(grad_w, (2,), "grad_w"), number(grad_b, "grad_b"))


def all_clear(draw: Draw) -> Case:
    return Case(*scene(draw, OUTSIDE).arguments, draw(small.positive()))


@law(all_clear, part="off the kink", frozen=2)
def no_pull_from_outside(got: Any, case: Frozen) -> None:
    """With every point beyond its margin, only ½‖w‖² has a slope."""
    close(gradient(got), np.append(case.w, 0), "Your (grad_w, grad_b)")


def two_planes(draw: Draw, one_at: float | None) -> Case:
    X, y, w, b = scene(draw, OFF_THE_KINK, one_at).arguments
    # No such shift lands a point of the second plane on the kink.
    scale, shift = draw(small.one_of(1, 2, 0.5)), draw(small.one_of(0.3, -0.3, 1.3, -1.3, 0.05))
    C, moved = draw(small.positive()), (scale * w, scale * b + shift)
    step = np.append(*moved) - np.append(w, b)
    return Case(X, y, w, b, C, again=[(X, y, *moved, C)], facts={"step": step})


def require_convexity(got: Any, case: Frozen) -> None:
    first, second = map(gradient, got)
    rise, least = (second - first) @ case.step, case.step[:2] @ case.step[:2]
    if not within(least - rise, 1e-5 * (1 + (abs(first) + abs(second)) @ abs(case.step))):
        raise Wrong(
            f"Your results are {show(first)} and {show(second)}. Along the step {show(case.step)} "
            f"the slope rises by {rise:.5g}, and it must rise by at least {least:.5g}."
        )


@law(lambda draw: two_planes(draw, None), part="off the kink", frozen=2)
def convexity(got: Any, case: Frozen) -> None:
    """Along any step in (w, b), the slope rises by at least the squared length of the step in w."""
    require_convexity(got, case)


@law(lambda draw: two_planes(draw, 1), part="on the kink", frozen=2)
def convexity_at_the_kink(got: Any, case: Frozen) -> None:
    """From a plane with a point at y·f = 1 too, the slope rises by at least ‖step in w‖²."""
    require_convexity(got, case)
