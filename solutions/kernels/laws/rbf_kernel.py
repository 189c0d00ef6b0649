from typing import Any

import numpy as np

from autograder.authoring import (
    Case,
    Draw,
    Frozen,
    array,
    at_each_point,
    close,
    law,
    show,
    small,
    st,
)

WIDTHS = {2: 0.25, 0.5: 4, 5: 0.04, 1: 1}  # and the gamma of each
FALLOFF = (1, 0.36787944117, 0.01831563889)


def widths_apart(draw: Draw) -> Case:
    X, width = draw(small.points(most=3)), draw(st.sampled_from(list(WIDTHS)))
    counts, ways = draw(small.table((1, 0, 2), range(len(small.UNITS)), most=4)).T.astype(int)
    Z = small.tidy(X[0] + width * counts[:, None] * np.take(small.UNITS, ways, axis=0))
    facts = {"values": np.take(FALLOFF, counts)}
    return Case(X, Z, float(WIDTHS[width]), facts=facts, note=f"a width is {width:g}")


@law(widths_apart)
def falloff(got: Any, case: Frozen) -> None:
    """Call 1/√gamma a width. At 0, 1 and 2 widths apart, the kernel is 1, 1/e and 1/e⁴."""
    K = array(got, (len(case.X), len(case.Z)))
    at_each_point(K[0], case.values, case.Z, f"kernel with X[0] = {show(case.X[0])}")


def moved(draw: Draw) -> Case:
    X, Z = draw(small.points(most=4)), draw(small.points(most=4))
    cos, sin = draw(st.sampled_from(small.UNITS))
    turn, shift = np.array([[cos, sin], [-sin, cos]]), draw(small.vector())
    gamma = draw(small.one_of(0.25, 0.1, 2))
    again = [(small.tidy(X @ turn + shift), small.tidy(Z @ turn + shift), gamma)]
    return Case(X, Z, gamma, again=again)


@law(moved)
def only_distances_matter(got: Any, case: Frozen) -> None:
    """Turning and shifting all the points together changes no kernel value."""
    first = array(got[0], (len(case.X), len(case.Z)))
    close(got[1], first, "The second result", tolerance=1e-5)
