from typing import Any

from autograder.authoring import Frozen, Wrong, array, show, within


def optimal(got: Any, case: Frozen) -> None:
    alpha = array(got, (4,), "The answer")
    if within(abs(alpha - case.alpha), 0.0101):
        return
    if alpha.min() < -0.01:
        reason = "it has a negative entry"
    elif abs(alpha @ case.y) > 0.04:
        reason = f"y·alpha is {alpha @ case.y:.3g}, not 0"
    else:
        reason = "another feasible alpha has a higher dual value"
    raise Wrong(f"{show(alpha)} is not optimal: {reason}.", form=alpha.round(2))
