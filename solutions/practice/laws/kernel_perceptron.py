from typing import Any

import numpy as np

from autograder.authoring import (
    Array,
    Case,
    Draw,
    Frozen,
    Wrong,
    WrongAt,
    array,
    law,
    show,
    small,
    st,
)


def separable(draw: Draw) -> tuple[Array, Array]:
    """Every point is at least 1 from the line x₁ = 0, on its own side."""
    heights, sideways, y = draw(small.labelled((1, 2, 3), small.NUMBERS, most=5)).T
    return np.column_stack([y * heights, sideways]), y


def many_epochs(draw: Draw) -> Case:
    X, y = separable(draw)
    note = f"K is the linear kernel of the points {show(X)}, which have a margin of at least 1"
    return Case(X @ X.T, y, draw(st.sampled_from([3, 10, 20])), facts={"X": X}, note=note)


@law(many_epochs, frozen=2)
def mistake_bound(got: Any, case: Frozen) -> None:
    """Points within R of the origin, separable with margin 1, cause from 1 to R² mistakes."""
    total, most = array(got, case.y.shape).sum(), case.K.diagonal().max()
    if not 1 <= total <= most:
        raise Wrong(f"Your counts add up to {show(total)}, and R² is {show(most)}.")


def one_more_epoch(draw: Draw) -> Case:
    table = draw(small.labelled(small.NUMBERS, small.NUMBERS, most=5))
    X, y, epochs = table[:, :2], table[:, 2], draw(st.sampled_from([1, 2, 3]))
    K = X @ X.T + 1
    return Case(K, y, epochs, again=[(K, y, epochs + 1)], facts={"X": X})


@law(one_more_epoch, frozen=2)
def one_visit_an_epoch(got: Any, case: Frozen) -> None:
    """One more epoch adds 0 or 1 to each count."""
    before, after = (array(counts, case.y.shape) for counts in got)
    if (odd := np.flatnonzero(~np.isin((after - before).round(6), [0, 1]))).size:
        raise WrongAt(f"Your counts went from {show(before)} to {show(after)}.", case.X[odd[0]])
