"""Argument checks, keyed by the names that the notation gives to arguments."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
P = ParamSpec("P")
R = TypeVar("R")

# One letter an axis. Within a call, a letter stands for one size.
AXES = {
    "X": "nd", "Z": "md", "K": "nn", "K_new": "mn", "y": "n", "w": "d", "alpha": "n", "xi": "n",
    "X_train": "nd", "X_test": "md", "K_nm": "nm", "K_mm": "mm", "scores": "n", "decisions": "mp",
    "b": "", "coef0": "",
}  # fmt: skip
POSITIVE = {"C", "gamma", "lam", "tol"}
LEAST_COUNT = {"degree": 0, "epochs": 0, "n_features": 2, "n_classes": 2}


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """Convert a function's arguments to floats, or raise a ValueError that names the bad one."""
    signature = inspect.signature(function)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        bound = signature.bind(*args, **kwargs)
        sizes: dict[str, tuple[int, str]] = {}
        for name, value in bound.arguments.items():
            bound.arguments[name] = _argument(name, value, sizes)
        return function(*bound.args, **bound.kwargs)

    return call


def floats(name: str, value: Any) -> Array:
    try:
        array = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must hold numbers only, got {value!r:.60}") from None
    if np.isnan(array).any() or (name != "C" and np.isinf(array).any()):
        raise ValueError(f"{name} must be finite, but it holds NaN or infinity")
    return array


def require_both_classes(y: Array) -> None:
    if (y == y[0]).all():
        raise ValueError(f"y must hold both classes, but every label is {y[0]:+.0f}")


def _argument(name: str, value: Any, sizes: dict[str, tuple[int, str]]) -> Any:
    if name in POSITIVE:
        number = floats(name, value)
        if number.ndim or number <= 0:
            raise ValueError(f"{name} must be a positive number, got {value!r:.60}")
        return float(number)
    if name in LEAST_COUNT:
        number = floats(name, value)
        if number.ndim or number % 1 or number < LEAST_COUNT[name]:
            raise ValueError(f"{name} must be a whole number >= {LEAST_COUNT[name]}, got {value}")
        return int(number)
    if name not in AXES:
        return value
    array, axes = floats(name, value), AXES[name]
    if array.ndim != len(axes) or not array.size:
        raise ValueError(f"{name} must have shape ({', '.join(axes)}), got {array.shape}")
    for axis, size in zip(axes, array.shape, strict=True):
        known, source = sizes.setdefault(axis, (size, name))
        if size != known:
            raise ValueError(
                f"{name} must have shape ({', '.join(axes)}) with {axis} = {known} as in "
                f"{source}, got {array.shape}"
            )
    if name == "y" and (abs(array) != 1).any():
        raise ValueError(f"y must hold only -1 and +1, got {array[abs(array) != 1][0]:g}")
    return array if axes else float(array)
