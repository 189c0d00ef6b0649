"""One Result for each submission. Every front end and every report is drawn from it."""

from msgspec import Struct

from ..kit.judge import Mark
from ..sandbox.outline import Excerpt

GRADED, REVIEW, NOT_GRADED, FAULT, MISSING = (
    "graded", "needs review", "not graded", "grader fault", "missing",
)  # fmt: skip


class Answer(Struct):
    mark: Mark
    digest: str  # of its code, to notice that it has changed
    public_passed: bool
    public_feedback: str  # made before the worker saw any hidden input
    code: list[Excerpt] = []  # kept only if it lost marks or is unsettled
    outputs: str = ""  # a digest, shared by answers that are wrong in the same way
    unsettled: str = ""  # why a TA must decide


class WrittenAnswer(Struct):
    digest: str
    text: str
    lost: bool = False  # its markers are gone


class Result(Struct):
    """`status` is GRADED if the notebook was run, even when a TA has something left to settle."""

    status: str = GRADED
    reason: str = ""
    answers: dict[str, Answer] = {}
    written: dict[str, WrittenAnswer] = {}
    notes: list[str] = []
    details: str = ""  # of a fault, for whoever mends it
    key: str = ""  # of all that it was computed from
    files: str = ""  # a digest of the submission
