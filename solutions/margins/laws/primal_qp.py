from typing import Any

import numpy as np

from autograder.authoring import (
    Case,
    Draw,
    Frozen,
    Wrong,
    WrongAt,
    array,
    assume,
    law,
    rows,
    show,
    small,
    unpack,
    within,
)

from ._scenes import OUTSIDE, scene


def with_a_plane(draw: Draw) -> Case:
    least = draw(small.one_of(1, 0.75, 2, -1, 0.25))
    drawn = scene(draw, OUTSIDE, one_at=least)
    assume(drawn.X.any(axis=1).all())  # a right answer may divide each row by its point's length
    facts = {"w": drawn.w, "b": drawn.b, "length": drawn.length, "margins": drawn.margins}
    return Case(drawn.X, drawn.y, facts=facts)


@law(with_a_plane, part="objective", frozen=2)
def only_the_length_counts(got: Any, case: Frozen) -> None:
    """The objective grows as ‖w‖², whatever the direction of w and whatever b is."""
    Q, p, _, _ = unpack(got, "Q", "p", "A", "c")
    Q, p = array(Q, (3, 3), "Q"), array(p, (3,), "p")
    planes = np.array([[case.b, *case.w], [0, 1, 0]])
    value, unit = (u @ Q @ u / 2 + p @ u for u in planes)
    jitter = 2e-3 * (planes[0] @ planes[0] + case.length**2)
    if not unit > 0 or not within(abs(value / unit - case.length**2), jitter):
        raise Wrong(
            f"Your objective is {value:.5g} at (b, w) = {show(planes[0])}, and {unit:.5g} at "
            f"[0, 1, 0]. The first should be {case.length**2:g} times the second, and positive."
        )


@law(with_a_plane, part="constraints")
def feasible_planes(got: Any, case: Frozen) -> None:
    """(b, w) meets the constraints exactly when every point has y·f ≥ 1."""
    _, _, A, c = unpack(got, "Q", "p", "A", "c")
    constraints, u = rows(A, c, 3, "A c"), np.array([case.b, *case.w])
    short = constraints @ np.append(-u, 1)
    admitted = within(short, 1e-5 * abs(constraints) @ np.append(abs(u), 1))
    i = int(case.margins.argmin())
    if admitted != (case.margins[i] >= 1):
        raise WrongAt(
            f"At (b, w) = {show(u)} the least y·f is {case.margins[i]:g}, at point {i}, "
            f"but your constraints {'admit' if admitted else 'rule out'} that plane.",
            case.X[i],
        )
