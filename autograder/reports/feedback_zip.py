"""feedback.zip: each student's page, under the name by which the LMS returns it to them."""

import io
from collections.abc import Sequence
from contextlib import suppress
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from ..course.own_files import OwnFiles, pages_of
from ..course.student import Student
from ..lms.systems import SYSTEMS

NAME = "feedback.zip"


def feedback_zip(students: Sequence[Student], own: OwnFiles) -> bytes | None:
    """An entry's comment says which page it holds, so a late student's can just be added."""
    readers: dict[str, Student] = {}
    for student in students:
        if student.feedback_as:
            readers.setdefault(student.feedback_as, student)  # a group has one between them
    if not readers:
        return None
    keys = {name: own.known[pages_of(s.file)[1]].encode() for name, s in readers.items()}
    buffer = _reusable(own, keys)
    with ZipFile(buffer, "a") as archive:
        present = set(archive.namelist())
        for name, student in readers.items():
            if name not in present:
                entry = ZipInfo(name)
                entry.comment, entry.external_attr = keys[name], 0o100644 << 16
                archive.writestr(entry, _file(student, own), ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def _reusable(own: OwnFiles, keys: dict[str, bytes]) -> io.BytesIO:
    """The last zip, if nothing in it is out of date."""
    if own.path(NAME).exists() and not own.is_foreign(NAME):
        buffer = io.BytesIO(own.path(NAME).read_bytes())
        with suppress(BadZipFile), ZipFile(buffer) as archive:
            if all(keys.get(entry.filename) == entry.comment for entry in archive.infolist()):
                return buffer
    return io.BytesIO()


def _file(student: Student, own: OwnFiles) -> bytes:
    name = student.feedback_as
    system = next(SYSTEMS[a.system] for a in student.attempts if a.feedback_as == name)
    return system.feedback_file(name, own.path(pages_of(student.file)[1]).read_bytes())
