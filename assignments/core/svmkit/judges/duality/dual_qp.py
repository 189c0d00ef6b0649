from typing import Any

import numpy as np

from svmkit.authoring import Array, Frozen, rows, same_objective, same_region, unpack


def same_problem(got: Any, case: Frozen) -> None:
    got = unpack(got, "P", "q", "G", "h", "A", "b")
    if case.part == "objective":
        same_objective(got[0], got[1], case.want[0], case.want[1])
    else:
        same_region(_region(got, len(case.y)), _region(case.want, len(case.y)), "alpha")


def _region(program: list[Any], n: int) -> Array:
    equalities = rows(program[4], program[5], n, "A b")
    return np.vstack([rows(program[2], program[3], n, "G h"), equalities, -equalities])
