"""Bring the record up to date: take in the TA's sheets, work out the grades, log what moved."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ..errors import UserError
from ..model.result import Status
from .classroom import Classroom
from .entering import Entering
from .history import Change, Standings, log
from .own_files import CLASS_FILES, OwnFiles, pages_of
from .rules import INPUTS, place
from .sheet import SHEET, Sheet
from .student import Student


@dataclass(frozen=True)
class Settled:
    """All that the views are drawn from."""

    room: Classroom
    students: list[Student]
    revised: dict[str, datetime | None]  # when each total that had been final last changed
    changes: list[Change]  # since the views were last written
    sheet: Sheet | None
    ignored_sheets: list[Path]  # they lie beside marks.csv, and hold marks that the record lacks


def check_folder(room: Classroom) -> None:
    """Raise if a view would overwrite a file of the TA's."""
    out = room.record.out
    for name in INPUTS:
        given = getattr(room.options, name)
        if given and place(out, given) in [out.resolve() / file for file in CLASS_FILES]:
            raise UserError(
                f"svmlab writes a file of its own as {place(out, given)}. Rename your --{name}, "
                "or choose another --out."
            )
    needed = ["grades.csv", "changes.csv", "report.html", "faults.log"]
    needed += ["similar.csv", "similar.html"]
    if room.rules.column:
        needed.append("gradebook.csv")
    if room.release.written:
        needed.append("written.html")
    if any(attempt.feedback_as for attempt in room.attempts):
        needed.append("feedback.zip")
    needed += [page for id_, a in room.counting.items() if a for page in pages_of(room.files[id_])]
    OwnFiles(room.record).require_room(needed)


def check_sheets(room: Classroom, other_sheets: Sequence[Path]) -> None:
    """Raise now what `settle` would."""
    entering = Entering(room, Standings(room.record))
    for path in _sheets(room.record.out, other_sheets):
        entering.edits(entering.read(path))


def settle(room: Classroom, other_sheets: Sequence[Path] = ()) -> Settled:
    """In one transaction with whatever made `room` so, if the caller has begun one."""
    record, before = room.record, Standings(room.record)
    entering, sheets = Entering(room, before), {}
    for path in _sheets(record.out, other_sheets):
        sheet = sheets[path] = entering.read(path)
        with record.transaction():
            for mark in entering.edits(sheet):
                record.save_mark(mark)
    students = room.students()
    _require_results(room, students)
    room.save_memos()
    with record.transaction():
        new = room.files.items() - record.files().items()
        record.save_files(new)
        _follow_digests(room, [student for student in students if not before.is_current(student)])
        revised, changes = log(record, room.release, students, before)
    beside = sorted(set(record.out.glob("*[mM]arks*.csv")) - {record.out / SHEET})
    return Settled(
        room=room,
        students=students,
        revised=revised,
        changes=changes,
        sheet=sheets.get(record.out / SHEET),
        ignored_sheets=[path for path in beside if _has_edits(entering, path)],
    )


def _sheets(out: Path, others: Sequence[Path]) -> list[Path]:
    own = out / SHEET
    others = [path for path in others if path.resolve() != own.resolve()]
    return [own, *others] if own.exists() else others


def _has_edits(entering: Entering, path: Path) -> bool:
    try:
        return bool(entering.edits(entering.read(path)))
    except (UserError, OSError):
        return True


def _require_results(room: Classroom, students: list[Student]) -> None:
    """Without them, good feedback would be replaced by news of a fault."""
    faults = [s.attempt for s in students if s.attempt and s.grade.status is Status.FAULT]
    storage, basis = room.record.storage, room.options.basis
    if gone := [a for a in faults if not a.graded_by and storage.result(a, basis) is None]:
        raise UserError(
            f"The results of {len(gone)} student(s) are gone, or are another version's. "
            f"Run `svmlab grade RELEASE --out {room.record.out}`."
        )


def _follow_digests(room: Classroom, students: list[Student]) -> None:
    """If a new svmlab digests an answer anew, its mark must know it in the next attempt."""
    rows = [
        (score.subject.answer, mark.id)
        for student in students
        if student.grade.status is not Status.FAULT
        for score in student.grade.scores.values()
        if (mark := score.mark) and mark.subject.is_about(score.subject)
        if mark.answer != score.subject.answer != score.subject.submission
    ]
    room.record.db.executemany("UPDATE marks SET answer = ? WHERE id = ?", rows)
