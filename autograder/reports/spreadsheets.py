"""grades.csv, changes.csv and the LMS's gradebook."""

from collections.abc import Sequence

from ..course.history import Change
from ..course.settling import Settled
from ..course.student import Student
from ..lms.system import Upload
from ..tables import to_csv

CHANGES = (
    "student", "name", "exercise", "before", "after", "why", "total before", "total after", "when",
)  # fmt: skip


def grades(settled: Settled) -> str:
    release = settled.room.release
    header = ["student", "status", "total", "possible", *release.points]
    rows: list[Sequence[object]] = [[*header, "awaiting", "raw", "late", "penalty", "name"]]
    for student in settled.students:
        grade = student.grade
        points = [score.points for score in grade.scores.values()]
        last = [len(grade.awaiting), grade.raw, grade.days_late, grade.penalty, student.name]
        rows.append([student.id, grade.summary, grade.total, release.possible, *points, *last])
    return to_csv(rows)


def changes(settled: Settled, moves: list[Change]) -> str:
    names = {student.id: student.name for student in settled.students}
    rows: list[Sequence[object]] = [CHANGES]
    for move in moves:
        what = [move.question, move.before, move.after, move.cause]
        totals = [move.total_before, move.total_after]
        when = f"{move.time:%Y-%m-%d %H:%M} UTC"
        rows.append([move.student, names.get(move.student), *what, *totals, when])
    return to_csv(rows)


def gradebook(settled: Settled) -> str | None:
    roster, column = settled.room.rules.roster, settled.room.rules.column
    if not (roster and column) or column.problem:
        return None
    return roster.system.gradebook(column, uploads(settled))


def is_excused(settled: Settled, student: Student) -> bool:
    column, person = settled.room.rules.column, student.person
    return bool(column and person and person.row[column.index].upper() == "EX")


def uploads(settled: Settled) -> list[Upload]:
    """Final marks only, since a blank would erase a grade. Whom the LMS has as excused stays so."""
    rules, found = settled.room.rules, []
    if not (rules.column and rules.options.roster):
        return []
    for student in settled.students:
        person, total = student.person, student.grade.total
        if not person or total is None or not student.grade.is_final:
            continue
        if not is_excused(settled, student):
            revised = settled.revised[student.id]
            is_since = revised is not None and revised >= rules.options.roster.given
            found.append(Upload(person, total, revised if is_since else None))
    return found
