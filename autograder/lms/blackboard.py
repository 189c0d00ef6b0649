"""Blackboard: title_username_attempt_time_file, with a receipt for each attempt."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from ..intake.archives import Entry, Refused
from ..tables import Table, key, to_csv
from .dates import time_as
from .system import Claims, Column, HandIn, System, Upload, renamed

FILE = re.compile(r"([^/]+?)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))")
CALCULATED = re.compile(r"(Weighted Total|Total|Overall Grade) \[|.*: up to ")  # no assignments
NOT_POINTS = ("percentage", "letter", "text")


class Blackboard(System):
    name = "Blackboard"
    exports_roster = True
    shares_ids = True
    # "HW 1 [Total Pts: 50 Score] |660123", whose words are translated
    grades = re.compile(
        r"(?P<title>.*?)\s*(?:\[[^][:]*:[^][\d]*(?P<maximum>\d[\d.,]*)(?P<shown>[^][]*)\])?"
        r"\s*\|\s*\d+\s*",
        re.DOTALL,
    )

    def claim(self, entries: list[Entry], known: Collection[str]) -> Claims:
        matches = [(entry, match) for entry in entries if (match := FILE.fullmatch(entry.name))]
        names = _names([entry for entry, match in matches if not match[3]])
        cut = _title_length({match[1] for _, match in matches}, [*known, *names])
        claims = []
        for entry, match in matches if cut else ():
            student = match[1][cut:]
            hand_in = HandIn(
                student=student,
                name=names.get(student, ""),
                entries=renamed(entry, match[3]) if match[3] else (),
                stamp=match[2],
                time=time_as(match[2], "%Y-%m-%d-%H-%M-%S"),
            )
            claims.append((entry, hand_in))
        return claims

    def owns(self, table: Table, expected: bool) -> bool:
        return table.has("Username") and any(map(self.read_heading, table.header))

    def assignments(self, table: Table) -> dict[int, str]:
        titles = super().assignments(table)
        return {c: title for c, title in titles.items() if not CALCULATED.match(table.header[c])}

    def column(self, table: Table, wanted: str, lab: str, possible: float) -> Column:
        column = super().column(table, wanted, lab, possible)
        match = self.read_heading(column.heading)
        shown = key(match["shown"] or "") if match else ""
        if shown in NOT_POINTS and (shown, column.maximum) != ("percentage", 100):
            problem = (
                f"Blackboard shows “{column.title}” as {shown}, and may not read an upload as "
                "points. Set the column's display to Score, and download it again"
            )
            return replace(column, problem=problem)
        return column

    def gradebook(self, column: Column, uploads: Sequence[Upload]) -> str:
        """Without the notes and feedback of a one-column download, which may have changed since."""
        table = column.table
        first = next(c for c, cell in enumerate(table.header) if self.read_heading(cell))
        kept = sorted({*range(first), table.column("Username") or 0})
        return "\ufeff" + to_csv(column.rows(kept, uploads), table.delimiter, quote_all=True)


def _names(receipts: list[Entry]) -> dict[str, str]:
    """By username."""
    names = {}
    for entry in receipts:
        if entry.size < 1 << 20 and not entry.refusal:
            with suppress(Refused):
                top = entry.read().decode("utf-8-sig", errors="replace").partition("\n")[0]
                if person := re.fullmatch(r"[^:]+: *(.*) \((.+)\)\s*", top[:300]):
                    names[person[2]] = person[1]
    return names


def _title_length(heads: set[str], usernames: list[str]) -> int:
    """Title and username may both hold _. Known usernames show where the title ends."""
    first, last = min(heads, default=""), max(heads, default="")
    cuts = [i + 1 for i, c in enumerate(first) if c == "_" and last.startswith(first[: i + 1])]
    users = {user.casefold() for user in usernames}
    return max(cuts, key=lambda i: (sum(h[i:].casefold() in users for h in heads), i), default=0)
