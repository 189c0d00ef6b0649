"""What a TA should know about the class as a whole, for the terminal and the report."""

from collections import defaultdict
from collections.abc import Iterator

from ..course.settling import Settled
from ..course.sheet import SHEET
from ..intake.written import BLANK, LOST
from ..lms.systems import SYSTEMS
from .shown import Shown
from .spreadsheets import uploads

MOST_NAMED = 30


def notices(settled: Settled, shown: Shown) -> Iterator[str]:
    if moved := {change.student for change in settled.changes if change.is_move}:
        yield f"The marks of {len(moved)} student(s) moved: see changes.csv."
    yield from _sheets(settled)
    yield from _identical_answers(settled)
    yield from _lateness(settled)
    yield from _gradebook(settled)
    yield from _feedback(settled)
    if until := shown.withheld_until:
        yield (
            f"Feedback leaves out hidden cases and secret answers until the last deadline, "
            f"{until:%Y-%m-%d %H:%M %Z}. Grade again after that."
        )


def _sheets(settled: Settled) -> Iterator[str]:
    for path in settled.ignored_sheets:
        yield f"{path.name} is not counted. To take in its marks, add --marks {path}."
    unread = [
        f"{student.id} ({question})"
        for student in settled.students
        if any(mark.has_unread_text for mark in student.marks)
        for question, score in student.grade.markable.items()
        if score.standing_mark and score.standing_mark.has_unread_text
    ]
    if unread:
        yield (
            f"Feedback leaves out what you wrote for {', '.join(unread[:MOST_NAMED])}, since its "
            f"sheet was not in Unicode and some letters could be any of several. Open {SHEET}, "
            "check that text, save it as CSV UTF-8 and grade again."
        )


def _identical_answers(settled: Settled) -> Iterator[str]:
    """A mark with a reason is meant to differ."""
    for name in (question.name for question in settled.room.release.written):
        by_answer: dict[str, dict[float, str]] = defaultdict(dict)
        for student in settled.students:
            score = student.grade.scores[name]
            mark, answer = score.standing_mark, score.subject.answer
            if mark and mark.points is not None and not mark.reason and answer not in (BLANK, LOST):
                by_answer[answer].setdefault(mark.points, student.id)
        for marks in [marks for marks in by_answer.values() if len(marks) > 1][:MOST_NAMED]:
            listed = ", ".join(f"{student} has {points:g}" for points, student in marks.items())
            yield f"Identical answers to {name} have different marks: {listed}. See `svmlab mark`."


def _lateness(settled: Settled) -> Iterator[str]:
    deadlines = settled.room.deadlines
    attempts = [s.attempt for s in settled.students if s.attempt and s.grade.days_late == 0]
    timeless = [a for a in attempts if not a.when and a.late is None and a.given_days is None]
    if timeless and deadlines.due and not deadlines.policy.by_lms:
        yield (
            f"The download has no time for {len(timeless)} submission(s), so none of them counts "
            "as late. To give times, use `svmlab late`."
        )
    unknown = [s for s in settled.students if s.grade.days_late is None and s.grade.total is None]
    if deadlines.charges and any(student.attempt and student.attempt.late for student in unknown):
        yield "If the LMS deducts for lateness itself, set `late.by_lms = true` in --config."


def _feedback(settled: Settled) -> Iterator[str]:
    left_out = [
        student.id
        for student in settled.students
        if student.attempt and not student.feedback_as and not student.partners
    ]
    if left_out and any(student.feedback_as for student in settled.students):
        yield (
            f"feedback.zip cannot reach {len(left_out)} student(s). Return theirs by hand, from "
            f"feedback/: {', '.join(left_out[:MOST_NAMED])}."
        )


def _gradebook(settled: Settled) -> Iterator[str]:
    roster, column = settled.room.rules.roster, settled.room.rules.column
    if not (roster and column):
        systems = {SYSTEMS[attempt.system] for attempt in settled.room.attempts}
        for name in sorted(system.name for system in systems if system.exports_roster):
            yield f"For a file to import, pass {name}'s export as --roster."
        return
    if column.problem:
        yield f"There is no gradebook.csv, because of {roster.table.path.name}: {column.problem}."
        return
    text = f"gradebook.csv has {len(uploads(settled))} of {len(roster.people)} students"
    text += f", as “{column.heading}”"
    if column.maximum != column.possible:
        text += f", scaled from {column.possible:g} to {column.maximum:g}"
    elif roster.system.exports_roster and not column.is_maximum_stated:
        lack = "no such column" if column.index is None else "no maximum for it"
        text += f", out of {column.possible:g}, since the export has {lack}"
    if waiting := [s for s in settled.students if s.grade.total is not None and s.grade.awaiting]:
        text += f". It leaves out {len(waiting)} whose answers await marking"
    yield f"{text}."
    if roster.system.import_advice:
        yield roster.system.import_advice
