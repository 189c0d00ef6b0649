"""Everything that passes between the judge's process and a worker.

    judge                worker
    Load          ──▶
                  ◀──    Plan       before any student code runs, so it can be believed
                  ◀──    Imported
                  ◀──    Loaded     from here on, the student's code could have written it
    [Ask, …]      ──▶
                  ◀──    Answered   one for each Ask

Two kinds of Load change what follows Loaded. One with `not_to_edit` is followed by BenchRequests,
each with its reply. One with `borrowed` sends Borrowing in place of Answered, and gets a Lent for
each call of the model that it asks for.

Each message is plain data, behind its length. A request is MessagePack, which is quick to read. A
reply is JSON, whose items can be counted before it is read, then a zero byte and its arrays' bytes.
"""

import struct
from dataclasses import dataclass, field, is_dataclass
from io import BytesIO
from typing import Any, TypeVar, get_args

import msgspec
import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from ..kit.outcomes import Outcome
from ..kit.plain import SENT_DTYPES, NotPlainError, decode_untrusted, encode
from ..kit.pointing.bench import Attempt
from ..kit.pointing.clues import Symptoms
from ..kit.pointing.edits import Size
from ..kit.runs.kinds import RunKind
from ..kit.runs.run import Setback
from ..notebook.dependencies import Dependencies
from ..notebook.program import Place

T = TypeVar("T")
LENGTH = struct.Struct("<I")
END_OF_JSON = b"\0"
OUTCOMES = {kind.__name__: kind for kind in get_args(Outcome)}


@dataclass(frozen=True, kw_only=True)
class Load:
    kind: RunKind
    cells: list[tuple[int, str]]
    answers: dict[str, list[str]]  # with the names that each may not use
    modules: list[str]  # that it may import, besides the permitted libraries
    skip: tuple[Setback, ...] = ()  # the statements that ended earlier workers
    # The answers that the model is to stand in for, with how many arguments each takes.
    borrowed: dict[str, int] = field(default_factory=dict)
    not_to_edit: list[str] | None = None  # the other answers, if its one answer is to be edited


@dataclass(frozen=True, kw_only=True)
class Plan:
    libraries: list[str] = field(default_factory=list)  # that it will import, to be preloaded
    # The rest is of the fast run only.
    dependencies: dict[str, Dependencies] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    takes_shortcuts: bool = False


@dataclass(frozen=True)
class Imported:
    pass


@dataclass(frozen=True)
class Loaded:
    setbacks: list[Setback]
    out_of_memory: bool


@dataclass(frozen=True)
class Ask:
    name: str
    cases: list[tuple[int, list[list[Any]]]]  # each one's number, and the arguments of its calls


@dataclass(frozen=True, kw_only=True)
class Answered:
    tagged: list[tuple[str, Any]]  # each outcome's kind, and its fields
    ruled_out: list[str]  # what the answer uses and may not
    out_of_memory: bool

    @staticmethod
    def tag(outcome: Outcome) -> tuple[str, Any]:
        return type(outcome).__name__, outcome

    def outcomes(self) -> list[Outcome]:
        try:
            return [msgspec.convert(fields, OUTCOMES[kind]) for kind, fields in self.tagged]
        except (KeyError, msgspec.ValidationError):
            raise NotPlainError("it holds no outcome") from None


@dataclass(frozen=True, kw_only=True)
class BenchRequest:
    """A call of one of a Bench's methods, with its argument."""

    edits: Size | None = None
    attempt: Attempt | None = None
    pointer: int | None = None
    clues: Symptoms | None = None


@dataclass(frozen=True)
class ModelCall:
    name: str
    args: list[Any]


@dataclass(frozen=True, kw_only=True)
class Borrowing:
    call: ModelCall | None = None
    answered: Answered | None = None


@dataclass(frozen=True)
class Lent:
    value: Any  # None if the model did not return one


class Progress:
    """Shared memory in which a worker says what it is doing, so that each step can be timed."""

    SIZE = 24

    def __init__(self, memory: Any) -> None:
        self._numbers = memoryview(memory).cast("q")

    @property
    def step(self) -> int:
        return self._numbers[0]

    @property
    def place(self) -> Place:
        """The statement in hand."""
        return Place(self._numbers[1], self._numbers[2])

    @property
    def case(self) -> int:
        return self._numbers[1]

    def begin_statement(self, place: Place) -> None:
        self._numbers[1], self._numbers[2] = place.cell, place.line
        self.begin_step()

    def begin_case(self, number: int) -> None:
        self._numbers[1] = number

    def begin_step(self) -> None:
        self._numbers[0] += 1


def framed(data: bytes) -> bytes:
    return LENGTH.pack(len(data)) + data


def packed(request: object) -> bytes:
    return msgpack.encode(request, enc_hook=_packed_array)


def packed_list(requests: list[bytes]) -> bytes:
    """One request that holds others. Asks are packed once for the class, and only joined."""
    return b"".join(map(framed, requests))


def from_judge(data: bytes, kind: type[T]) -> T:
    return msgpack.decode(data, type=kind, ext_hook=_unpacked_array)


def _packed_array(array: NDArray[Any]) -> msgpack.Ext:
    return msgpack.Ext(0, msgpack.encode((array.shape, array.dtype.str, array.tobytes())))


def _unpacked_array(code: int, data: memoryview) -> NDArray[Any]:
    shape, dtype, numbers = msgpack.decode(data)
    return np.ndarray(shape, SENT_DTYPES[dtype], numbers).copy()


def as_reply(message: object) -> bytes:
    numbers = BytesIO()
    text = encode(message, _fields, put=numbers.write)  # an array's length stands for its bytes
    return END_OF_JSON.join([text, numbers.getbuffer()])


def from_worker(data: bytes, kind: type[T]) -> T:
    """Raises NotPlainError for anything but a message of that kind."""
    stream = BytesIO(data)  # each byte is read once, so no array is had for free
    text = stream.read(data.find(END_OF_JSON))
    stream.read(len(END_OF_JSON))
    try:
        return msgspec.convert(decode_untrusted(text, stream.read), kind)
    except msgspec.ValidationError:
        raise NotPlainError(f"it is no {kind.__name__}") from None


def _fields(value: Any) -> Any:
    if is_dataclass(value):
        return vars(value)
    return value.value  # an Enum
