from typing import Any

from autograder.authoring import Case, Draw, Frozen, close, law, small, unpack

from ._scenes import OUTSIDE, SCALES, scene


def rescaled(draw: Draw) -> Case:
    X, y, w, b = scene(draw, (*OUTSIDE, 1), one_at=1).arguments
    scale = draw(small.one_of(*SCALES, 1))
    return Case(X, y, scale * w, scale * b, facts={"canonical": [w, b]})


@law(rescaled)
def one_canonical_form(got: Any, case: Frozen) -> None:
    """Every positive multiple of a plane whose least y·f is 1 leads back to that plane."""
    w, b = unpack(got, "w", "b")
    close(w, case.canonical[0], "Your w")
    close(b, case.canonical[1], "Your b")
