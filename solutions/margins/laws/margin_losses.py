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
    entries,
    law,
    show,
    small,
    within,
)


def mirrored(draw: Draw) -> Case:
    """Positive margins, and then their negatives."""
    m = draw(small.table((2, 0.5, 1, 3, 0.25, 7), least=1, most=3)).ravel()
    return Case(np.append(m, -m))


def halves(got: Any, key: str, case: Frozen) -> Array:
    return array(entries(got, key)[0], case.m.shape, f"The {key} loss").reshape(2, -1)


def require_a_bound(got: Any, key: str, case: Frozen) -> None:
    right, wrong = halves(got, key, case)
    if not within(-right, 1e-6) or not within(1 - wrong, 1e-6):
        raise Wrong(f"Your {key} losses are {show(np.append(right, wrong))}.")


@law(mirrored, part="hinge", frozen=1)
def hinge_bounds_the_errors(got: Any, case: Frozen) -> None:
    """The hinge loss is never negative, and is at least 1 at a negative margin."""
    require_a_bound(got, "hinge", case)


@law(mirrored, part="squared", frozen=1)
def square_bounds_the_errors(got: Any, case: Frozen) -> None:
    """The squared loss is never negative, and is at least 1 at a negative margin."""
    require_a_bound(got, "squared", case)


@law(mirrored, part="logistic", frozen=1)
def chances_add_up(got: Any, case: Frozen) -> None:
    """2^-loss is a label's probability, so its values at m and at -m add up to 1."""
    totals = (0.5 ** halves(got, "logistic", case)).sum(axis=0)
    close(totals, np.ones(len(totals)), "For your losses, that sum", tolerance=1e-5)


@law(mirrored, part="zero_one", frozen=1)
def one_side_is_wrong(got: Any, case: Frozen) -> None:
    """Of the margins m and -m, only the negative one is an error."""
    right, wrong = halves(got, "zero_one", case)
    close(np.append(right, wrong), np.repeat([0, 1], len(right)), "The zero_one loss")
