"""What a judge function is built from."""

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from typing import Any

import numpy as np

from .plain import Array

# The audit scales every tolerance, to find cases that sit near one.
LENIENCE: ContextVar[float] = ContextVar("lenience", default=1.0)


class Wrong(Exception):
    """The answer is wrong, and the message says which property broke.

    `form` is a canonical form of the answer, compared with known mistakes in place of the raw
    output. `mistake` names a known mistake outright, from its symptom.
    """

    def __init__(self, message: str, *, form: Any = None, mistake: str = "") -> None:
        super().__init__(message)
        self.form, self.mistake = form, mistake


def within(error: Any, tolerance: Any) -> bool:
    """Whether every error is at most its tolerance. NaN never is."""
    return bool(np.asarray(error <= tolerance * LENIENCE.get()).all())


def show(value: Any, depth: int = 0) -> str:
    """A short rendering for feedback."""
    if isinstance(value, np.ndarray):
        if value.size > 48 or not value.size:
            return f"an array of shape {value.shape}"
        value = value.tolist()
    if isinstance(value, float):
        return f"{value + 0:.7g}"
    if isinstance(value, list | tuple | dict) and (len(value) > 48 or depth > 2):
        return f"a {type(value).__name__} of {len(value)} items"
    if isinstance(value, list | tuple):
        text = "[" + ", ".join(show(item, depth + 1) for item in value) + "]"
    elif isinstance(value, dict):
        text = "{" + ", ".join(f"{k!r}: {show(v, depth + 1)}" for k, v in value.items()) + "}"
    else:
        text = repr(value)
    return text if len(text) <= 600 else text[:600] + "…"


def numbers(got: Any, what: str = "The result") -> Array:
    """`got` as finite floats of any shape."""
    if isinstance(got, list) and all(isinstance(g, np.ndarray) and g.size == 1 for g in got):
        got = [g.item() for g in got]
    try:
        values = np.asarray(got)
    except ValueError:
        values = np.asarray(None)
    if values.dtype.kind not in "biuf":
        raise Wrong(f"{what} should be made of numbers, but it is {show(got)}.")
    if not np.isfinite(values).all():
        raise Wrong(f"{what} holds NaN or infinity: {show(got)}.")
    return values.astype(float, copy=False)


def array(got: Any, shape: Sequence[int], what: str = "The result") -> Array:
    """`got` in this shape. Axes of length 1 may come and go; nothing is broadcast."""
    values, shape = numbers(got, what), tuple(shape)
    if [n for n in values.shape if n != 1] == [n for n in shape if n != 1]:
        return values.reshape(shape)
    should = f"have shape {shape}" if shape else "be one number"
    message = f"{what} should {should}, but it has shape {values.shape}."
    if len(shape) == 1 and values.shape == shape * 2:
        message += " A column and a flat vector broadcast to a square: look for a stray axis."
    raise Wrong(message, form=values)


def number(got: Any, what: str = "The result") -> float:
    return float(array(got, (), what))


def truth(got: Any, what: str = "The result") -> bool:
    several = isinstance(got, list | np.ndarray) and np.iterable(got) and len(got) > 1
    if not several and (value := array(got, (), what)) in (0, 1):
        return bool(value)
    message = f"{what} should be True or False, but it is {show(got)}."
    if several:
        message += " Should it hold for all the entries? np.all gives one verdict."
    raise Wrong(message)


def unpack(got: Any, *names: str) -> list[Any]:
    """The items of a returned tuple, one for each name."""
    if not isinstance(got, list | np.ndarray) or len(got) != len(names):
        raise Wrong(f"The result should be ({', '.join(names)}), but it is {show(got)}.")
    return list(got)


def entries(got: Any, *keys: str) -> list[Any]:
    """The values of a returned dict, one for each key."""
    if not isinstance(got, dict) or not set(keys) <= set(got):
        raise Wrong(f"The result should be a dict with keys {list(keys)}, but it is {show(got)}.")
    return [got[key] for key in keys]


def close(got: Any, want: Any, what: str = "The result", tolerance: float = 1e-6) -> None:
    """Require each entry to be within tolerance·max(1, |want|) of the expected one."""
    want = np.asarray(want, dtype=float)
    values = array(got, want.shape, what)
    error = abs(values - want) / np.maximum(1, abs(want))
    if within(error, tolerance):
        return
    if want.size <= 12:
        message = f"{what} is {show(values)}, but it should be {show(want)}."
    else:
        at = np.unravel_index(error.argmax(), error.shape)
        message = (
            f"{what} has {values[at]:.7g} at index {[int(i) for i in at]}, "
            f"where it should have {want[at]:.7g}."
        )
    raise Wrong(message, form=values)


def nearest(got: Any, want: Any, others: Mapping[str, Any], share: float = 0.1) -> str:
    """The name of the other result that `got` approximates, or "" if there is none.

    Near means within this share of that result's own distance from `want`.
    """
    misses = {name: np.linalg.norm(np.subtract(got, other)) for name, other in others.items()}
    name = min(misses, key=lambda name: float(misses[name]))
    return name if misses[name] < share * np.linalg.norm(np.subtract(want, others[name])) else ""


def same_value(got: Any, case: Any) -> None:
    """By default, the reference's number, array, bool or text, or a tuple or dict of such."""
    try:
        _same(got, case.want, "The result")
    except Wrong as wrong:
        if isinstance(case.want, list | dict):
            wrong.form = None  # the whole result, and not the one item
        raise


def _same(got: Any, want: Any, what: str) -> None:
    if isinstance(want, dict):
        for key, item in zip(want, entries(got, *want), strict=True):
            _same(item, want[key], f"Entry {key!r}")
    elif isinstance(want, str):
        if not isinstance(got, str) or got != want:
            raise Wrong(f"{what} is {show(got)}, but it should be {show(want)}.", form=got)
    elif isinstance(want, list) and any(isinstance(item, np.ndarray | list | str) for item in want):
        names = [f"item {i}" for i in range(len(want))]
        for name, item, expected in zip(names, unpack(got, *names), want, strict=True):
            _same(item, expected, name.capitalize())
    elif not isinstance(want, bool):
        close(got, want, what)
    elif (said := truth(got, what)) != want:
        raise Wrong(f"{what} is {said}, but it should be {want}.", form=said)
