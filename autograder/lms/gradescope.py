"""Gradescope's export: a folder for each submission, and a YAML file of who made it and when."""

import re
from collections.abc import Collection
from typing import Any

from ..intake.archives import Entry, Refused
from .dates import time_as
from .system import Claims, HandIn, System, renamed

FILE = re.compile(r"(submission_\d+)/(.+)")


class Gradescope(System):
    name = "Gradescope"
    has_doubtful_ids = True  # students type their own

    def claim(self, entries: list[Entry], known: Collection[str]) -> Claims:
        metadata = next((e for e in entries if e.name == "submission_metadata.yml"), None)
        if metadata is None:
            return []
        records, claims = _records(metadata), []
        for entry in entries:
            if match := FILE.fullmatch(entry.name):
                folder, file = match.groups()
                record = records.get(folder) or {}
                created = re.sub(r"\.\d+", "", record.get(":created_at", ""))
                for person in record.get(":submitters") or [{}]:  # each member of a group
                    ids = tuple(filter(None, (person.get(":sid"), person.get(":email"))))
                    hand_in = HandIn(
                        student=ids[0] if ids else folder,
                        name=person.get(":name", ""),
                        aliases=ids,
                        entries=renamed(entry, file),
                        stamp=f"{folder} {created}",
                        time=time_as(created, "%Y-%m-%d %H:%M:%S %z"),
                        team=folder,
                    )
                    claims.append((entry, hand_in))
        return claims


def _records(metadata: Entry) -> dict[str, Any]:
    import yaml

    # The base loader keeps ids as text, with their zeros. A stray `...` would split the file.
    text = re.sub(rb"(?m)^(\.\.\.|---)\s*$", b"", metadata.read())
    try:
        return dict(yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
    except (yaml.YAMLError, TypeError, ValueError) as error:
        raise Refused(f"submission_metadata.yml cannot be read: {error}") from None
