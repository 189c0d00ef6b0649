"""Brightspace: number-number - name - time, where neither number is one that import knows."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

from ..intake.archives import Entry
from ..tables import Table, to_csv
from .system import Claims, Column, HandIn, System, Upload, parsed_time, renamed

_STAMP = r"\d{4},? \d{3,4}(?:\s?[AP]M)?"
SPACED = re.compile(rf"(\d+)-\d+ - (.+?) - ([^/]*?{_STAMP})(?: - |/)(.+)")
UNDERSCORED = re.compile(rf"(\d+)-\d+ - ([^/]+?)_([^/_]*?{_STAMP})[_/](.+)")
GRADES = re.compile(r"(?i)(.*?)\s*points grade.*", re.DOTALL)
DATES = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y")


class Brightspace(System):
    name = "Brightspace"
    exports_roster = True
    has_private_ids = True

    def claim(self, entries: list[Entry], known: Collection[str]) -> Claims:
        claims = []
        for entry in entries:
            matches = [m for form in (SPACED, UNDERSCORED) if (m := form.fullmatch(entry.name))]
            if matches:
                match = min(matches, key=lambda m: m.end(3))
                student, name, stamp, file = match.groups()
                name, aliases = _person(name) if match.re is UNDERSCORED else (name, ())
                hand_in = HandIn(
                    student=student,
                    name=name,
                    aliases=aliases,
                    entries=renamed(entry, file),
                    stamp=stamp,
                    time=_time(stamp),
                )
                claims.append((entry, hand_in))
        return claims

    def owns(self, table: Table, expected: bool) -> bool:
        return table.has("End-of-Line Indicator") or table.has("OrgDefinedId")

    def assignments(self, table: Table) -> dict[int, str]:
        return {c: m[1] for c, cell in enumerate(table.header) if (m := GRADES.fullmatch(cell))}

    def column(self, table: Table, wanted: str, lab: str, possible: float) -> Column:
        column = super().column(table, wanted, lab, possible)
        if column.index is None:
            return replace(column, heading=f"{column.heading} Points Grade")
        return replace(column, heading=re.sub(r"\s*<.*>\s*$", "", column.heading))

    def gradebook(self, column: Column, uploads: Sequence[Upload]) -> str:
        table = column.table
        kept = sorted(c for n in ("OrgDefinedId", "Username") if (c := table.column(n)) is not None)
        header, *marks = column.rows(kept, uploads)
        rows = [[*header, "End-of-Line Indicator"], *([*row, "#"] for row in marks)]
        return to_csv(rows, table.delimiter)


def _person(text: str) -> tuple[str, tuple[str, ...]]:
    """From S1_Mara_Quill, where the first word is the institution's id for her."""
    first, *rest = text.split("_")
    if len(rest) >= 2 or re.search(r"\d", first):
        return " ".join(rest), (first,)
    return " ".join([first, *rest]), ()


def _time(stamp: str) -> datetime | None:
    # The hour is not padded, so without a colon 105 PM would read as 10:05.
    clock = re.sub(r"(\d\d)\s?([AP]M)?$", r":\1\2", stamp).replace(",", "")
    return parsed_time(
        clock, *(f"{date} {hour}" for date in DATES for hour in ("%I:%M%p", "%H:%M"))
    )
