from typing import Any

from autograder.authoring import Case, Draw, Frozen, array, at_each_point, law, small


def flipped(draw: Draw) -> Case:
    rows = draw(small.labelled(small.NUMBERS, small.NUMBERS))
    X, y, plane = rows[:, :2], rows[:, 2], draw(small.plane())
    return Case(X, y, plane.w, plane.b, again=[(X, -y, plane.w, plane.b)])


@law(flipped)
def opposite_labels(got: Any, case: Frozen) -> None:
    """Giving a point the other label negates its margin."""
    first = array(got[0], case.y.shape)
    at_each_point(got[1], -first, case.X, "second margin", tolerance=0.01)
