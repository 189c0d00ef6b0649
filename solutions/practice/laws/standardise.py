from typing import Any

import numpy as np

from autograder.authoring import Case, Draw, Frozen, close, law, small, st, unpack

# Pairs of columns with mean 0 and population deviation 1.
STANDARD = (
    ((-1, 1), (1, -1)),
    ((-1, -1, 1, 1), (1, -1, -1, 1)),
    ((2, -0.5, -0.5, -0.5, -0.5), (0.5, 0.5, -2, 0.5, 0.5)),
    ((-1.5, -0.5, 0, 0.5, 1.5), (0, 1.5, -1.5, 0.5, -0.5)),
)


def in_other_units(draw: Draw, *, constant: bool) -> Case:
    train = np.array(draw(st.sampled_from(STANDARD)), dtype=float).T
    test, centre = draw(small.points(most=3)), draw(small.vector())
    units = draw(small.vector(2, (2, 0.5, 10, 1, 100)))
    if constant:
        column = draw(st.sampled_from([0, 1]))
        train[:, column], units[column] = 0, 1
    facts = {"train": train, "test": test}
    return Case(centre + units * train, centre + units * test, facts=facts)


def require_the_originals(got: Any, case: Frozen) -> None:
    train, test = unpack(got, "scaled X_train", "scaled X_test")
    close(train, case.train, "The scaled X_train")
    close(test, case.test, "The scaled X_test")


@law(lambda draw: in_other_units(draw, constant=False), part="columns that vary", frozen=2)
def units_do_not_matter(got: Any, case: Frozen) -> None:
    """Shift and stretch the columns of standardised data, and standardising undoes it."""
    require_the_originals(got, case)


@law(lambda draw: in_other_units(draw, constant=True), part="a constant column", frozen=2)
def a_constant_is_only_centred(got: Any, case: Frozen) -> None:
    """A column that is constant in training is shifted to 0, and its test values with it."""
    require_the_originals(got, case)
