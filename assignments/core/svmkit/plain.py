"""Plain data: None, bools, numbers, strings, arrays, lists and dicts. Nothing else is judged."""

import json
import re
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
SENT_DTYPES = {name: np.dtype(name) for name in DTYPES.values()}
SCALARS = (bool, float, str)
# In JSON: a backslash, a whole surrogate pair, or half of one, which no file or message can hold.
ESCAPE = re.compile(r"\\(?:\\|ud[89ab]..\\ud[c-f]..|(?P<half>ud[89a-f]..))", re.IGNORECASE)


class NotPlainError(ValueError):
    """A value, or a message, that is not plain data of a sensible size."""


def plain(value: Any, depth: int = 0) -> Any:
    """A plain copy of what an answer returned, in whichever of the usual containers."""
    if value is None or value is ...:
        return None
    if type(value) in SCALARS:
        return value
    if depth > DEEPEST:
        raise NotPlainError("it is nested too deeply")
    if type(value) is int:
        return value if abs(value) < 2**63 else float(value)
    if type(value) in (np.bool_, np.float64):
        return value.item()
    if isinstance(value, (np.ndarray, np.generic)):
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
    match value:
        case np.ndarray():
            return value.size
        case dict():
            return sum(map(size, value.values()))
        case list():
            return sum(map(size, value))
        case str():
            return len(value)
    return 1


def _as_text(numbers: bytes) -> str:
    return b2a_base64(numbers, newline=False).decode()


def encode(
    value: Any, fields: Callable[[Any], Any] = vars, put: Callable[[bytes], Any] = _as_text
) -> bytes:
    """JSON, with a record as its `fields`, and an array as {"$array": [dtype, shape, numbers]}.

    `put` gives what stands for an array's bytes, which by default is their base64.
    """

    def default(item: Any) -> Any:
        if isinstance(item, np.ndarray):
            return {"$array": [item.dtype.str, item.shape, put(item.tobytes())]}
        return fields(item)

    return json.dumps(value, default=default, separators=(",", ":"), check_circular=False).encode()


def decode(data: bytes | str, get: Callable[[Any], bytes] = a2b_base64) -> Any:
    """`get` undoes the `put` of `encode`, and is called in the same order."""

    def restored(fields: dict[str, Any]) -> Any:
        if "$array" not in fields:
            return fields
        dtype, shape, numbers = fields["$array"]
        return _array(get(numbers), dtype, shape)

    return json.loads(data, object_hook=restored)


def decode_untrusted(data: bytes, get: Callable[[Any], bytes] = a2b_base64) -> Any:
    """As `decode`, for bytes that may be anything."""
    if data.count(b",") + data.count(b"[") + data.count(b"{") > MOST_ITEMS:
        raise NotPlainError("it has too many items")
    text = ESCAPE.sub(
        lambda found: "?" if found["half"] else found[0], data.decode(errors="replace")
    )
    try:
        return decode(text, get)
    except (ValueError, TypeError, OverflowError, RecursionError):
        raise NotPlainError("it is not plain data") from None


def _array(numbers: bytes, dtype: str, shape: list[int]) -> NDArray[Any]:
    if dtype not in SENT_DTYPES or not shape or max(shape) > MOST_NUMBERS:
        raise ValueError("not an array of ours")
    array = np.frombuffer(numbers, SENT_DTYPES[dtype]).reshape(shape)
    if not numbers and np.prod([max(n, 1) for n in shape], dtype=float) > MOST_NUMBERS:
        raise ValueError("an empty array with an enormous shape")
    return array.copy()
