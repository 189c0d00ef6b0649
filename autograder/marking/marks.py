"""Give marks so that none that the marker has not seen is ever overwritten.

An answer's *open* marks are its last plain mark and the disputed ones after it. One open mark
stands. Several are a conflict, which holds the student until someone who has seen them all decides.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ..course.classroom import Classroom
from ..course.record import Record
from ..course.rubrics import Rubric
from ..model.grade import ManualMark, Subject

AGREED = "agreed"  # the source of a mark that two markers gave, which neither may change alone
Points = Annotated[float, Meta(ge=-1e6, le=1e6)]


class PageMark(Struct, frozen=True, kw_only=True):
    """A mark as the page has it. With no item and no adjustment it is only a comment."""

    items: Annotated[tuple[str, ...], Meta(max_length=200)] = ()
    adjustment: Points | None = None
    comment: Annotated[str, Meta(max_length=50_000)] = ""
    reason: Annotated[str, Meta(max_length=50_000)] = ""

    @property
    def is_scored(self) -> bool:
        return bool(self.items) or self.adjustment is not None

    def points(self, rubric: Rubric) -> float | None:
        return rubric.price(self.items, self.adjustment or 0.0) if self.is_scored else None

    @classmethod
    def of(cls, stored: ManualMark, rubric: Rubric) -> "PageMark":
        """It comes to the stored points, scaled to the rubric's maximum, whatever the rubric."""
        if stored.points is None:
            return cls(comment=stored.comment)
        factor = rubric.out_of / stored.out_of if stored.out_of else 0.0
        items, adjustment = stored.rubric_items, round(stored.adjustment * factor, 4)
        if abs(rubric.price(items, adjustment) - stored.points * factor) > 1e-3:
            listed = sum(item.points for item in rubric.applied(items))
            adjustment = round(stored.points * factor - listed, 4)
        return cls(
            items=items,
            adjustment=None if items and not adjustment else adjustment,
            comment=stored.comment,
            reason=stored.reason,
        )


class Marker(Struct, frozen=True):
    name: str
    source: str  # the browser tab or the packet
    seen: int  # the id of the record's last mark, when the marker was shown the answer

    def has_seen(self, mark: ManualMark) -> bool:
        return mark.id <= self.seen or mark.source == self.source


def give(
    room: Classroom,
    question: str,
    answers: Mapping[str, Subject],
    mark: PageMark,
    *,
    rubric: Rubric,
    marker: Marker,
) -> bool:
    """To each of these students' answers. Returns whether it met a mark that it had not seen."""
    met = False
    with room.record.transaction():
        for student, subject in answers.items():
            own = ManualMark(
                student=student,
                question=question,
                points=mark.points(rubric.scaled(subject.out_of)),
                out_of=subject.out_of,
                answer=subject.answer,
                submission=subject.submission,
                marker=marker.name,
                rubric_items=tuple(sorted(mark.items)),
                adjustment=mark.adjustment or 0.0,
                comment=mark.comment,
                reason=mark.reason,
                source=marker.source,
            )
            before = open_marks(_history(room, student), question, subject)
            unseen = [other for other in before if not marker.has_seen(other) and _says(other)]
            met = met or bool(unseen)
            _rewrite(room.record, before, _reconciled([*unseen, own]))
    return met


def restore(
    room: Classroom,
    question: str,
    answers: Mapping[str, Subject],
    *,
    as_of: int,
    rubric: Rubric,
    marker: Marker,
) -> bool:
    """Undo a decision, and bring back what it settled. Refused if someone else has marked since."""
    with room.record.transaction():
        restored = []
        for student, subject in answers.items():
            history = [mark for mark in _history(room, student) if mark.question == question]
            present = open_marks(history, question, subject)
            if not all(map(marker.has_seen, present)):
                return False
            past = [mark for mark in history if mark.id <= as_of]
            if earlier := open_marks(past, question, subject):
                restored += earlier
            elif present and past and past[-1].points is not None:
                # A mark for an older answer held the student, and a withdrawal would free them.
                restored += [_withdrawn(present[-1]), replace(present[-1], disputed=True)]
            elif present:
                restored.append(_withdrawn(present[-1]))
        for mark in restored:
            room.record.save_mark(replace(_priced(mark, rubric), source=marker.source))
    return True


def reprice(record: Record, question: str, rubric: Rubric, item: str) -> None:
    """Bring every mark that has this item up to date, those for older answers included."""
    with record.transaction():
        for history in record.marks().values():
            by_subject = defaultdict(list)
            for mark in history:
                if mark.question == question:
                    by_subject[mark.subject].append(mark)
            live = [mark for marks in by_subject.values() for mark in _from_last_plain(marks)]
            live.sort(key=lambda mark: mark.id)
            priced = [_priced(m, rubric) if item in m.rubric_items else m for m in live]
            if priced != live:  # all are saved again, since their order says which is in force
                for mark in priced:
                    record.save_mark(mark)


def open_marks(history: Sequence[ManualMark], question: str, subject: Subject) -> list[ManualMark]:
    return _from_last_plain([m for m in history if m.question == question and m.fits(subject)])


def _history(room: Classroom, student: str) -> list[ManualMark]:
    return room.marks_of(student, room.record.marks(room.ids_of(student)))


def _withdrawn(mark: ManualMark) -> ManualMark:
    return replace(
        mark, points=None, rubric_items=(), adjustment=0, comment="", reason="", disputed=False
    )


def _from_last_plain(marks: list[ManualMark]) -> list[ManualMark]:
    plain = [number for number, mark in enumerate(marks) if not mark.disputed]
    return marks[plain[-1] if plain else 0 :]


def _priced(mark: ManualMark, rubric: Rubric) -> ManualMark:
    if mark.points is None or not mark.rubric_items:
        return mark
    points = rubric.scaled(mark.out_of).price(mark.rubric_items, mark.adjustment)
    return replace(mark, points=points)


def _says(mark: ManualMark) -> bool:
    return mark.points is not None or bool(mark.comment)


def _reconciled(marks: list[ManualMark]) -> list[ManualMark]:
    """One mark with everyone's comments if they agree, and otherwise each, in dispute."""
    marks = [mark for mark in marks if _says(mark)] or marks[-1:]
    scored = [mark for mark in marks if mark.points is not None]
    if len({(mark.points, mark.rubric_items) for mark in scored}) > 1:
        return [replace(mark, disputed=number > 0) for number, mark in enumerate(marks)]
    comments: list[str] = []
    for mark in marks:
        if mark.comment not in "\n".join(comments):
            comments.append(mark.comment)
    one = (scored or marks)[0]
    source = AGREED if len(marks) > 1 else one.source
    return [replace(one, comment="\n".join(comments), source=source, disputed=False)]


def _rewrite(record: Record, before: list[ManualMark], after: list[ManualMark]) -> None:
    def content(marks: list[ManualMark]) -> list[ManualMark]:
        return [replace(mark, id=0, given=None) for mark in marks]

    if not before and not _says(after[0]):
        return
    kept = len(before) if content(after)[: len(before)] == content(before) else 0
    for mark in after[kept:]:
        record.save_mark(mark)
