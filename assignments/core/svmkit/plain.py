"""Plain data: None, bools, numbers, strings, arrays, lists and dicts. Nothing else is judged."""

import json
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Iterator, Mapping, ValuesView
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
MOST_ITEMS = 200_000  # outside arrays, in one message
MOST_NUMBERS = 1_000_000  # in one result
DEEPEST = 40
DTYPES = {"b": "|b1", "i": "<i8", "u": "<i8", "f": "<f8"}


class NotPlainError(ValueError):
    """A value, or a message, that is not plain data of a sensible size."""


def plain(value: Any, depth: int = 0) -> Any:
    """A plain copy of what an answer returned, in whichever of the usual containers."""
    if value is None or value is ...:
        return None
    if type(value) in (bool, float, str):
        return value
    if depth > DEEPEST:
        raise NotPlainError("it is nested too deeply")
    if type(value) is int:
        return value if abs(value) < 2**63 else float(value)
    if isinstance(value, np.ndarray | np.generic):
        return _plain_array(np.asarray(value), depth)
    if isinstance(value, Mapping):
        return {str(key): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        value = sorted(value)
    if isinstance(value, list | tuple | range | Iterator | ValuesView):
        return _plain_list(list(islice(value, MOST_NUMBERS + 1)), depth)
    library = type(value).__module__.partition(".")[0]
    if library == "cvxopt":
        from cvxopt import matrix

        return _plain_array(np.array(matrix(value)), depth)
    if library == "sympy" and not getattr(value, "is_Matrix", False):
        return float(value) if value.is_number else str(value)
    if hasattr(value, "toarray"):
        value = value.toarray()
    if hasattr(value, "__array__") or isinstance(value, complex):
        return _plain_array(np.asarray(value), depth)
    if hasattr(value, "__float__"):
        return float(value)
    raise NotPlainError(f"{type(value).__name__} is not a number, array, string, list or dict")


def _plain_list(items: list[Any], depth: int) -> Any:
    if len(items) > MOST_NUMBERS:
        raise NotPlainError("it is far too large")
    if len(items) > 100 and all(isinstance(item, float) for item in items):
        return np.array(items)
    return [plain(item, depth + 1) for item in items]


def _plain_array(array: NDArray[Any], depth: int) -> Any:
    if array.size > 50 * MOST_NUMBERS:  # pictures may pass more than a result holds
        raise NotPlainError(f"an array of shape {array.shape} is far too large")
    if array.dtype.kind == "c":
        if (abs(array.imag) > 1e-7 * abs(array).max(initial=0)).any():
            raise NotPlainError("it holds complex numbers")
        array = array.real
    if array.dtype.kind not in DTYPES:
        return plain(array.tolist(), depth + 1)
    array = array.astype(DTYPES[array.dtype.kind], order="C")
    return array if array.ndim else array.item()


def size(value: Any) -> int:
    """How many numbers, or characters, a plain value holds."""
    if isinstance(value, list | dict):
        return sum(map(size, value.values() if isinstance(value, dict) else value))
    return (
        value.size if isinstance(value, np.ndarray) else len(value) if isinstance(value, str) else 1
    )


def encode(value: Any, fields: Callable[[Any], Any] = vars) -> bytes:
    """JSON, with each array as {"$array": [dtype, shape, base64]}, and a record as its `fields`."""

    def default(item: Any) -> Any:
        return _encode_array(item) if isinstance(item, np.ndarray) else fields(item)

    return json.dumps(value, default=default, separators=(",", ":")).encode()


def decode(data: bytes | str) -> Any:
    return json.loads(data, object_hook=_decode_array)


def decode_untrusted(data: bytes) -> Any:
    """As `decode`, for bytes that may be anything."""
    if data.count(b",") + data.count(b"[") + data.count(b"{") > MOST_ITEMS:
        raise NotPlainError("it has too many items")
    try:
        return decode(data)
    except (ValueError, TypeError, OverflowError, RecursionError):
        raise NotPlainError("it is not plain data") from None


def _encode_array(array: NDArray[Any]) -> dict[str, Any]:
    text = b2a_base64(array.tobytes(), newline=False).decode()
    return {"$array": [array.dtype.str, array.shape, text]}


def _decode_array(fields: dict[str, Any]) -> Any:
    if "$array" not in fields:
        return fields
    dtype, shape, text = fields["$array"]
    if dtype not in DTYPES.values() or not shape or max(shape) > MOST_NUMBERS:
        raise ValueError("not an array of ours")
    array = np.frombuffer(a2b_base64(text), dtype).reshape(shape)
    if not array.size and np.prod([max(n, 1) for n in shape], dtype=float) > MOST_NUMBERS:
        raise ValueError("an empty array with an enormous shape")
    return array.copy()
