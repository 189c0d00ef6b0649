"""Write the results folder's views of the record."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..course.classroom import Classroom
from ..course.history import moves
from ..course.locks import publishing
from ..course.own_files import OwnFiles, pages_of
from ..course.record import Record
from ..course.settling import Settled, settle
from ..course.sheet import SHEET
from ..course.student import Student
from ..files import write
from ..model.result import Fault, Status
from . import pages, spreadsheets
from .drafts import Drafts
from .feedback_zip import feedback_zip
from .marks_sheet import marks_sheet
from .notices import notices
from .similarity.views import similar


@dataclass(frozen=True)
class Summary:
    students: list[Student]
    notices: list[str]


def update(record: Record) -> Summary:
    """Take in marks.csv, log what has moved, and rewrite the views. It runs no student's code."""
    with publishing(record.out):
        room = Classroom.load(record)
        return write_views(settle(room), Drafts(room))


def write_views(
    settled: Settled, drafts: Drafts, strays: Sequence[str] = (), with_refs: bool = False
) -> Summary:
    """Hold `publishing` from before `settled` was made. `strays` are files that match nobody."""
    room, record, own = settled.room, settled.room.record, OwnFiles(settled.room.record)
    drafts.refresh()
    said = [*notices(settled, drafts.shown), *_write_sheet(settled, with_refs)]
    _write_pages(settled.students, drafts, own)
    moved, alike = moves(record), similar(drafts.profiles, settled.students)
    own.write(
        {
            "gradebook.csv": spreadsheets.gradebook(settled),
            "grades.csv": spreadsheets.grades(settled),
            "changes.csv": spreadsheets.changes(settled, moved) if moved else None,
            "feedback.zip": feedback_zip(settled.students, own),
            "written.html": pages.written(settled) if room.release.written else None,
            "report.html": pages.report(settled, said, strays, alike.notable),
            "similar.csv": alike.csv,
            "similar.html": alike.html,
            "faults.log": _faults(settled.students),
        }
    )
    record.back_up()
    return Summary(settled.students, said)


def _write_pages(students: list[Student], drafts: Drafts, own: OwnFiles) -> None:
    """Only those that are out of date."""
    keys: dict[str, str] = {}
    outdated = []
    for student in (student for student in students if student.attempt):
        key, names = drafts.key(student), pages_of(student.file)
        keys |= dict.fromkeys(names, key)
        if not all(own.is_current(name, key) for name in names):
            outdated.append(student)
    names_to_write = [name for student in outdated for name in pages_of(student.file)]
    own.require_room(names_to_write)
    own.note(dict.fromkeys(names_to_write, "begun"))
    for student in outdated:
        for name, content in zip(pages_of(student.file), drafts.files(student), strict=True):
            write(own.path(name), content)
    own.note({name: keys[name] for name in names_to_write})
    own.remove(name for name in own.known if "/" in name and name not in keys)


def _write_sheet(settled: Settled, with_refs: bool) -> list[str]:
    path, content = settled.room.record.out / SHEET, marks_sheet(settled, with_refs=with_refs)
    if (path.read_bytes() if path.exists() else None) != (settled.sheet and settled.sheet.data):
        return [f"{SHEET} was saved just now, too late to be read. Grade again."]
    try:
        write(path, content)
    except PermissionError:  # as Windows says of a file that a spreadsheet has open
        return [f"{SHEET} cannot be updated. Close it, and grade again for its new rows."]
    return []


def _faults(students: list[Student]) -> str | None:
    failed = ((s, s.result) for s in students if s.grade.status is Status.FAULT)
    lines = [f"{s.id}: {s.grade.summary}\n{r.traceback}" for s, r in failed if isinstance(r, Fault)]
    return "\n".join(lines) or None
