from typing import Any

import numpy as np

from autograder.authoring import Frozen, Wrong, nearest, number, unpack, within


def least_log_loss(got: Any, case: Frozen) -> None:
    first, second = unpack(got, "A", "B")
    A, B = number(first, "A"), number(second, "B")
    if not within(extra := excess(A, B, case), 1e-3):
        raise Wrong(
            f"With A = {A:.4g} and B = {B:.4g}, the mean log-loss is {extra:.3g} above its least "
            "value. 0.001 is allowed.",
            form=[A, B],
            mistake=symptom(A, B, case),
        )


def excess(A: float, B: float, case: Frozen) -> float:
    yours, best = A * case.scores + B, case.want[0] * case.scores + case.want[1]
    change = np.logaddexp(0, -yours) - np.logaddexp(0, -best) + case.targets * (yours - best)
    return float(change.mean())


def symptom(A: float, B: float, case: Frozen) -> str:
    if excess(-A, -B, case) < 1e-3:
        return "signs_reversed"
    if excess(B, A, case) < 1e-3:
        return "pair_swapped"
    if name := nearest([A, B], case.want, case.nearby, share=0.05):
        return name
    steepness = A / case.want[0]
    if steepness < 0:
        return "falls_with_the_score"
    if steepness > 1.5:
        return "too_steep"
    return "too_flat" if steepness < 0.7 else ""
