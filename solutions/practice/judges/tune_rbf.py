import warnings
from typing import Any

import numpy as np

from autograder.authoring import Frozen, Wrong, number, unpack, within


def accurate_on_new_points(got: Any, case: Frozen) -> None:
    first, second = unpack(got, "C", "gamma")
    if isinstance(second, str):
        raise Wrong(f"gamma should be a number, but it is {second!r:.40}.", mistake="gamma_by_name")
    C, gamma = number(first, "C"), number(second, "gamma")
    if C <= 0 or gamma <= 0:
        raise Wrong(f"C and gamma must be positive, but they are {C:.4g} and {gamma:.4g}.")
    if within(error := error_rate(C, gamma, case), 0.2 + 1e-9):  # exactly 80% passes
        return
    raise Wrong(
        f"With C = {C:.4g} and gamma = {gamma:.4g}, the SVM gets {1 - error:.0%} of the held-out "
        "points right. It needs 80%.",
        mistake=symptom(C, gamma, case),
    )


def symptom(C: float, gamma: float, case: Frozen) -> str:
    if 0.15 < C * case.unit**2 < 30 and error_rate(gamma, C, case) < 0.1:
        return "pair_swapped"
    sharpness = gamma * case.unit**2
    if sharpness < 0.1:
        return "gamma_too_small"
    return "memorised" if sharpness > 30 else ""


def error_rate(C: float, gamma: float, case: Frozen) -> float:
    from sklearn.svm import SVC

    # An absurd C may never converge. Sound pairs need a small fraction of these iterations.
    model = SVC(C=C, gamma=gamma, max_iter=100_000)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return float(np.mean(model.fit(case.X, case.y).predict(case.X_held) != case.y_held))
        except ValueError:  # the coefficients overflowed
            return 1.0
