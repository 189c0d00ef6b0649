"""Write the results folder's views of the record."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from ..course.classroom import Classroom
from ..course.history import moves
from ..course.locks import publishing
from ..course.own_files import OwnFiles, pages_of
from ..course.record import Record, now
from ..course.rubrics import rubric_of
from ..course.settling import Settled, settle
from ..course.sheet import SHEET
from ..course.student import Student
from ..files import write
from ..model.result import Fault, Status, checksum, files_digest
from ..templating import TEMPLATES
from . import pages, spreadsheets
from .feedback_zip import feedback_zip
from .marks_sheet import marks_sheet
from .notices import notices
from .rendered import Rendered
from .results_json import student_document
from .shown import Shown
from .similarity.views import similar


@dataclass(frozen=True)
class Summary:
    students: list[Student]
    notices: list[str]


def update(record: Record) -> Summary:
    """Take in marks.csv, log what has moved, and rewrite the views. It runs no student's code."""
    with publishing(record.out):
        return write_views(settle(Classroom.load(record)))


def write_views(settled: Settled, strays: Sequence[str] = (), with_refs: bool = False) -> Summary:
    """Hold `publishing` from before `settled` was made. `strays` are files that match nobody."""
    room, record = settled.room, settled.room.record
    own, shown = OwnFiles(record), Shown.of(room, now())
    said = [*notices(settled, shown), *_write_sheet(settled, with_refs)]
    _write_pages(settled, shown, own)
    moved, alike = moves(record), similar(room, settled.students)
    own.write(
        {
            "gradebook.csv": spreadsheets.gradebook(settled),
            "grades.csv": spreadsheets.grades(settled),
            "changes.csv": spreadsheets.changes(settled, moved) if moved else None,
            "feedback.zip": feedback_zip(settled.students, own),
            "written.html": _written(settled) if room.release.written else None,
            "report.html": pages.report(settled, said, strays, alike.notable),
            "similar.csv": alike.csv,
            "similar.html": alike.html,
            "faults.log": _faults(settled.students),
        }
    )
    record.back_up()
    return Summary(settled.students, said)


def page_key(settled: Settled, student: Student, shown: Shown, ticks: pages.Ticks) -> str:
    """A digest of all that a student's two files are made from."""
    room = settled.room
    common = _design(), room.options.basis, room.release.digest, room.release.settings.late, shown
    own = student.name, student.attempt, student.partners, student.grade, ticks
    return checksum(msgspec.json.encode([common, own]))


def _write_pages(settled: Settled, shown: Shown, own: OwnFiles) -> None:
    """Only those that are out of date."""
    keys: dict[str, str] = {}
    outdated = []
    room = settled.room
    rubrics = {question.name: rubric_of(room.record, question) for question in room.release.written}
    ticks = {student.id: pages.ticks(student, rubrics, shown) for student in settled.students}
    for student in (student for student in settled.students if student.attempt):
        key, names = page_key(settled, student, shown, ticks[student.id]), pages_of(student.file)
        keys |= dict.fromkeys(names, key)
        if any(own.known.get(name) != key or name not in own.present for name in names):
            outdated.append(student)
    names_to_write = [name for student in outdated for name in pages_of(student.file)]
    own.require_room(names_to_write)
    own.note(dict.fromkeys(names_to_write, "begun"))
    for student in outdated:
        result = student.result
        assert result is not None
        json_name, html_name = pages_of(student.file)
        document = student_document(student, result, shown)
        write(own.path(json_name), json.dumps(document, allow_nan=False))
        write(own.path(html_name), pages.feedback(room, student, result, shown, ticks[student.id]))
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


def _written(settled: Settled) -> str:
    room = settled.room
    rendered = Rendered(room.record.storage.cache(room.options.basis) / "rendered", _design())
    page = pages.written(settled, rendered)
    rendered.save()
    return page


def _faults(students: list[Student]) -> str | None:
    failed = ((s, s.result) for s in students if s.grade.status is Status.FAULT)
    lines = [f"{s.id}: {s.grade.summary}\n{r.traceback}" for s, r in failed if isinstance(r, Fault)]
    return "\n".join(lines) or None


@cache
def _design() -> str:
    """So that a new version of svmlab rewrites every page."""
    paths = [
        *TEMPLATES.glob("*.html"),
        *TEMPLATES.glob("*.css"),
        *TEMPLATES.parent.glob("*.py"),
        *Path(__file__).parent.glob("*.py"),
    ]
    return files_digest({f"{path.parent.name}/{path.name}": path.read_bytes() for path in paths})
