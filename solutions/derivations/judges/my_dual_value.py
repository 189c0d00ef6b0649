from typing import Any

from autograder.authoring import Frozen, Wrong, number, within


def the_lower_bound(got: Any, case: Frozen) -> None:
    value = number(got, "D")
    if within(abs(value - case.want), 1e-6 * max(1, abs(case.want))):
        return
    if value > case.primal:
        why = f"That is above the primal optimum, {case.primal:.7g}, which weak duality forbids."
    elif abs(case.want - case.primal) < 1e-7:
        why = f"By strong duality it should equal the primal optimum, {case.primal:.7g}."
    else:
        why = f"The least value of L at these multipliers is {case.want:.7g}."
    raise Wrong(f"You returned {value + 0:.7g}. {why}", form=value)
