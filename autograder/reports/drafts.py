"""The part of the views that needs only one student, and so can be made while others are graded."""

import json
from typing import NamedTuple

from ..course.classroom import Classroom
from ..course.memo import key_of
from ..course.record import now
from ..course.rubrics import rubric_of
from ..course.student import Student
from . import pages
from .results_json import student_document
from .shown import Shown
from .similarity.views import Profiles

MOST_KEPT = 16 << 20  # bytes of pages; a larger class's wait until the judges have freed theirs


class Files(NamedTuple):
    """In the order of `pages_of`."""

    result: bytes
    feedback: bytes


class Drafts:
    """A draft is used only if nothing that it was made from has changed meanwhile."""

    def __init__(self, room: Classroom) -> None:
        self.room, self.profiles = room, Profiles(room)
        self._kept: dict[str, Files] = {}
        self._space = MOST_KEPT
        self.refresh()

    def refresh(self) -> None:
        """A deadline may have passed, or a TA may have edited a rubric."""
        room = self.room
        self.shown = Shown.of(room, now())
        self._rubrics = {w.name: rubric_of(room.record, w) for w in room.release.written}

    def prepare(self, id_: str) -> None:
        if self._space <= 0:
            return
        student = self.room.student(id_)
        if student.outline.is_run:
            self.profiles.of(student)
        files = self._kept[self.key(student)] = self._drawn(student)
        self._space -= sum(map(len, files))

    def key(self, student: Student) -> str:
        """A digest of all that a student's two files are made from."""
        who = student.id, student.name, student.partners
        return key_of(student.made_from, who, self.shown, self._ticks(student))

    def files(self, student: Student) -> Files:
        return self._kept.pop(self.key(student), None) or self._drawn(student)

    def _ticks(self, student: Student) -> pages.Ticks:
        return pages.ticks(student, self._rubrics, self.shown)

    def _drawn(self, student: Student) -> Files:
        result = student.result
        assert result is not None
        document = json.dumps(student_document(student, result, self.shown), allow_nan=False)
        page = pages.feedback(self.room, student, result, self.shown, self._ticks(student))
        return Files(result=document.encode(), feedback=page.encode(errors="replace"))
