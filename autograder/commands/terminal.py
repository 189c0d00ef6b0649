"""What the TA's commands print."""

from collections import Counter
from collections.abc import Sequence

import click

from ..course.student import Student
from ..model.result import Status

MOST_LISTED = 15


def say(*lines: str, err: bool = False) -> None:
    click.echo(printable("\n".join(lines)), err=err)


def printable(text: str) -> str:
    """Students choose file names and messages, which must not steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else "�" for c in text)


def counts(students: Sequence[Student]) -> str:
    statuses = Counter(student.grade.status for student in students)
    return ", ".join(f"{count} {status}" for status, count in statuses.most_common()) or "Nobody"


def outcome(students: Sequence[Student], possible: float, strays: Sequence[str]) -> list[str]:
    lines = []
    if totals := [s.grade.total for s in students if s.grade.total is not None]:
        lines.append(f"Mean {sum(totals) / len(totals):.1f} of {possible:g}.")
    attention = [f"{s.id}: {line}" for s in students for line in s.attention]
    missing = [f"{s.id} {s.name}".rstrip() for s in students if s.grade.status is Status.MISSING]
    lines += listed("Needs your attention:", attention)
    lines += listed("Nothing handed in:", missing)
    lines += listed("Files that match nobody:", strays)
    if awaiting := sum(len(student.grade.awaiting) for student in students):
        lines.append(f"{awaiting} answer(s) await marking: use `svmlab mark`, or marks.csv.")
    return lines


def listed(title: str, items: Sequence[str]) -> list[str]:
    lines = [title, *(f"  {item}" for item in items[:MOST_LISTED])] if items else []
    if len(items) > MOST_LISTED:
        lines.append(f"  and {len(items) - MOST_LISTED} more")
    return lines
