"""Take a sheet's edits into the record. An old copy of the sheet holds none, so it undoes none."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from msgspec.structs import replace

from ..model.grade import TOTAL, ManualMark, Subject, in_force
from ..tables import as_read
from .classroom import Classroom
from .history import Standing, standing_of
from .sheet import Base, Entry, Sheet, read_sheet

UNKNOWN = "?"  # in place of a digest, so that it equals none


@dataclass(frozen=True)
class Entering:
    room: Classroom
    standings: Mapping[str, Standing]

    def read(self, path: Path) -> Sheet:
        release = self.room.release
        names = [*release.points, TOTAL, *self.room.options.questions, *release.settings.drop]
        return read_sheet(path, dict.fromkeys(names), self.room.who)

    def edits(self, sheet: Sheet) -> list[ManualMark]:
        """The marks that the sheet adds to the record."""
        marks, found = self.room.record.marks(), {}
        for entry in sheet.entries:
            own = self.room.marks_of(entry.student, marks)
            try:
                mark = self._edit(sheet, entry, [m for m in own if m.question == entry.question])
            except ValueError as error:
                raise sheet.table.error(entry.row, str(error)) from None
            # Where one row is emptied and another filled in, the second is what the TA means.
            if mark and not (entry.is_blank and (entry.student, entry.question) in found):
                found[entry.student, entry.question] = mark
        return list(found.values())

    def _edit(self, sheet: Sheet, entry: Entry, marks: list[ManualMark]) -> ManualMark | None:
        if entry.is_blank and not marks:
            return None
        base = Base.of(entry, self.room.ids_of(entry.student), marks)
        is_confirmed = bool(base and base.is_noted and entry.note == "")
        if says(sheet, entry, base.mark if base else None) and not is_confirmed:
            return None
        if (subject := self._subject(entry, base)) is None:
            return None  # a question that was dropped before this row was ever read
        mark = _mark(sheet, entry, base, subject)
        current = in_force(marks, subject)
        if current is None or (base and current == base.mark):
            return self._checked(mark)
        is_current = says(sheet, entry, current) and entry.out_of in (None, current.out_of)
        if is_current and (current.fits(subject) or not base):
            return None
        taken = [m for m in marks if m.source == mark.source and m.out_of == mark.out_of]
        is_repeat = any(says(sheet, entry, m) for m in taken)
        if current.source == mark.source:
            # A change of mind, or an older copy of the sheet? Only the TA knows.
            return self._checked(replace(mark, disputed=is_repeat))
        if is_repeat:
            return None
        is_own_sheet = not base and current.source.startswith(mark.source)
        stands = current.fits(subject) and current.points is not None
        return self._checked(replace(mark, disputed=stands and not is_own_sheet))

    def _subject(self, entry: Entry, base: Base | None) -> Subject | None:
        """What the TA was looking at: the row's own answer, or else that of the last run."""
        if (subject := next(self._subjects(entry), None)) is None:
            return None
        if base and subject.answer != base.answer:
            same = (seen for seen in self._subjects(entry) if seen.answer == base.answer)
            subject = next(same, Subject(base.answer, UNKNOWN, subject.out_of))
        if entry.out_of is None or abs(entry.out_of - subject.out_of) < 1e-3:
            return subject
        return replace(subject, out_of=entry.out_of)

    def _subjects(self, entry: Entry) -> Iterator[Subject]:
        standing = standing_of(self.room.ids_of(entry.student), self.standings)
        # Someone who was missing last time had no answer to look at, but may be given a total.
        is_seen = standing is not None and bool(standing.submission or entry.question == TOTAL)
        if standing and is_seen and (subject := standing.subject(entry.question)):
            yield subject
        if entry.student in self.room.members:
            if score := self.room.student(entry.student).grade.markable.get(entry.question):
                yield score.subject
        elif entry.question in self.room.maxima:
            yield Subject(UNKNOWN, UNKNOWN, self.room.maxima[entry.question])

    def _checked(self, mark: ManualMark) -> ManualMark:
        if mark.points is None:
            return mark
        if not 0 <= mark.points <= mark.out_of:
            raise ValueError(
                f"the mark '{mark.points:g}' is not a number from 0 to {mark.out_of:g}."
            )
        automatic = {TOTAL, *(exercise.name for exercise in self.room.release.exercises)}
        if mark.question in automatic and not mark.reason:
            raise ValueError(f"overriding {mark.question} needs a reason.")
        return mark


def says(sheet: Sheet, entry: Entry, mark: ManualMark | None) -> bool:
    """Whether the row says what the mark does."""
    if mark is None or (mark.points is None and not mark.comment):
        return entry.is_blank
    texts: Sequence[tuple[str, str]] = (entry.comment, mark.comment), (entry.reason, mark.reason)
    return _same_points(entry, mark) and all(same_text(sheet, *pair) for pair in texts)


def same_text(sheet: Sheet, typed: str, kept: str) -> bool:
    """Letters that the sheet's encoding lacks or garbles are no edit."""
    if typed == kept:
        return True
    typed, kept = (" ".join(as_read(text).split()) for text in (typed, kept))
    is_exact = sheet.table.is_unicode and not typed.isascii()
    return len(typed) == len(kept) and all(
        _may_stand_for(saved, letter, is_exact) for saved, letter in zip(typed, kept, strict=True)
    )


def _may_stand_for(saved: str, letter: str, is_exact: bool) -> bool:
    if letter.isascii():
        return saved == letter
    if saved in (letter, "?"):
        return True
    return not is_exact and (not saved.isascii() or saved == normalize("NFKD", letter)[0])


def _same_points(entry: Entry, mark: ManualMark) -> bool:
    if entry.points is None or mark.points is None:
        return entry.points is mark.points
    return abs(entry.points - mark.points) < 1e-4  # the sheet shows four decimals


def _mark(sheet: Sheet, entry: Entry, base: Base | None, subject: Subject) -> ManualMark:
    mark = ManualMark(
        student=entry.student,
        question=entry.question,
        points=entry.points,
        out_of=subject.out_of,
        answer=subject.answer,
        submission=subject.submission,
        marker=entry.marker,
        comment=sheet.as_known(entry.comment),
        reason=sheet.as_known(entry.reason),
        disputed=bool(entry.note and not base),  # it was in doubt where it was copied from
        source=f"{sheet.table.path.name} {entry.ref if base else ''}",
    )
    if base is None or (old := base.mark) is None:
        return mark
    if _same_points(entry, old):
        mark = replace(mark, rubric_items=old.rubric_items, adjustment=old.adjustment)
    if same_text(sheet, entry.comment, old.comment):
        mark = replace(mark, comment=old.comment)
    if same_text(sheet, entry.reason, old.reason):
        mark = replace(mark, reason=old.reason)
    return mark
