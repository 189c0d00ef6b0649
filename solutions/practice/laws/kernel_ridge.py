from typing import Any

from autograder.authoring import Case, Draw, Frozen, law, small

from ..judges.kernel_ridge import small_residual


def linear(draw: Draw) -> Case:
    table = draw(small.labelled(small.NUMBERS, small.NUMBERS, most=5))
    X, y = table[:, :2], table[:, 2]
    return Case(X @ X.T, y, draw(small.one_of(2, 0.5, 5)))


@law(linear)
def errors_are_lam_times_alpha(got: Any, case: Frozen) -> None:
    """At each training point, the label minus the prediction is lam times that point's alpha."""
    small_residual(got, case)
