"""svmlab history: one student's attempts, marks and changes."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from ..course.attempts import Attempt, rivals
from ..course.classroom import Classroom
from ..course.history import Change, changes_of
from ..course.record import Record
from ..model.grade import TOTAL, ManualMark
from .terminal import say


def history(out: Path, who: str) -> None:
    with Record.open(out) as record:
        room = Classroom.load(record)
        id_ = room.who(who)
        lines = _heading(room, id_)
        attempts: list[str] = []
        for number, attempt in room.numbered_attempts(id_).items():
            attempts += _attempt(room, id_, number, attempt)
        marks = [_mark(mark) for mark in room.marks_of(id_, record.marks())]
        changes = [_change(change) for change in changes_of(record, room.ids_of(id_))]
    for title, items in (("Attempts", attempts), ("Marks", marks), ("Changes", changes)):
        if items:
            lines += ["", f"{title}:", *(f"  {item}" for item in items)]
    say(*lines)


def _heading(room: Classroom, id_: str) -> list[str]:
    if id_ not in room.members:
        return [id_]
    student = room.student(id_)
    grade = student.grade
    now = f"Now: {grade.summary}"
    if grade.total is not None:
        so_far = "" if grade.is_final else " so far"
        now += f", {grade.total:g} of {room.release.possible:g}{so_far}"
    return [f"{id_} {student.name}".rstrip(), now]


def _attempt(room: Classroom, id_: str, number: int, attempt: Attempt) -> Iterator[str]:
    facts = [f"from {attempt.source}, added {_time(attempt.added)}"]
    if attempt.when or attempt.stamp:
        facts.append(f"handed in {_time(attempt.when) if attempt.when else attempt.stamp}")
    if attempt.given_days is not None:
        facts.append(f"{attempt.given_days} day(s) late")
    elif attempt.late:
        facts.append("flagged late")
    if attempt == room.counting.get(id_):
        if attempt.chosen:
            facts.append("COUNTS, as chosen")
        elif rivals(room.members[id_].attempts, room.deadlines.local):
            facts.append("COUNTS for now, but may be older")
        else:
            facts.append("COUNTS")
    if attempt.removed:
        facts.append("removed")
    yield f"{number}. {'; '.join(facts)}"
    if (files := room.record.storage.zip_of(attempt.submission)).exists():
        yield f"   {files}"


def _mark(mark: ManualMark) -> str:
    what = "no mark" if mark.points is None else f"{mark.points:g} of {mark.out_of:g}"
    said = " ".join(filter(None, [mark.reason, mark.comment]))
    line = f"{_time(mark.given)}  {mark.question}: {what}, by {mark.marker}"
    if mark.disputed:
        line += ", in dispute"
    return f"{line}: {said}" if said else line


def _change(change: Change) -> str:
    totals = change.total_before, change.total_after
    moves = [f"total {' to '.join(map(_points, totals))}" if totals != (None, None) else "no total"]
    if change.question != TOTAL:
        moves.insert(0, f"{change.question} {_points(change.before)} to {_points(change.after)}")
    return f"{_time(change.time)}  {', '.join(moves)}: {change.cause}"


def _points(points: float | None) -> str:
    return "none" if points is None else f"{points:g}"


def _time(time: datetime | None) -> str:
    """In UTC, like the record's own times, unless it came with no zone."""
    if time and time.tzinfo:
        time = time.astimezone(UTC)
    return f"{time:%Y-%m-%d %H:%M %Z}".strip()
