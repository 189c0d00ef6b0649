"""Groups, whose members share their attempts and their marks."""

from collections.abc import Callable
from pathlib import Path

from ..tables import read_table
from .deadlines import WHO

GROUP = ("group", "groupname", "team", "teamname")
MEMBER = ("canvasuserid", *WHO)  # Canvas's export of a group set has the first


def read_groups(path: Path, data: bytes, who: Callable[[str], str]) -> dict[str, str]:
    """Each student's group. `who` turns what was typed into a student, or raises ValueError."""
    table = read_table(
        path,
        data,
        lambda keys, _: bool({*MEMBER} & {*keys} and {*GROUP} & {*keys}),
        "the columns student and group",
    )
    student, group = table.column(*MEMBER), table.column(*GROUP)
    groups: dict[str, str] = {}
    for row in (row for row in table.rows if row[group]):
        name = " ".join(row[group].casefold().split())
        try:
            if groups.setdefault(who(row[student]), name) != name:
                raise ValueError(f"{row[student]} is in two groups.")
        except ValueError as error:
            raise table.error(row, str(error)) from None
    return groups
