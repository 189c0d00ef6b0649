"""Brightspace: number-number - name - time, where neither number is one that import knows."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

from ..intake.archives import Entry
from ..tables import Table, to_csv
from .dates import time_in
from .system import Claims, Column, HandIn, System, Upload, renamed

_STAMP = r"\d{4},? \d{1,2}[:h]?\d\d(?i:\s?[AP]\.?\s?M\.?)?"
SPACED = re.compile(rf"(\d+)-\d+ - (.+?) - ([^/]*?{_STAMP})(?: - |/)(.+)")
UNDERSCORED = re.compile(rf"(\d+)-\d+ - ([^/]+?)_([^/_]*?{_STAMP})[_/](.+)")
IDENTITY = ("OrgDefinedId", "Username")  # import wants them first, in this order
NOT_POINTS = re.compile(r"(?i).* (weighted grade|scheme symbol|grade symbol)\b")


class Brightspace(System):
    name = "Brightspace"
    exports_roster = True
    has_private_ids = True
    grades = re.compile(
        r"(?P<title>.*?)[\s_]*points[\s_]?grade(?:.*?max[\s_]?points:\s*(?P<maximum>[^\s>]+))?.*",
        re.DOTALL | re.IGNORECASE,
    )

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

    def column(self, table: Table, wanted: str, lab: str, possible: float) -> Column:
        column = super().column(table, wanted, lab, possible)
        if not column.title and any(map(NOT_POINTS.match, table.header)):
            return replace(column, problem="it has no points. Export it with “Points grade” ticked")
        if column.index is None:
            return replace(column, heading=f"{column.heading} Points Grade")
        return replace(column, heading=re.sub(r"\s*<.*>\s*$", "", column.heading))

    def gradebook(self, column: Column, uploads: Sequence[Upload]) -> str:
        table = column.table
        kept = [c for name in IDENTITY if (c := table.column(name)) is not None]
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
    return time_in(re.sub(r"[:h]?(\d\d)(\D*)$", r":\1\2", stamp))
