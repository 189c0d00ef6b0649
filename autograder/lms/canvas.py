"""Canvas: a flat zip of name[_LATE]_userid_attachmentid_file, with no times."""

import json
import re
from collections.abc import Collection, Sequence

from ..files import zipped
from ..intake.archives import Entry, suffix
from ..tables import Table, key, number, to_csv
from .system import Claims, Column, HandIn, Person, System, Upload, renamed

_REST = (
    r"(?P<late>_LATE|_late)?_(?P<id>\d+)_(?:(?P<serial>\d{3,})_|(?=(text|link)\.html$))(?P<file>.+)"
)
NAMED = re.compile(rf"(?P<name>[^/]*?){_REST}")
NUMBERED = re.compile(rf"(?P<name>[^/]*?_\d+){_REST}")  # a group such as team_1
ANONYMOUS = re.compile(
    r"(?P<name>)(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]+)_"
    r"(?:(?P<serial>\d+)_|(?=(text|link)\.html$))(?P<file>.+)"
)
IDENTITY = (
    "Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID",
    "Root Account", "Section",
)  # fmt: skip
FEEDBACK_KINDS = (".ipynb", ".zip", ".html")


class Canvas(System):
    name = "Canvas"
    exports_roster = True
    shares_ids = True
    grades = re.compile(r"(?P<title>.*?)\s*\(\d+\)\s*", re.DOTALL)

    def claim(self, entries: list[Entry], known: Collection[str]) -> Claims:
        claims = []
        for entry in entries:
            if match := ANONYMOUS.fullmatch(entry.name) or _named(entry.name, known):
                hand_in = HandIn(
                    student=match["id"],
                    name=match["name"],
                    entries=renamed(entry, match["file"]),
                    serials=(int(match["serial"]),) if match["serial"] else (),
                    late=bool(match["late"]),
                    feedback_as=_feedback_name(match),
                )
                claims.append((entry, hand_in))
        # Names such as alice_2027_101_hw fit too, but then one "id" would have several owners.
        owners = {(hand_in.student, hand_in.name) for _, hand_in in claims}
        return claims if len(owners) == len({student for student, _ in owners}) else []

    def owns(self, table: Table, expected: bool) -> bool:
        return table.has("ID", "Section") and (table.has("Student") or table.has("LastName"))

    def people(self, table: Table) -> list[Person]:
        """Without the posting and points rows, and Canvas's own test student."""
        id_ = table.column("ID")
        return [p for p in super().people(table) if p.row[id_] and p.name != "Student, Test"]

    def maximum(self, table: Table, index: int) -> float | None:
        id_ = table.column("ID")
        for row in table.rows:
            if not row[id_] and "pointspossible" in map(key, row.cells):
                if row[index] and number(row[index]) is None:
                    raise table.error(row, f"{row[index]!r} is not a number of points.")
                return number(row[index])
        return None

    def gradebook(self, column: Column, uploads: Sequence[Upload]) -> str:
        """Other assignments' columns stay out, since importing them would undo later changes."""
        table = column.table
        kept = sorted(c for name in IDENTITY if (c := table.column(name)) is not None)
        header, *marks = column.rows(kept, uploads)
        points = ["    Points Possible", *[""] * (len(kept) - 1), column.decimal(column.maximum)]
        return to_csv([header, points, *marks], table.delimiter)

    def feedback_file(self, name: str, page: bytes) -> bytes:
        """Canvas gives it the name of the student's own file, so it must be of that kind."""
        if suffix(name) == ".zip":
            return zipped([("feedback.html", page)], quickly=True)
        if suffix(name) == ".ipynb":
            return _notebook_showing(page.decode())
        return page


def _named(name: str, known: Collection[str]) -> re.Match[str] | None:
    """A file's name may start with digits, and a group's may end in them."""
    first, second = NAMED.fullmatch(name), NUMBERED.fullmatch(name)
    if not (first and second and second.end("name") == first.end("id") and not first["late"]):
        return first
    is_group = second["id"] in known or (first["id"] not in known and len(first["id"]) < 3)
    return second if is_group else first


def _feedback_name(match: re.Match[str]) -> str:
    kind = suffix(match["file"])
    if not match["serial"] or kind not in FEEDBACK_KINDS:
        return ""
    # Canvas takes the first two whole numbers between underscores as the ids.
    name = re.sub(r"_(?=\d)", "", match["name"])
    ids = match.string[match.end("name") : match.start("file")]
    return f"{name}{ids}feedback{kind}"


def _notebook_showing(page: str) -> bytes:
    body = page.partition("<body>")[2].rpartition("</body>")[0]  # our styles would upset Jupyter's
    shown = {"output_type": "display_data", "metadata": {}, "data": {"text/html": body}}
    cell = {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {"editable": False},
        "source": "# Your feedback is below. This is not the notebook that you handed in.",
        "outputs": [shown],
    }
    return json.dumps(
        {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]}
    ).encode()
