"""Every change to a grade, with its cause and the totals before and after."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

import msgspec
from msgspec import Struct

from ..model.grade import TOTAL, Score, Subject
from ..model.release import Release
from .record import Record, now
from .student import Student


class Line(Struct, frozen=True, array_like=True):
    """One question of a Standing."""

    points: float | None
    out_of: float
    answer: str
    mark: int  # the id of the manual mark that gave the points, or 0


class Standing(Struct, frozen=True, kw_only=True):
    """A grade as the views last showed it."""

    lines: dict[str, Line]  # the total's too
    total: float | None
    is_final: bool
    status: str
    days_late: int | None
    penalty: float | None
    submission: str
    release: str
    revised: datetime | None = None  # when a total that had been final last changed
    was_final: bool = False
    made_from: str = ""  # as the Student had it

    def subject(self, question: str) -> Subject | None:
        line = self.lines.get(question)
        return Subject(line.answer, self.submission, line.out_of) if line else None


class Change(Struct, frozen=True, kw_only=True):
    id: int = 0
    time: datetime
    student: str
    question: str
    before: float | None
    after: float | None
    total_before: float | None
    total_after: float | None
    cause: str
    is_move: bool  # as against a first grading, or the first mark of an answer that awaited one


class Heading(Struct, frozen=True):
    """The fields of a Standing that every run needs."""

    made_from: str = ""
    revised: datetime | None = None


class Standings(Mapping[str, Standing]):
    """By student, as the record has them now. Few are needed whole, so each is decoded late."""

    def __init__(self, record: Record) -> None:
        self._record, self._texts = record, record.pairs("standings")
        with record.reading():
            decode = msgspec.json.Decoder(Heading).decode
            self.headings = {id_: decode(text) for id_, text in self._texts.items()}

    def __getitem__(self, student: str) -> Standing:
        text = self._texts[student]
        with self._record.reading():
            return msgspec.json.decode(text, type=Standing)

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)

    def is_current(self, student: Student) -> bool:
        heading = self.headings.get(student.id)
        return heading is not None and heading.made_from == student.made_from


def standing_of(ids: Sequence[str], standings: Mapping[str, Standing]) -> Standing | None:
    """Under any of one student's ids, since an emailed file can change which one they go by."""
    return next(filter(None, map(standings.get, ids)), None)


def save_standing(record: Record, student: str, standing: Standing) -> None:
    text = msgspec.json.encode(standing).decode()
    record.db.execute("REPLACE INTO standings VALUES (?, ?)", (student, text))


def moves(record: Record) -> list[Change]:
    """Newest first."""
    return record.select(Change, "SELECT * FROM changes WHERE is_move ORDER BY id DESC")


def changes_of(record: Record, ids: Sequence[str]) -> list[Change]:
    query = f"SELECT * FROM changes WHERE student IN ({', '.join('?' for _ in ids)}) ORDER BY id"
    return record.select(Change, query, *ids)


def log(
    record: Record, release: Release, students: list[Student], before: Standings
) -> tuple[dict[str, datetime | None], list[Change]]:
    """Record how the grades differ from `before`. Returns each `revised`, and the changes."""
    revised = {id_: heading.revised for id_, heading in before.headings.items()}
    gone = sorted(revised.keys() - {student.id for student in students})
    changes: list[Change] = []
    renamed: set[str] = set()
    with record.transaction():
        for student in (student for student in students if not before.is_current(student)):
            old = standing_of(student.ids, before)
            new = _standing(student, release, old)
            changes += _changes(student, old, new)
            if student.id not in before.headings:
                renamed.update(student.ids)
            revised[student.id] = new.revised
            save_standing(record, student.id, new)
        left = (id_ for id_ in gone if id_ not in renamed)
        changes += [_left(id_, before[id_]) for id_ in left if before[id_].submission]
        for change in changes:
            record.put("changes", change)
        record.db.executemany("DELETE FROM standings WHERE student = ?", [(id_,) for id_ in gone])
    return revised, changes


