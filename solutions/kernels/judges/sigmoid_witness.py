from typing import Any

import numpy as np

from autograder.authoring import Array, Frozen, Wrong, array, numbers, show, unpack, within


def shows_a_negative_direction(got: Any, case: Frozen) -> None:
    X, v = map(numbers, unpack(got, "X", "v"), ("X", "v"))
    try:
        require_a_witness(X, v, case)
    except Wrong:
        if X.ndim != 1 or v.ndim != 2:
            raise
        message = "Your first item is a vector, and your second a matrix."
        raise Wrong(message, form="order", mistake="swapped") from None


def require_a_witness(X: Array, v: Array, case: Frozen) -> None:
    if X.ndim < 2:
        X = X.reshape((1, X.size) if v.size == 1 else (X.size, 1))
    if X.ndim > 2 or not X.size or len(X) > 500 or X.shape[1] > 100:
        raise Wrong(f"X should be (n, d), with n ≤ 500 and d ≤ 100, but it has shape {X.shape}.")
    v = array(v, (len(X),), "v, with an entry for each row of X,")
    if not v.any():
        raise Wrong("v is all zeros, so vᵀKv = 0.", form="zero", mistake="zero_vector")
    K = numbers(np.tanh(case.gamma * (X @ X.T) + case.coef0), "The matrix K of your points")
    v = v / abs(v).max()
    ratio = v @ K @ v / (v @ v)
    if within(ratio, -1e-9):
        return
    message = f"With X = {show(X)}, vᵀKv / ‖v‖² is {ratio:.3g}. It should be below -1e-9."
    if within(np.linalg.eigvalsh(K)[0], -1e-9):
        message += " These points would do here, with another v."
        raise Wrong(message, form="direction", mistake="wrong_direction")
    message += " No v can work for these points here."
    if np.ptp(K) < 1e-6 and K.min() > 0.99:
        raise Wrong(message, form="flat", mistake="saturated")
    raise Wrong(message, form="points", mistake="harmless_points")
