"""Groups, whose members share their attempts and their marks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from msgspec.structs import replace

from ..tables import key, read_table
from .deadlines import WHO
from .members import Member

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


def together(names: Mapping[str, str]) -> list[list[str]]:
    """The ids in each group of two or more. `names` has each student's group."""
    groups = defaultdict(list)
    for id_, name in names.items():
        groups[name].append(id_)
    return [group for group in groups.values() if len(group) > 1]


def with_group_work(members: Mapping[str, Member], names: Mapping[str, str]) -> dict[str, Member]:
    """Some downloads have a group's name in place of a student's. That work goes to its members."""
    found, groups = dict(members), defaultdict(list)
    for id_, name in names.items():
        groups[key(name)].append(id_)
    for group in (m for m in members.values() if m.mismatch and m.id not in names):
        if ids := groups.get(key(group.name or group.id)):
            del found[group.id]
            for id_ in ids:
                found[id_] = replace(found[id_], attempts=(*found[id_].attempts, *group.attempts))
    return found


def pooled(members: Mapping[str, Member], groups: Iterable[list[str]]) -> dict[str, Member]:
    """Each has their partners' attempts too."""
    found = dict(members)
    for group in groups:
        attempts = {attempt.id: attempt for id_ in group for attempt in members[id_].attempts}
        for id_ in group:
            found[id_] = replace(members[id_], attempts=tuple(attempts.values()))
    return found