def _standing(student: Student, release: Release, before: Standing | None) -> Standing:
    grade = student.grade
    revised = before.revised if before else None
    if before and before.was_final and before.total != grade.total:
        revised = now()
    return Standing(
        lines={name: _line(score) for name, score in grade.markable.items()},
        total=grade.total,
        is_final=grade.is_final,
        status=grade.summary,
        days_late=grade.days_late,
        penalty=grade.penalty,
        submission=grade.override.subject.submission,
        release=release.digest,
        revised=revised,
        was_final=grade.is_final or (before is not None and before.was_final),
        made_from=student.made_from,
    )


def _line(score: Score) -> Line:
    mark = score.standing_mark
    by_hand = mark.id if mark and mark.points is not None else 0
    points = None if score.is_returned else score.points
    return Line(points, score.subject.out_of, score.subject.answer, by_hand)


def _changes(student: Student, old: Standing | None, new: Standing) -> Iterator[Change]:
    def change(
        question: str, before: float | None, after: float | None, cause: str, *, is_move: bool
    ) -> Change:
        return Change(
            time=now(),
            student=student.id,
            question=question,
            before=before,
            after=after,
            total_before=old.total if old else None,
            total_after=new.total,
            cause=cause,
            is_move=is_move,
        )

    if old is None or (old.total is None and old.submission != new.submission):
        if new.submission or new.total is not None:
            yield change(TOTAL, None, new.total, new.status, is_move=False)
        return
    if not (old.submission or new.submission) and old.total is None and new.total is None:
        return  # still missing
    explained = False
    for name in (name for name in old.lines | new.lines if name != TOTAL):
        was, is_ = old.lines.get(name), new.lines.get(name)
        if was and is_ and (was.points, was.out_of) == (is_.points, is_.out_of):
            continue
        before = was.points if was else None
        after = is_.points if is_ else None
        is_first = was and is_ and before is None and (is_.mark or old.total is None)
        yield change(name, before, after, _cause(student, name, old, new), is_move=not is_first)
        explained = True
    cause = _total_cause(student, old, new, explained)
    if cause:
        yield change(TOTAL, old.total, new.total, cause, is_move=old.total is not None)


def _cause(student: Student, name: str, old: Standing, new: Standing) -> str:
    was, is_ = old.lines.get(name), new.lines.get(name)
    if was is None or is_ is None:
        return "the exercise was added" if was is None else "the exercise was dropped"
    score = student.grade.score(name)
    if was.out_of != is_.out_of:
        return f"its maximum changed from {was.out_of:g} to {is_.out_of:g}"
    if old.submission != new.submission:
        return "the submission changed" if new.submission else "the submission was removed"
    if score.wait and score.is_returned:
        return f"it {score.wait.value}"
    if score.mark and is_.mark and is_.mark != was.mark:
        by = f"marked by {score.mark.marker}"
        return f"{by}: {score.mark.reason}" if score.mark.reason else by
    if was.mark and not is_.mark:
        return "its mark was withdrawn"
    if old.release != new.release:
        return "the exercise was corrected"
    return "the grader or its limits changed"


def _total_cause(student: Student, old: Standing, new: Standing, explained: bool) -> str:
    """What moved the total, other than the questions' own points."""
    was, is_ = old.lines[TOTAL], new.lines[TOTAL]
    if was.points != is_.points:
        return _cause(student, TOTAL, old, new)
    if old.total == new.total:
        return ""
    if new.total is None:
        return new.status
    if old.days_late != new.days_late:
        return f"it is now {new.days_late or 0} day(s) late"
    if explained:
        return ""
    if old.total is None:
        return "it is no longer held"
    if old.penalty != new.penalty:
        return "the late policy changed"
    return "so far, it counts a mark that was given to an earlier answer"


def _left(student: str, old: Standing) -> Change:
    return Change(
        time=now(),
        student=student,
        question=TOTAL,
        before=old.total,
        after=None,
        total_before=old.total,
        total_after=None,
        cause="no submission is listed under this id any more",
        is_move=old.total is not None,
    )
