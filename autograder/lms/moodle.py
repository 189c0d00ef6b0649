"""Moodle: a folder for each participant or group, and a grading worksheet that has the times."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime

from ..errors import UserError
from ..intake.archives import Entry
from ..tables import Row, Table, as_cell, key, number, write_rows
from .system import Claims, Column, HandIn, Person, System, Upload, parsed_time, renamed

FILE = re.compile(r"([^/]*?)_(\d+)_assignsubmission_[a-z]+(?:_?/|_)(.+)")
PARTICIPANT = re.compile(r"([^\d,;]{2,}?)(\d+)\s*")  # "Participant 5512", in any language
EXTENSION = re.compile(r"Extension granted until:\s*(.+?)(?: - |$)", re.IGNORECASE)
TIMES = [
    f"{day} {hour}"
    for day in ("%A, %d %B %Y,", "%A, %B %d, %Y,", "%Y-%m-%d")
    for hour in ("%I:%M %p", "%H:%M", "%H:%M:%S")
]


class Moodle(System):
    name = "Moodle"
    exports_roster = True
    shares_ids = True
    has_private_ids = True
    has_doubtful_ids = True  # the number may be a group's
    import_advice = (
        "Moodle skips a row that was graded there after the worksheet was exported. If it does, "
        "pass a fresh worksheet as --roster."
    )

    def claim(self, entries: list[Entry], known: Collection[str]) -> Claims:
        claims = []
        for entry in entries:
            if match := FILE.fullmatch(entry.name):
                name, student, file = match.groups()
                back = f"{name}_{student}_assignsubmission_file_/feedback.html"
                hand_in = HandIn(
                    student=student, name=name, entries=renamed(entry, file), feedback_as=back
                )
                claims.append((entry, hand_in))
        return claims

    def owns(self, table: Table, expected: bool) -> bool:
        """Its headers are translated, so go by its first column and its maximum grade."""
        rows, maximum = _participants(table), _maximum_column(table)
        if table.has("Identifier"):
            return table.has("Maximum Grade") or len(rows) == len(table.rows)
        if maximum is None or 2 * len(rows) <= len(table.rows):
            return False
        return expected or bool(re.fullmatch(r"\d+[.,]\d\d+", next(iter(rows))[maximum]))

    def people(self, table: Table) -> list[Person]:
        aliases = {person.row: person.ids for person in super().people(table)}
        name, status, group = _name_column(table), table.column("Status"), table.column("Group")
        submitted = table.column("Last modified (submission)")
        people = []
        for row, id_ in _participants(table).items():
            person = Person(
                id=id_,
                ids=(id_, *aliases.get(row, ())),
                name=row[name],
                row=row,
                group=row[group],
                submitted=parsed_time(row[submitted], *TIMES),
                extension=_extension(table, row, row[status]),
                is_draft=row[status].casefold().startswith("draft"),
            )
            people.append(person)
        return people

    def column(self, table: Table, wanted: str, lab: str, possible: float) -> Column:
        maximum = _maximum_column(table)
        most = next((number(row[maximum]) for row in _participants(table)), None)
        if maximum is None or not most:
            raise UserError(f"{table.path} has no maximum grade. Set the assignment to use points.")
        index = table.column("Grade") or maximum - 1
        return Column(
            table=table, index=index, heading=table.header[index], maximum=most, possible=possible
        )

    def gradebook(self, column: Column, uploads: Sequence[Upload]) -> str:
        """The worksheet itself. Import stores its comments, so they go back as they came."""
        table = column.table
        width, modified = len(table.header), table.column("Last modified (grade)")
        comments = {c for c in range(width) if "comment" in key(table.header[c])} | {width - 1}
        header, *marks = column.rows(range(width), uploads)
        for cells, upload in zip(marks, uploads, strict=True):
            cells[:] = [cell if c in comments else as_cell(cell) for c, cell in enumerate(cells)]
            # Import skips a row that is older than the stored grade, as after an earlier import.
            if upload.revised and modified is not None:
                cells[modified] = upload.revised.isoformat()
        return "\ufeff" + write_rows([header, *marks], table.delimiter)


def is_anonymous(name: str, person: Person | None) -> bool:
    """Under blind marking, a folder has the word that starts each row, less its punctuation."""
    if person is None:
        return name == "Participant"
    return key(name + person.id) in map(key, person.row.cells)


def _participants(table: Table) -> dict[Row, str]:
    """Each one's number. A TA may have added other rows, such as a total."""
    identifier = table.column("Identifier") or 0
    return {row: m[2] for row in table.rows if (m := PARTICIPANT.fullmatch(row[identifier]))}


def _extension(table: Table, row: Row, status: str) -> datetime | None:
    if not (granted := EXTENSION.search(status)):
        return None
    if not (until := parsed_time(granted[1], *TIMES)):
        raise table.error(row, f"the extension's date, {granted[1]!r}, cannot be read.")
    return until.replace(second=59)  # as with any deadline, its minute runs to the end


def _maximum_column(table: Table) -> int | None:
    """Headers may be translated, but their order is fixed."""
    if table.has("Maximum Grade"):
        return table.column("Maximum Grade")
    rows = _participants(table)
    values = [{number(row[c]) for row in rows} for c in range(len(table.header))]
    same = [c for c, seen in enumerate(values) if c > 2 and len(seen) == 1 and all(seen)]
    return same[-1] if same else None


def _name_column(table: Table) -> int | None:
    """Under blind marking there is none, and the status comes second."""
    if table.has("Identifier"):
        return table.column("Full name")
    rows = _participants(table)
    is_varied = 2 * len({row[1] for row in rows}) > len(rows)
    is_status = table.column("Status") == 1
    return 1 if is_varied and not is_status and (_maximum_column(table) or 0) > 3 else None
