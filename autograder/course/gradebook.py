"""The file that each LMS imports. Only final marks go in: a blank would erase a grade."""

import re
from dataclasses import dataclass

from ..errors import UserError
from .roster import Person, Roster
from .student import Student
from .tables import Table, key, number, to_csv

# What marks an assignment's column, and where its header states the maximum.
ASSIGNMENT = {
    "Canvas": r"\(\d+\)\s*$",
    "Blackboard": r"\|\s*\d+\s*$",
    "Brightspace": r"(?i)points grade",
}
MAXIMUM = re.compile(r"(?:Total Pts:(?: up to)?|MaxPoints:)\s*(\d+(?:[.,]\d+)?)", re.IGNORECASE)
CANVAS_IDENTITY = (
    "Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID",
    "Root Account", "Section",
)  # fmt: skip


@dataclass
class Gradebook:
    roster: Roster
    column: int | None  # None if the assignment is a new column
    heading: str
    maximum: float
    possible: float

    @classmethod
    def plan(cls, roster: Roster, wanted: str | None, lab: str, possible: float) -> "Gradebook":
        table, system = roster.table, roster.system
        if system == "Moodle":
            column, maximum = _moodle_columns(table)
            return cls(roster, column, table.header[column], maximum, possible)
        found = _assignment_column(roster, wanted, lab)
        if found is None:
            heading = (wanted or lab) + " Points Grade" * (system == "Brightspace")
            return cls(roster, None, heading, possible, possible)
        stated = [match[1] for match in MAXIMUM.finditer(table.header[found])]
        stated += [row[found] for row in table.rows[:3] if key(row[0]) == "pointspossible"]
        maximum = (number(stated[0]) if stated else None) or possible
        return cls(roster, found, table.header[found], maximum, possible)

    def entries(self, students: list[Student]) -> list[tuple[Person, float]]:
        """Final marks, but for students whom the LMS has as excused."""
        return [
            (s.person, s.total or 0)
            for s in students
            if s.person and s.is_final and s.person.row[self.column].upper() != "EX"
        ]

    def text(self, students: list[Student]) -> str:
        table, system = self.roster.table, self.roster.system
        columns = self._columns()
        heading = self.heading
        if system == "Brightspace":
            heading = re.sub(r"\s*<.*>\s*$", "", heading)
        rows = [[heading if c == self.column else table.header[c or 0] for c in columns]]
        if system == "Canvas":
            points = self._decimal(self.maximum)
            rows.append(["    Points Possible", *[""] * (len(columns) - 2), points])
        for person, total in self.entries(students):
            grade = self._decimal(total * self.maximum / self.possible)
            rows.append([grade if c == self.column else person.row.cells[c or 0] for c in columns])
        if system == "Brightspace":
            rows = [[*rows[0], "End-of-Line Indicator"], *([*row, "#"] for row in rows[1:])]
        mark = "\ufeff" * (system in ("Moodle", "Blackboard"))
        return mark + to_csv(rows, table.delimiter, quote_all=system == "Blackboard")

    def _columns(self) -> list[int | None]:
        """Other assignments' columns stay out, since importing them would undo later changes."""
        table, system = self.roster.table, self.roster.system
        kept: list[int | None] = list(range(len(table.header)))
        if system == "Canvas":
            identity = {table.column(name) for name in CANVAS_IDENTITY}
            kept = [c for c in kept if c in identity]
        elif system == "Brightspace":
            kept = [
                c for c in kept if c in (table.column("OrgDefinedId"), table.column("Username"))
            ]
        elif system == "Blackboard":
            kept = [c for c in kept if not re.search(ASSIGNMENT[system], table.header[c or 0])]
        return kept if self.column in kept else [*kept, self.column]

    def _decimal(self, value: float) -> str:
        table = self.roster.table
        cells = (cell for row in table.rows[:50] for cell in row.cells)
        comma = any(re.fullmatch(r"\d+,\d\d?", cell.strip()) for cell in cells)
        return f"{value:.2f}".replace(".", "," if comma else ".")


def _assignment_column(roster: Roster, wanted: str | None, lab: str) -> int | None:
    header = roster.table.header
    if roster.system not in ASSIGNMENT:
        return roster.table.column(wanted or lab)
    columns = [c for c, cell in enumerate(header) if re.search(ASSIGNMENT[roster.system], cell)]
    # Blackboard lists its calculated totals like assignments.
    columns = [c for c in columns if not re.match(r"(Weighted )?Total \[", header[c])]
    titles = {c: re.split(r"(?i)\s*(\(\d+\)\s*$|\[|points grade)", header[c])[0] for c in columns}
    named = [c for c in columns if key(wanted or lab) == key(titles[c])]
    named = named or [c for c in columns if key(wanted or lab) in key(header[c])]
    if len(named) == 1:
        return named[0]
    if not columns or (len(columns) == 1 and not wanted):
        return columns[0] if columns else None
    listed = "".join(f"\n  {header[c]}" for c in named or columns)
    raise UserError(
        f"Which column of {roster.table.path} is this lab's? Name it with --column:{listed}"
    )


def _moodle_columns(table: Table) -> tuple[int, float]:
    """The grade's column and the maximum. Headers may be translated, but their order is fixed."""
    maximum = table.column("Maximum Grade")
    if maximum is None:
        values = [{number(row[c]) for row in table.rows} for c in range(len(table.header))]
        same = [c for c, seen in enumerate(values) if c > 2 and len(seen) == 1 and all(seen)]
        maximum = same[-1] if same else None
    most = number(table.rows[0][maximum]) if table.rows else None
    if maximum is None or not most:
        raise UserError(f"{table.path} has no maximum grade. Set the assignment to use points.")
    return table.column("Grade") or maximum - 1, most
