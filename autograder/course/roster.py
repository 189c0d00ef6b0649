"""The class list, from an LMS's gradebook export or a plain CSV, and who submitted what."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ..errors import UserError
from ..intake.download import PLAIN, Download
from .directory import Directory, names_clash
from .tables import Row, Table, read_table

# In order of preference as a person's main id.
IDS = (
    "ID", "Username", "Student ID", "SID", "OrgDefinedId", "User ID", "Student number", "ID number",
    "SIS User ID", "SIS Login ID", "Login", "NetID", "Email", "Email address", "Student",
)  # fmt: skip
NAMES = ("Name", "Full name", "Student name", "Student")
HEADINGS = {re.sub(r"\W", "", name.casefold()) for name in (*IDS, *NAMES)}
PARTICIPANT = re.compile(r"[^\d,;]{2,}?(\d+)\s*")  # Moodle's "Participant 5512", in any language


@dataclass(eq=False)
class Person:
    id: str
    ids: list[str]
    name: str
    row: Row

    def is_not(self, name: str) -> bool:
        """Under blind marking the name is the word that starts the row, such as "Participant"."""
        return names_clash(name, self.name) and not self.row[0].startswith(name)


@dataclass
class Roster:
    system: str
    table: Table
    people: list[Person]

    def match(self, download: Download) -> tuple[dict[str, Person], dict[str, str]]:
        """Each submission's person, and for the submissions that have none, why not."""
        directory: Directory[Person] = Directory()
        # Within one system the id is the only evidence: a namesake may have left the course.
        by_id = download.system == self.system not in (PLAIN, "Brightspace")
        for person in self.people:
            directory.add(
                person, person.id, () if by_id else person.ids, "" if by_id else person.name
            )
        matched, unmatched = {}, {}
        for submission in download.submissions:
            ids = [submission.student, *submission.aliases]
            name = submission.name or submission.student
            # These two name files by an internal number, which could be someone else's id.
            internal = download.system in ("Brightspace", "Moodle") and not by_id
            found = directory.find(() if internal else ids, name)
            # A Gradescope id is typed by the student, and a Moodle number may be a group's.
            doubted = download.system in ("Gradescope", "Moodle") and len(found) == 1
            if doubted and found[0].is_not(submission.name):
                unmatched[submission.student] = f"is by {name}, but has the id of {found[0].name}"
            elif len(found) == 1:
                matched[submission.student] = found[0]
            else:
                who = " and ".join(f"{person.name} ({person.id})" for person in found)
                unmatched[submission.student] = f"fits {who}" if found else "matches nobody"
        claims = Counter(matched.values())
        for student, person in list(matched.items()):
            if claims[person] > 1:
                unmatched[student] = (
                    f"is one of {claims[person]} that fit {person.name or person.id}"
                )
                del matched[student]
        return matched, unmatched


def read_roster(path: Path) -> Roster:
    table = read_table(path, _is_header, "an id, username, email or name column")
    system = _system(table)
    id_columns = [c for name in IDS if (c := table.column(name)) is not None]
    name_column = 1 if system == "Moodle" else table.column(*NAMES)
    first, last = table.column("First name"), table.column("Last name", "Surname")
    people = []
    for row in table.rows:
        ids = [row[column].removeprefix("#") for column in id_columns]
        name = row[name_column] or f"{row[last]}, {row[first]}".strip(", ")
        if system == "Moodle":
            ids.insert(0, match[1] if (match := PARTICIPANT.fullmatch(row[0])) else "")
        if system == "Canvas" and (not ids[0] or name == "Student, Test"):
            continue  # the posting and points rows, and Canvas's own test student
        ids = [*filter(None, ids), *(text.partition("@")[0] for text in ids if "@" in text)]
        if any(re.fullmatch(r"\d[.,]\d+E\+\d+", text) for text in ids[:1]):
            raise table.error(
                row, f"a spreadsheet has rounded the id to {ids[0]}. Export it again."
            )
        if ids or name:
            people.append(Person((ids or [name])[0], ids, name, row))
    # Someone in two sections is listed twice.
    people = list({(person.id, person.name): person for person in people}.values())
    for text, count in Counter(person.id for person in people).items():
        if count > 1:
            raise UserError(f"{path} gives the id {text} to {count} different people.")
    return Roster(system, table, people)


def _is_header(keys: list[str], following: list[str]) -> bool:
    filled = sum(map(bool, keys))
    if HEADINGS & set(keys) or {"firstname", "lastname"} <= set(keys):
        return True
    return filled >= 5 and bool(following and PARTICIPANT.fullmatch(following[0]))


def _system(table: Table) -> str:
    def has(*names: str) -> bool:
        return all(table.column(name) is not None for name in names)

    if has("End-of-Line Indicator") or has("OrgDefinedId"):
        return "Brightspace"
    if has("ID", "Section") and (has("Student") or has("LastName")):
        return "Canvas"
    if has("Username") and any(re.search(r"\|\s*\d+\s*$", cell) for cell in table.header):
        return "Blackboard"
    # Its headers are translated, so go by its first column and its column of maximum grades.
    columns = [{row[c] for row in table.rows} for c in range(len(table.header))]
    maximum = any(len(seen) == 1 and re.fullmatch(r"\d+[.,]\d\d+", min(seen)) for seen in columns)
    if (maximum or has("Identifier")) and all(map(PARTICIPANT.fullmatch, columns[0])):
        return "Moodle"
    return PLAIN
