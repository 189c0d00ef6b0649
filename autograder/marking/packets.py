"""What the record remembers of each packet: who has which answers, and what has come back."""

import msgspec
from msgspec import Struct

from ..course.record import Record
from ..course.rubrics import Item
from ..model.grade import Subject
from .marks import PageMark

FOLDER = "packets"


class Lent(Struct, kw_only=True):
    """One task of a packet. The packet's page has its key, and never its students."""

    question: str
    answers: dict[str, Subject]
    mark: PageMark | None = None  # the last to be merged
    at: int = 0  # when that was given, by the TA's clock


class AddedItem(Struct):
    item: Item | None
    at: int


class Packet(Struct, kw_only=True):
    id: str
    marker: str
    file: str
    seen: int  # the id of the record's last mark, when it was made
    tasks: dict[str, Lent]
    items: dict[str, AddedItem] = {}  # the rubric items that its TA added, as last merged
    recalled: bool = False  # its unmarked answers were shared again; its marks still merge


def packets(record: Record) -> list[Packet]:
    rows = record.db.execute("SELECT value FROM marking WHERE key LIKE 'packet/%' ORDER BY key")
    found = [msgspec.json.decode(row[0], type=Packet) for row in rows]
    return sorted(found, key=lambda packet: packet.file)


def save_packet(record: Record, packet: Packet) -> None:
    record.save_marking(f"packet/{packet.id}", packet)


def holders(record: Record) -> dict[str, str]:
    """By a task's key, the TAs who have it and have not sent a mark for it."""
    found: dict[str, list[str]] = {}
    for packet in packets(record):
        for key, lent in packet.tasks.items():
            if not packet.recalled and not (lent.mark and lent.mark.is_scored):
                found.setdefault(key, []).append(packet.marker)
    return {key: ", ".join(markers) for key, markers in found.items()}
