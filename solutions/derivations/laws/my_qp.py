from typing import Any

from autograder.authoring import Case, Draw, Frozen, law

from ..judges.my_qp import meets_the_primal
from ._primal import solved


def problems(draw: Draw, example: Frozen) -> Case:
    best = solved(draw, example)
    return best.case(multipliers=best.multipliers)


@law(problems, frozen=2)
def strong_duality(got: Any, case: Frozen) -> None:
    """The optimum of the dual equals the optimum of the primal."""
    meets_the_primal(got, case)
