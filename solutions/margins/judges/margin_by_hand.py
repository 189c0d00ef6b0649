from typing import Any

import numpy as np

from autograder.authoring import Frozen, Wrong, show, within

from .margin_by_hand_form import plane


def judge(got: Any, case: Frozen) -> None:
    u = plane(got)
    if within(abs(u - np.append(*case.want)), 0.01):
        return
    least = np.min(case.y * (case.X @ u[:2] + u[2]))
    reason = "a wider corridor exists" if abs(least - 1) < 0.005 else "canonical form needs 1"
    raise Wrong(
        f"With w = {show(u[:2])} and b = {show(u[2])} the least y·f is {least:.4g}, but {reason}.",
        form=u.round(2),  # answers are typed to a few places
    )
