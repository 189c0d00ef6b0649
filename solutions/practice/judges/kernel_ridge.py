from typing import Any

import numpy as np

from autograder.authoring import Array, Frozen, Wrong, array, within


def small_residual(got: Any, case: Frozen) -> None:
    alpha = array(got, case.y.shape, "alpha")
    left = case.K @ alpha + case.lam * alpha
    if not within(error := abs(left - case.y), 1e-3):
        i = int(error.argmax())
        raise Wrong(
            f"Entry {i} of (K + lam·I)·alpha is {left[i]:.5g}, but y[{i}] is {case.y[i]:.5g}.",
            form=alpha,
            mistake=symptom(alpha, case),
        )


def symptom(alpha: Array, case: Frozen) -> str:
    if np.allclose((case.K + case.lam) @ alpha, case.y):
        return "lam_everywhere"
    return "blows_up" if abs(alpha).max() > 1e6 else ""
