from typing import Any

import numpy as np

from autograder.authoring import Frozen, rows, same_objective, same_region, unpack

OBJECTIVE, CONSTRAINTS = "objective", "constraints"


def judge(got: Any, case: Frozen) -> None:
    Q, p, A, c = unpack(got, "Q", "p", "A", "c")
    want_Q, want_p, want_A, want_c = case.want
    if case.part == OBJECTIVE:
        same_objective(Q, p, want_Q, want_p, "Q p")
    else:
        same_region(-rows(A, c, len(want_p), "A c"), -np.column_stack([want_A, want_c]), "(b, w)")
