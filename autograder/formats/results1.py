"""Results format 1: a ledger, a cache of results, and the views. It kept no submissions."""

import json
import re
import zipfile
from pathlib import Path

import msgspec
from msgspec import Struct

from ..kit.marks import Mark, PartMark
from ..model.doubts import Doubt, OutOfTime, RuledOut
from ..model.result import Ambiguous, Fault, Graded, MarkedAnswer, Result, Unreadable, digest
from ..model.written import WrittenAnswer
from ..notebook.dependencies import Excerpt

NOT_PERMITTED = "is not one of the libraries permitted in this lab"
BLANK = digest("''")  # the digest of a written answer with nothing in it
NOT_KEPT = "(The text is in the notebook, which this folder did not keep.)"


class Marked(Struct):
    row: str  # the sheet's mark, comment and reason, joined by |
    answer: str


class Student(Struct):
    file: str
    submission: str = ""
    scores: dict[str, float] = {}  # the autograder's own
    answers: dict[str, str] = {}  # digests; that of the files is under "total"
    marked: dict[str, Marked] = {}


class Ledger(Struct):
    lab: str
    format: int
    exercises: dict[str, str] = {}  # digests, as last graded
    questions: list[str] = []
    students: dict[str, Student] = {}
    options: dict[str, str] = {}  # paths from the results folder, and the column


class Test(Struct):
    name: str
    max_score: float
    output: str
    score: float | None = None


class Summary(Struct):
    status: str
    penalty: float
    awaiting: list[str] = []


class Page(Struct):
    """results/STUDENT.json."""

    output: str
    tests: list[Test]
    extra_data: Summary
    score: float | None = None


class _Part(Struct):
    name: str
    points: float
    passed: bool
    feedback: str = ""


class _Mark(Struct):
    name: str
    parts: list[_Part]
    hints: dict[str, str] = {}
    answered: bool = True
    notes: list[str] = []


class _Excerpt(Struct):
    cell: int
    line: int
    text: str


class _Answer(Struct):
    mark: _Mark
    digest: str
    public_passed: bool = True
    public_feedback: str = ""
    code: list[_Excerpt] = []
    outputs: str = ""
    unsettled: str = ""


class _Written(Struct):
    digest: str
    text: str
    lost: bool = False


class Cached(Struct):
    """.svmlab/results/STUDENT.json."""

    status: str = "graded"
    reason: str = ""
    answers: dict[str, _Answer] = {}
    written: dict[str, _Written] = {}
    notes: list[str] = []
    files: str = ""


def page(out: Path, student: Student) -> Page | None:
    """None for someone who was not in the last run."""
    try:
        return msgspec.json.decode((out / f"results/{student.file}.json").read_bytes(), type=Page)
    except (FileNotFoundError, msgspec.MsgspecError):
        return None


def cached(out: Path, file: str) -> Cached | None:
    try:
        return msgspec.json.decode((out / f".svmlab/results/{file}.json").read_bytes(), type=Cached)
    except (FileNotFoundError, msgspec.MsgspecError):
        return None


def kept(out: Path, student: Student, shown: Page) -> Cached:
    """The result behind the page. The cache was safe to delete, and held no refusal or fault."""
    found = cached(out, student.file)
    status, _, reason = shown.output.removesuffix(".").partition(": ")
    if not shown.tests and status in ("Grader fault", "Not graded", "Needs review"):
        return Cached(status.lower(), reason)
    if found and found.files == student.answers.get("total"):
        return found
    tests = {test.name: test for test in shown.tests}
    answers = {
        name: _from_page(tests[name], score, student.answers[name])
        for name, score in student.scores.items()
        if name in tests
    }
    written = {
        name: _Written(answer, "" if answer == BLANK else NOT_KEPT)
        for name, answer in student.answers.items()
        if name not in (*student.scores, "total")
    }
    return Cached(answers=answers, written=written, notes=[shown.output] if shown.output else [])


def result(data: bytes) -> Result:
    old = msgspec.json.decode(data, type=Cached)
    if old.status == "grader fault":
        return Fault(f"{old.reason} (pass its download again)")
    if old.status != "graded":
        return Ambiguous(old.reason) if old.status == "needs review" else Unreadable(old.reason)
    return Graded(
        notebook="",
        answers={name: _answer(answer) for name, answer in old.answers.items()},
        written={
            name: WrittenAnswer(digest=answer.digest, text=answer.text, lost=answer.lost)
            for name, answer in old.written.items()
        },
        notes=tuple(old.notes),
    )


def _from_page(test: Test, score: float, answer: str) -> _Answer:
    parts = [_Part("the rest", score, True)] if score else []
    if score < test.max_score:
        parts.append(_Part("some cases", test.max_score - score, False, test.output))
    waiting = re.match(r"A TA will mark this, because (.*)\.", test.output)
    return _Answer(_Mark(test.name, parts), answer, unsettled=waiting[1] if waiting else "")


def _answer(old: _Answer) -> MarkedAnswer:
    mark = Mark(
        name=old.mark.name,
        parts=tuple(PartMark(**msgspec.structs.asdict(part)) for part in old.mark.parts),
        hints=old.mark.hints,
        answered=old.mark.answered,
        notes=tuple(old.mark.notes),
    )
    check = PartMark(
        name="public cases", points=0, passed=old.public_passed, feedback=old.public_feedback
    )
    return MarkedAnswer(
        mark=mark,
        public=Mark(name=mark.name, parts=(check,)),
        digest=old.digest,
        code=tuple(Excerpt(cell=e.cell, line=e.line, text=e.text) for e in old.code),
        outputs=old.outputs,
        barred_library=NOT_PERMITTED in mark.feedback,
        doubt=_doubt(old.unsettled),
    )


def _doubt(unsettled: str) -> Doubt | None:
    if ruled_out := re.fullmatch(r"it uses (.*), which this exercise rules out", unsettled):
        return RuledOut(tuple(ruled_out[1].split(", ")))
    return OutOfTime() if unsettled else None


def graded_by(ledger: Ledger, release_zip: Path) -> bool:
    """Whether this release has the exercises that gave the ledger its results."""
    with zipfile.ZipFile(release_zip) as archive:
        exercises = json.loads(archive.read("release.json"))["exercises"]
    return all(
        ledger.exercises.get(exercise["name"])
        == digest(json.dumps(exercise, separators=(",", ":")))
        for exercise in exercises
    )
