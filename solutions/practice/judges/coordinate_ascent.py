from typing import Any

import numpy as np

from autograder.authoring import (
    Array,
    Frozen,
    array,
    require_optimal,
    shortfall,
)


def optimal(got: Any, case: Frozen) -> None:
    alpha = array(got, case.y.shape, "alpha")
    require_optimal(alpha, case, equality=False, mistake=symptom(alpha, case))


def symptom(alpha: Array, case: Frozen) -> str:
    for name, other in {"times_the_labels": case.centre * case.y, **case.nearby}.items():
        if np.linalg.norm(alpha - other) < 0.2 * np.linalg.norm(case.centre - other):
            return str(name)
    if alpha.min() < -0.01 * case.C and alpha.max() <= case.C:
        return "no_floor"
    if alpha.min() >= 0 and alpha.max() > 1.01 * case.C:
        return "no_ceiling"
    return "steps_go_downhill" if shortfall(alpha, case) > 0.99 * case.optimum else ""
