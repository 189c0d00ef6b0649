from typing import Any

from autograder.authoring import (
    Case,
    Draw,
    Frozen,
    WrongAt,
    close,
    law,
    number,
    show,
    small,
    within,
)

from ._scenes import CORRECT, SCALES, WRONG, scene


def with_a_worst_point(draw: Draw, choices: tuple[float, ...]) -> Case:
    worst = draw(small.one_of(*choices))
    drawn = scene(draw, [worst + more for more in (1, 0.5, 2, 4, 0)], one_at=worst)
    facts = {"point": list(drawn.margins).index(worst), "height": worst / drawn.length}
    return Case(*drawn.arguments, facts=facts)


def require_the_worst_point(got: Any, case: Frozen) -> None:
    if not within(abs((margin := number(got)) - case.height), 1e-6 * max(1, abs(case.height))):
        side = "its own" if case.height > 0 else "the wrong"
        raise WrongAt(
            f"The worst-placed point is point {case.point}, {show(abs(case.height))} from the "
            f"plane on {side} side. You returned {show(margin)}.",
            case.X[case.point],
        )


@law(lambda draw: with_a_worst_point(draw, CORRECT), part="separating planes")
def nearest_point(got: Any, case: Frozen) -> None:
    """A separating plane's margin is its distance from the nearest point."""
    require_the_worst_point(got, case)


@law(lambda draw: with_a_worst_point(draw, WRONG), part="misclassified points")
def deepest_error(got: Any, case: Frozen) -> None:
    """With points on the wrong side, the margin is minus the distance of the furthest of them."""
    require_the_worst_point(got, case)


def rescaled(draw: Draw) -> Case:
    X, y, w, b = scene(draw, CORRECT).arguments
    scale = draw(small.one_of(*SCALES))
    return Case(X, y, w, b, again=[(X, y, scale * w, scale * b)])


@law(rescaled, part="separating planes", frozen=2)
def scale_invariance(got: Any, case: Frozen) -> None:
    """Multiplying w and b by the same positive number leaves the margin as it is."""
    close(got[1], number(got[0]), "The second margin", tolerance=1e-5)
