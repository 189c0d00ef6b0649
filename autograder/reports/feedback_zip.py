"""feedback.zip: each student's page, under the name by which the LMS returns it to them."""

import io
from collections.abc import Sequence
from itertools import pairwise
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from ..course.own_files import OwnFiles, pages_of
from ..course.student import Student
from ..lms.systems import SYSTEMS

NAME = "feedback.zip"


def feedback_zip(students: Sequence[Student], own: OwnFiles) -> bytes | None:
    """An entry's comment says which page it holds, so only the pages that changed are read."""
    readers: dict[str, Student] = {}
    for student in students:
        if student.feedback_as:
            readers.setdefault(student.feedback_as, student)  # a group has one between them
    if not readers:
        return None
    earlier, buffer = _entries(own), io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, student in readers.items():
            key = own.known[pages_of(student.file)[1]].encode()
            if (name, key) in earlier:
                entry, stored = earlier[name, key]
                # zipfile cannot copy an entry without compressing it again.
                entry.header_offset = buffer.tell()
                archive.start_dir += buffer.write(stored)
                archive.filelist.append(entry)
            else:
                entry = ZipInfo(name)
                entry.comment, entry.external_attr = key, 0o100644 << 16
                archive.writestr(entry, _file(student, own), ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def _entries(own: OwnFiles) -> dict[tuple[str, bytes], tuple[ZipInfo, memoryview]]:
    """Those of the last zip, by name and comment, each with its bytes as they are stored."""
    if not own.path(NAME).exists() or own.is_foreign(NAME):
        return {}
    data = own.path(NAME).read_bytes()
    try:
        archive = ZipFile(io.BytesIO(data))
    except BadZipFile:
        return {}
    spans = pairwise([*(entry.header_offset for entry in archive.filelist), archive.start_dir])
    return {
        (entry.filename, entry.comment): (entry, memoryview(data)[start:end])
        for entry, (start, end) in zip(archive.filelist, spans, strict=True)
    }


def _file(student: Student, own: OwnFiles) -> bytes:
    name = student.feedback_as
    system = next(SYSTEMS[a.system] for a in student.attempts if a.feedback_as == name)
    return system.feedback_file(name, own.path(pages_of(student.file)[1]).read_bytes())
