from typing import Any

from autograder.authoring import Case, Draw, Frozen, law, small

from ..judges.sigmoid_witness import shows_a_negative_direction


def with_coef0(draw: Draw, *choices: float) -> Case:
    return Case(draw(small.one_of(1, 2, 0.5, 5, 0.25, 10, 0.1)), draw(small.one_of(*choices)))


@law(lambda draw: with_coef0(draw, -0.5, -1, -0.25), part="coef0 < 0", frozen=1)
def no_kernel_with_a_negative_offset(got: Any, case: Frozen) -> None:
    """For every gamma and every coef0 < 0, some points and some v give vᵀKv < 0."""
    shows_a_negative_direction(got, case)


@law(lambda draw: with_coef0(draw, 0, 0.5, 1, 0.25), part="coef0 ≥ 0", frozen=1)
def no_kernel_with_any_offset(got: Any, case: Frozen) -> None:
    """For every gamma and every coef0 ≥ 0 too, some points and some v give vᵀKv < 0."""
    shows_a_negative_direction(got, case)
