"""marks.csv as a file: its rows, and the `ref` that ties each to what it was written for."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from ..errors import unknown
from ..model.grade import UNREAD, ManualMark
from ..model.result import digest
from ..tables import DOUBTFUL, Row, Table, key, number, read_limited, read_table

SHEET = "marks.csv"
NOTE, REF = "to check", "ref"
HEADER = ["student", "name", "question", "mark", "out of", "comment", "reason", NOTE, REF]


class Entry(Struct, frozen=True, kw_only=True):
    """A row of the sheet."""

    row: Row
    student: str
    question: str
    points: float | None
    out_of: float | None
    comment: str
    reason: str
    marker: str
    note: str | None  # None if the sheet has no such column
    ref: str

    @property
    def is_blank(self) -> bool:
        return self.points is None and not self.comment


@dataclass(frozen=True)
class Sheet:
    data: bytes
    table: Table
    entries: list[Entry]

    def as_known(self, text: str) -> str:
        """A cell's text, with no guess at a letter that the sheet's encoding leaves in doubt."""
        return text if self.table.is_unicode else DOUBTFUL.sub(UNREAD, text)


class Base(Struct, frozen=True):
    """What a row showed when svmlab wrote it. Only a difference from this is the TA's doing."""

    answer: str
    mark: ManualMark | None
    is_noted: bool

    def ref(self, student: str, question: str) -> str:
        """It starts with a letter, so that no spreadsheet takes it for a number."""
        mark = f"{self.mark.id} {self.mark.points} {self.mark.comment}" if self.mark else ""
        return f"r{self.answer}-{digest(f'{student} {question} {mark} {self.is_noted}')[:6]}"

    @classmethod
    def of(cls, entry: Entry, ids: Sequence[str], marks: Sequence[ManualMark]) -> "Base | None":
        """None for a row that the TA added, or copied from another row or folder."""
        answer, ref = entry.ref[1:].rpartition("-")[0].lower(), entry.ref.lower()
        marked = (*reversed(marks), None) if ref else ()
        bases = (cls(answer, mark, is_noted) for mark in marked for is_noted in (False, True))
        return next((b for b in bases if any(b.ref(i, entry.question) == ref for i in ids)), None)


def read_sheet(path: Path, questions: Collection[str], who: Callable[[str, str], str]) -> Sheet:
    """`who` names a student, given what was typed and their name, or raises ValueError."""
    data, needed = read_limited(path), {"student", "question", "mark"}
    table = read_table(path, data, lambda keys, _: needed <= {*keys}, "student, question and mark")
    columns = {name: table.column(name) for name in (*HEADER, "marker")}
    names = {key(name): name for name in questions} | {name: name for name in questions}
    entries: list[Entry] = []
    filled: dict[tuple[str, str], tuple[object, ...]] = {}
    for row in table.rows:
        cells = {name: row[column] for name, column in columns.items()}
        try:
            question = names.get(cells["question"]) or names.get(key(cells["question"]))
            if question is None:
                raise ValueError(unknown("question", cells["question"], questions))
            if cells["mark"] and number(cells["mark"]) is None:
                raise ValueError(f"the mark {cells['mark']!r} is not a number.")
            entry = Entry(
                row=row,
                student=who(cells["student"], cells["name"]),
                question=question,
                points=number(cells["mark"]),
                out_of=number(cells["out of"]),
                comment=cells["comment"],
                reason=cells["reason"],
                marker=cells["marker"] or path.name,
                note=None if columns[NOTE] is None else cells[NOTE],
                ref=cells[REF],
            )
            said = entry.points, entry.comment, entry.reason
            if not entry.is_blank and filled.setdefault((entry.student, question), said) != said:
                raise ValueError(f"{cells['student']} already has a different row for {question}.")
            entries.append(entry)
        except ValueError as error:
            if cells["mark"] or cells["comment"]:
                raise table.error(row, str(error)) from None
    return Sheet(data, table, entries)
