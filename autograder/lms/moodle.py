"""Moodle: a folder for each participant or group, and a grading worksheet that has the times."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from ..errors import UserError
from ..intake.archives import Entry
from ..tables import Row, Table, as_cell, key, number, write_rows
from .dates import is_like_a_time, time_in
from .system import Claims, Column, HandIn, Person, System, Upload, renamed

FILE = re.compile(r"([^/]*?)_(\d+)_assignsubmission_[a-z]+(?:_?/|_)(.+)")
PARTICIPANT = re.compile(r"([^\d,;]{2,}?)(\d+)\s*")  # "Participant 5512", in any language
STATUS = ("Status", "Statut", "Estado", "Stato")
LABELLED = re.compile(r"[^\d:：]+[:：]\s*(.+)")  # "Extension granted until: …"
DRAFT = re.compile(r"(?i:draft).*|[^()（）]+[(（][^()（）]+[)）]")  # "Entwurf (nicht abgegeben)"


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
            if expected and _is_rearranged(table):
                raise UserError(
                    f"{table.path} is a translated worksheet whose columns are not as Moodle lays "
                    "them out, so they cannot be told apart. Export it again."
                )
            return False
        return expected or bool(re.fullmatch(r"\d+[.,]\d\d+", next(iter(rows))[maximum]))

    def people(self, table: Table) -> list[Person]:
        aliases = {person.row: person.ids for person in super().people(table)}
        name, group, statuses = _name_column(table), table.column("Group"), _status_columns(table)
        submitted, _ = _time_columns(table)
        people = []
        for row, id_ in _participants(table).items():
            granted = _extension_date(row, statuses)
            time, until = time_in(row[submitted]), time_in(granted)
            unread = "" if time else row[submitted].strip("-")
            if granted and not until:
                if table.has("Identifier"):
                    raise table.error(row, f"the extension's date, {granted!r}, cannot be read.")
                time, unread = None, granted  # in another calendar, so a TA has to say
            person = Person(
                id=id_,
                ids=(id_, *aliases.get(row, ())),
                name=row[name],
                row=row,
                group=row[group],
                submitted=time,
                unread_time=unread,
                extension=until and until.replace(second=59),  # its minute runs to the end
                is_draft=any(DRAFT.fullmatch(row[c].partition(" - ")[0]) for c in statuses),
            )
            people.append(person)
        return people

    def column(self, table: Table, wanted: str, lab: str, possible: float) -> Column:
        maximum = _maximum_column(table)
        stated = {number(row[maximum]) for row in _participants(table)} - {None}
        if len(stated) > 1:
            raise UserError(f"{table.path} has several maximum grades. Export it again.")
        if maximum is None or not (most := next(iter(stated), None)):
            raise UserError(f"{table.path} has no maximum grade. Set the assignment to use points.")
        index = table.column("Grade") or maximum - 1
        column = Column(
            table=table, index=index, heading=table.header[index], maximum=most, possible=possible
        )
        comments = (row[c] for c in _comment_columns(table) for row in table.rows)
        if all(map(table.is_legible, comments)):
            return column
        return replace(column, problem="import would garble its comments. Save it as CSV UTF-8")

    def gradebook(self, column: Column, uploads: Sequence[Upload]) -> str:
        """The worksheet itself. Import stores its comments, so they go back as they came."""
        table = column.table
        comments, (_, modified) = _comment_columns(table), _time_columns(table)
        header, *marks = column.rows(range(len(table.header)), uploads)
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


def _extension_date(row: Row, statuses: list[int]) -> str:
    """No other part of a status has a date."""
    for cell in (row[column] for column in statuses):
        for place, part in enumerate(cell.split(" - ")):
            labelled = LABELLED.fullmatch(part)
            date = labelled[1] if labelled else part
            if "extension granted" in part.casefold():
                return date
            if (labelled or place) and is_like_a_time(date):
                return date
    return ""


def _status_columns(table: Table) -> list[int]:
    """In a language that we do not know, it is one of those between the name and the grade."""
    if (status := table.column(*STATUS)) is not None:
        return [status]
    if table.has("Identifier"):
        return []
    return list(range((_name_column(table) or 0) + 1, (_maximum_column(table) or 0) - 1))


def _time_columns(table: Table) -> tuple[int | None, int | None]:
    """The submission's and the grade's, which follow the maximum in that order."""
    if table.has("Identifier"):
        return table.column("Last modified (submission)"), table.column("Last modified (grade)")
    rows, after = _participants(table), (_maximum_column(table) or len(table.header)) + 1
    dated = [
        column
        for column in range(after, len(table.header))
        if all(row[column] == "-" or is_like_a_time(row[column]) for row in rows)
    ]
    submitted, graded, *_ = (*dated, None, None)
    return submitted, graded


def _comment_columns(table: Table) -> set[int]:
    width = len(table.header)
    return {c for c in range(width) if "comment" in key(table.header[c])} | {width - 1}


def _maximum_column(table: Table) -> int | None:
    """Headers may be translated, but their order is fixed."""
    if table.has("Maximum Grade"):
        return table.column("Maximum Grade")
    rows = _participants(table)
    for column in range(len(table.header) - 1, 2, -1):
        stated = [value for row in rows if (value := number(row[column]))]
        if len(set(stated)) == 1 and 2 * len(stated) > len(rows):
            return column
    return None


def _is_rearranged(table: Table) -> bool:
    """It has times, and a column of one long word with a number."""
    columns = zip(*(row.cells for row in table.rows), strict=True)
    for matches in (map(PARTICIPANT.fullmatch, cells) for cells in columns):
        words = {match[1] if match else "" for match in matches}
        if len(words) == 1 and len(words.pop()) > 5:
            return any(is_like_a_time(cell) for row in table.rows for cell in row.cells)
    return False


def _name_column(table: Table) -> int | None:
    """Under blind marking there is none, and the status comes second."""
    if table.has("Identifier"):
        return table.column("Full name")
    rows = _participants(table)
    is_varied = 2 * len({row[1] for row in rows}) > len(rows)
    is_status = table.column("Status") == 1
    return 1 if is_varied and not is_status and (_maximum_column(table) or 0) > 3 else None
