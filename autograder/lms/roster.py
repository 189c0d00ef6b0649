"""The class list, from an LMS's gradebook export or a plain CSV."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import UserError
from ..tables import Table, key, read_table
from .moodle import PARTICIPANT
from .system import IDS, NAMES, Column, Person, System
from .systems import PLAIN, SYSTEMS

ROUNDED = re.compile(r"\d[.,]\d+E\+\d+")
SPELT = re.compile(r"\d+[.,]0+|\d{1,3}([.,\s]\d{3})+")  # as a number: 48213.0, or 48,213
HEADINGS = {key(name) for name in (*IDS, *NAMES, "Identifier")}


@dataclass(frozen=True)
class Roster:
    system: System
    table: Table
    people: list[Person]

    def column(self, wanted: str, lab: str, possible: float) -> Column:
        """This lab's. An LMS has to know its own ids again on import."""
        column = self.system.column(self.table, wanted, lab, possible)
        respelt = (person.id for person in self.people if SPELT.fullmatch(person.id))
        if self.system.exports_roster and (id_ := next(respelt, None)):
            return replace(column, problem=f"a spreadsheet made an id into {id_}. Export it again")
        return column


def read_roster(path: Path, data: bytes, expected: Collection[str] = ()) -> Roster:
    """`expected` names the systems that the submissions came from."""
    table = read_table(path, data, _is_header, "an id, username, email or name column")
    # Moodle is last, since its worksheet has to be known by its shape.
    owners = (s for s in reversed(SYSTEMS.values()) if s.owns(table, s.name in expected))
    system = next(owners, PLAIN)
    # Someone in two sections is listed twice.
    people = list({(person.id, person.name): person for person in system.people(table)}.values())
    if not people:
        raise UserError(f"{path} has a header, but lists nobody.")
    for person in people:
        if ROUNDED.fullmatch(person.id):
            problem = f"a spreadsheet has rounded the id to {person.id}. Export it again."
            raise table.error(person.row, problem)
    for text, count in Counter(person.id for person in people).items():
        if count > 1:
            raise UserError(f"{path} gives the id {text} to {count} different people.")
    return Roster(system, table, people)


def _is_header(keys: list[str], following: list[str]) -> bool:
    filled = sum(map(bool, keys))
    if HEADINGS & set(keys) or {"firstname", "lastname"} <= set(keys):
        return True
    return filled >= 5 and bool(following and PARTICIPANT.fullmatch(following[0]))
