from typing import Any

from svmkit.authoring import Case, Draw, Frozen, array, at_each_point, law, small

from ._scenes import SCALES


def stepped_off(draw: Draw) -> Case:
    plane = draw(small.plane())
    steps, sideways = draw(small.points()).T
    return Case(plane.points(steps, sideways), plane.w, plane.b, facts={"steps": steps})


@law(stepped_off)
def steps_along_the_normal(got: Any, case: Frozen) -> None:
    """A point t unit steps from the plane, in the direction of w, has signed distance t."""
    at_each_point(got, case.steps, case.X, "distance")


def rescaled(draw: Draw) -> Case:
    X, plane, scale = draw(small.points()), draw(small.plane()), draw(small.one_of(*SCALES))
    return Case(X, plane.w, plane.b, again=[(X, scale * plane.w, scale * plane.b)])


@law(rescaled)
def scale_invariance(got: Any, case: Frozen) -> None:
    """Multiplying w and b by the same positive number changes no distance."""
    first = array(got[0], (len(case.X),))
    at_each_point(got[1], first, case.X, "second distance", tolerance=1e-5)
