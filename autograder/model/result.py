"""What goes into grading, and what comes out. Every front end and report is drawn from a Result."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from typing import ClassVar

from msgspec import Struct

from ..kit.marks import Mark
from ..notebook.dependencies import Excerpt
from .doubts import Doubt
from .written import WrittenAnswer


@dataclass(frozen=True)
class Submission:
    """The files that one student handed in at one time."""

    student: str
    files: Mapping[str, bytes]


class Status(StrEnum):
    GRADED = "graded"
    NEEDS_REVIEW = "needs review"
    NOT_GRADED = "not graded"
    FAULT = "grader fault"
    MISSING = "missing"


class MarkedAnswer(Struct, frozen=True, kw_only=True):
    """One exercise of one submission."""

    mark: Mark
    public: Mark  # on the public cases alone, untouched by anything that followed a hidden input
    digest: str  # of its code and of all that the code depends on, the student's files included
    code: tuple[Excerpt, ...] = ()  # its definition, and the student's statements behind it
    calls: tuple[str, ...] = ()  # the other exercises that it uses
    outputs: str = ""  # a digest, shared by answers that are wrong in the same unnamed way
    barred_library: bool = False  # it failed on a library that the lab does not permit
    doubt: Doubt | None = None
    fits_variants: tuple[str, ...] = ()  # the others, for which a wrong by-hand answer is right


class Graded(Struct, frozen=True, kw_only=True, tag=True):
    """The notebook was run. A TA may still have something to settle."""

    status: ClassVar[Status] = Status.GRADED
    notebook: str  # which of the submission's files
    answers: dict[str, MarkedAnswer]
    written: dict[str, WrittenAnswer]
    notes: tuple[str, ...] = ()  # on lines of the notebook that failed or were not run
    variant: str = ""  # empty if the release has none
    typed_id: str = ""  # the id in the notebook, which chose the variant


class Ambiguous(Struct, frozen=True, tag=True):
    """Only a TA can say which file counts."""

    status: ClassVar[Status] = Status.NEEDS_REVIEW
    reason: str


class Unreadable(Struct, frozen=True, tag=True):
    """There is no usable notebook."""

    status: ClassVar[Status] = Status.NOT_GRADED
    reason: str


class Fault(Struct, frozen=True, tag=True):
    """Our fault or the machine's, and never the student's."""

    status: ClassVar[Status] = Status.FAULT
    reason: str
    traceback: str = ""


Result = Graded | Ambiguous | Unreadable | Fault


def checksum(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def digest(text: str) -> str:
    return checksum(text.encode(errors="replace"))


def files_digest(files: Mapping[str, bytes]) -> str:
    listing = sorted((name, sha256(data).digest()) for name, data in files.items())
    return sha256(repr(listing).encode()).hexdigest()[:32]
