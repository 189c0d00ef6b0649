"""Gradescope's results schema, with one entry for each question."""

from typing import Any

from ..grading.result import GRADED, Answer, Result


def entry(name: str, score: float | None, most: float, output: str, **extra: Any) -> dict[str, Any]:
    """A question that is not settled has no score, so that it can never read as a zero."""
    marks = (
        {} if score is None else {"score": score, "status": "passed" if score >= most else "failed"}
    )
    fields = {"name": name, **marks, "max_score": most, "output": output, "output_format": "text"}
    return fields | {"visibility": "after_published", "extra_data": {"mistakes": [], **extra}}


def answer_entry(answer: Answer, score: float | None, remark: str = "") -> dict[str, Any]:
    mark = answer.mark
    waiting = f"A TA will mark this, because {answer.unsettled}." * (score is None)
    output = "\n".join(filter(None, [waiting, remark, mark.feedback])) or "Every case passed."
    parts = {part.name: part.passed for part in mark.parts}
    return entry(mark.name, score, mark.possible, output, mistakes=list(mark.hints), parts=parts)


def document(result: Result, tests: list[dict[str, Any]], score: float | None) -> dict[str, Any]:
    output = "\n\n".join(result.notes)
    if result.status != GRADED:
        output = f"{result.status.capitalize()}: {result.reason or 'nothing was handed in'}."
    fields = {
        "output": output,
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    return fields if score is None else {"score": score} | fields
