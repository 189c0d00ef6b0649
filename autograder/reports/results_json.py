"""Gradescope's results schema, with one entry for each question."""

from typing import Any

from ..course.student import Student
from ..kit.marks import Mark
from ..model.grade import Score
from ..model.result import Graded, MarkedAnswer, Result
from .shown import Shown


def entry(name: str, score: float | None, most: float, output: str, **extra: Any) -> dict[str, Any]:
    """A question that is not settled has no score, so that it can never read as a zero."""
    marks: dict[str, Any] = {}
    if score is not None:
        marks = {"score": score, "status": "passed" if score >= most else "failed"}
    fields = {"name": name, **marks, "max_score": most, "output": output, "output_format": "text"}
    return fields | {"visibility": "after_published", "extra_data": {"mistakes": [], **extra}}


def answer_entry(
    answer: MarkedAnswer, score: float | None, remark: str = "", shown: Mark | None = None
) -> dict[str, Any]:
    """`shown` has the feedback, if that is not to be all of it."""
    mark, shown = answer.mark, shown or answer.mark
    lines = [remark, shown.feedback]
    if score is None:
        why = answer.doubt.reason if answer.doubt else "its earlier mark no longer applies"
        lines.insert(0, f"A TA will mark this, because {why}.")
    found = entry(
        mark.name,
        score,
        mark.possible,
        "\n".join(filter(None, lines)) or "Every case passed.",
        mistakes=list(mark.hints),
        parts={part.name: part.passed for part in mark.parts},
        laws=shown.laws,
        lines=list(shown.lines),
    )
    if score is not None and not mark.possible:  # a warm-up's score cannot tell
        found["status"] = "passed" if mark.passed else "failed"
    return found


def document(result: Result, tests: list[dict[str, Any]], score: float | None) -> dict[str, Any]:
    if isinstance(result, Graded):
        output = "\n\n".join(result.notes)
    else:
        output = f"{result.status.capitalize()}: {result.reason}."
    fields = {
        "output": output,
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    return fields if score is None else {"score": score} | fields


def student_document(student: Student, result: Result, shown: Shown) -> dict[str, Any]:
    """results/STUDENT.json."""
    grade, tests = student.grade, []
    answers = result.answers if isinstance(result, Graded) else {}
    for name, score in grade.scores.items():
        if answer := answers.get(name):
            tests.append(answer_entry(answer, score.points, _remark(score), shown.mark(answer)))
        elif score.points is not None:
            tests.append(entry(name, score.points, score.subject.out_of, _remark(score)))
    extra = {
        "status": grade.summary,
        "awaiting": grade.awaiting,
        "raw": grade.raw,
        "penalty": grade.penalty or 0.0,
    }
    return document(result, tests, grade.total) | {"extra_data": extra}


def _remark(score: Score) -> str:
    mark = score.standing_mark
    said = " ".join(mark.remarks) if mark else ""
    return f"From your TA: {said}" if said else ""
