"""What svmlab needs to know of a system. The defaults describe a plain folder and a plain CSV."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import ClassVar
from unicodedata import normalize

from ..errors import UserError
from ..intake.archives import Entry
from ..tables import Row, Table, key, number, to_csv

# In order of preference as a person's main id.
IDS = (
    "ID", "Username", "Student ID", "SID", "OrgDefinedId", "User ID", "Student number", "ID number",
    "SIS User ID", "SIS Login ID", "Login", "NetID", "Email", "Email address", "Student",
)  # fmt: skip
NAMES = ("Name", "Full name", "Student name", "Student")
NOBODY = ("", "total", "totals", "average")  # a row that a spreadsheet or its user added


@dataclass(frozen=True, kw_only=True)
class HandIn:
    """One attempt in a download, or one file of it. Attempt, in the record, has these fields."""

    student: str
    name: str = ""
    aliases: tuple[str, ...] = ()
    entries: tuple[Entry, ...] = ()  # under the names that the student gave them
    stamp: str = ""
    time: datetime | None = None
    serials: tuple[int, ...] = ()
    late: bool | None = None
    team: str = ""
    feedback_as: str = ""


Claims = list[tuple[Entry, HandIn]]  # the entries of a download that a system knows


@dataclass(frozen=True, eq=False, kw_only=True)
class Person:
    """A row of the roster."""

    id: str
    ids: tuple[str, ...]
    name: str
    row: Row
    group: str = ""
    submitted: datetime | None = None  # these two have no zone
    extension: datetime | None = None
    unread_time: str = ""  # what stands in place of `submitted`, if that cannot be read
    is_draft: bool = False


@dataclass(frozen=True)
class Upload:
    """One student's final mark."""

    person: Person
    total: float
    revised: datetime | None = None  # if it changed after it could have been imported


@dataclass(frozen=True, kw_only=True)
class Column:
    """This lab's place in the roster."""

    table: Table
    index: int | None  # None if it is a new column
    heading: str
    title: str = ""  # what --column finds it by
    maximum: float
    possible: float
    is_maximum_stated: bool = True
    problem: str = ""  # why no file that is safe to import can be made from this roster

    def scaled(self, total: float) -> str:
        return self.decimal(total * self.maximum / self.possible if self.possible else 0)

    def decimal(self, value: float) -> str:
        return f"{value:.2f}".replace(".", self._point)

    def rows(self, kept: Sequence[int], uploads: Sequence[Upload]) -> list[list[str]]:
        """The header and the marks, beside the roster's `kept` columns."""
        columns = [*kept] if self.index in kept else [*kept, self.index]

        def cells(row: Row, own: str) -> list[str]:
            return [own if c is None or c == self.index else row.cells[c] for c in columns]

        marks = [cells(upload.person.row, self.scaled(upload.total)) for upload in uploads]
        return [cells(self.table.heading, self.heading), *marks]

    @cached_property
    def _point(self) -> str:
        cells = (cell for row in self.table.rows[:50] for cell in row.cells)
        return "," if any(re.fullmatch(r"\d+,\d\d?", cell.strip()) for cell in cells) else "."


class System:
    name: ClassVar[str] = "plain"
    exports_roster: ClassVar[bool] = False
    shares_ids: ClassVar[bool] = False  # its download and its roster use one id for a student
    has_private_ids: ClassVar[bool] = False  # its download's ids mean nothing outside it
    has_doubtful_ids: ClassVar[bool] = False  # so the name has to agree too
    import_advice: ClassVar[str] = ""
    # The heading of a column of grades, with the groups `title` and, if it states one, `maximum`.
    grades: ClassVar[re.Pattern[str] | None] = None

    def claim(self, entries: list[Entry], known: Collection[str]) -> Claims:
        """`known` holds the ids of the roster and the record."""
        return []

    def owns(self, table: Table, expected: bool) -> bool:
        """Whether this is its roster. It is `expected` if the submissions are this system's."""
        return False

    def people(self, table: Table) -> list[Person]:
        id_columns = [c for name in IDS if (c := table.column(name)) is not None]
        full = table.column(*NAMES)
        first, last = table.column("First name"), table.column("Last name", "Surname")
        people = []
        for row in table.rows:
            ids = [row[column].removeprefix("#") for column in id_columns if row[column]]
            ids += [text.partition("@")[0] for text in ids if "@" in text]
            name = row[full] or f"{row[last]}, {row[first]}".strip(", ")
            if key(id_ := (ids or [name])[0]) not in NOBODY:
                people.append(Person(id=id_, ids=tuple(ids), name=name, row=row))
        return people

    def assignments(self, table: Table) -> dict[int, str]:
        """The title of each column that holds an assignment's grades."""
        matches = enumerate(map(self.read_heading, table.header))
        return {column: match["title"] for column, match in matches if match}

    def read_heading(self, heading: str) -> re.Match[str] | None:
        """If it is that of a column of grades, even with brackets that were typed full-width."""
        if self.grades is None:
            return None
        return self.grades.fullmatch(heading) or self.grades.fullmatch(normalize("NFKC", heading))

    def column(self, table: Table, wanted: str, lab: str, possible: float) -> Column:
        heading, titles = wanted or lab, self.assignments(table)
        index = self._assignment(table, titles, wanted, lab) if titles else table.column(heading)
        maximum = None if index is None else self.maximum(table, index)
        match = None if index is None else self.read_heading(table.header[index])
        return Column(
            table=table,
            index=index,
            heading=match.string if match else heading,
            title=match["title"] if match else "",
            maximum=maximum or possible,
            possible=possible,
            is_maximum_stated=bool(maximum),
        )

    def maximum(self, table: Table, index: int) -> float | None:
        match = self.read_heading(table.header[index])
        if not (match and match["maximum"]):
            return None
        if (maximum := number(match["maximum"])) is None:
            raise table.error(table.heading, f"{match['maximum']!r} is not a number of points.")
        return maximum

    def gradebook(self, column: Column, uploads: Sequence[Upload]) -> str:
        """The file to import."""
        table = column.table
        return to_csv(column.rows(range(len(table.header)), uploads), table.delimiter)

    def feedback_file(self, name: str, page: bytes) -> bytes:
        """What goes into the feedback zip under this name."""
        return page

    def _assignment(self, table: Table, titles: dict[int, str], wanted: str, lab: str) -> int:
        """Never a guess, since importing into another assignment's column overwrites it."""
        named = [c for c in titles if key(wanted) in _names(table.header[c], titles[c])]
        if wanted and len(named) == 1:
            return named[0]
        if not wanted and len(titles) == 1:
            ((index, title),) = titles.items()
            grades = [person.row[index] for person in self.people(table)]
            if key(title) == key(lab) or all(number(grade) is None for grade in grades):
                return index
        listed = "".join(f"\n  {table.header[c]}" for c in (wanted and named) or titles)
        raise UserError(
            f"Which column of {table.path} is this lab's? Name it with --column:{listed}"
        )


def renamed(entry: Entry, name: str) -> tuple[Entry, ...]:
    return (replace(entry, name=name),)


def _names(heading: str, title: str) -> list[str]:
    """An assignment goes by its heading, its title or its number."""
    return [
        key(heading),
        key(title),
        *re.findall(r"[(|]\s*(\d+)\)?\s*$", normalize("NFKC", heading)),
    ]
