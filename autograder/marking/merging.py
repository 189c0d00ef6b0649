"""Take in the files that TAs send back, as often and in whatever order they come."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from ..course.rubrics import Item, save_rubric
from ..errors import UserError
from ..model.grade import Subject, Wait
from .desk import Desk
from .marks import Marker, PageMark, give
from .packets import AddedItem, Packet, packets, save_packet
from .rubrics import Edit, Overtaken, described, edit_rubric

FORMAT = 1  # of the file; static/packet.js writes it
Time = Annotated[int, Meta(gt=0, lt=2**53)]


class MarkEntry(Struct, tag="mark"):
    key: str
    mark: PageMark | None
    at: Time


class ItemEntry(Struct, tag="item"):
    question: str
    id: str
    item: Item | None
    at: Time


class MarksFile(Struct):
    packet: str
    entries: list[MarkEntry | ItemEntry]


class Tendency(Struct, frozen=True):
    """How one marker marks."""

    name: str
    marked: int
    share: float  # of the points, over all that they marked
    shared: int  # answers that others marked too
    offset: float  # on those, their mean points less the others'


def merge(desk: Desk, files: Sequence[tuple[str, bytes]]) -> list[str]:
    """All the files or none. Returns what to tell the user."""
    returned = [(name, _read(name, data)) for name, data in files]
    desk.refresh()
    lines = []
    with desk.record.transaction():
        known = {packet.id: packet for packet in packets(desk.record)}
        for name, file in returned:
            packet = known.get(file.packet)
            marks = [entry for entry in file.entries if isinstance(entry, MarkEntry)]
            if packet is None or not all(entry.key in packet.tasks for entry in marks):
                raise UserError(f"{name} is not from a packet of {desk.record.out}.")
            items = [entry for entry in file.entries if isinstance(entry, ItemEntry)]
            remarks = _merge_items(desk, packet, items)
            lines += [*_merge_marks(desk, packet, marks), *remarks]
            save_packet(desk.record, packet)
    desk.refresh()
    disputed = {
        paper.key(name)
        for paper in desk.papers.values()
        for name in desk.written
        if paper.score(name).wait is Wait.DISPUTED
    }
    if disputed:
        lines.append(f"Conflicts to settle on the marking page: {len(disputed)}.")
    return lines


def _read(name: str, data: bytes) -> MarksFile:
    class Header(Struct):
        format: int

    data = data.removeprefix(b"\xef\xbb\xbf")
    if data.lstrip().startswith(b"<"):
        raise UserError(
            f"{name} is a page, which holds no marks. Ask for the small .json file that its "
            "“Save file to send back” button makes."
        )
    try:
        if msgspec.json.decode(data, type=Header).format > FORMAT:
            raise UserError(f"{name} comes from a later svmlab. Upgrade to merge it.")
        return msgspec.json.decode(data, type=MarksFile)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise UserError(f"{name} is not a file of marks from a packet ({error}).") from None


def _merge_items(desk: Desk, packet: Packet, entries: list[ItemEntry]) -> list[str]:
    lines = []
    for entry in entries:
        earlier = packet.items.get(entry.id, AddedItem(None, 0))
        if entry.at <= earlier.at or entry.question not in desk.written:
            continue
        packet.items[entry.id] = AddedItem(entry.item, entry.at)
        try:
            edit = Edit(id=entry.id, was=earlier.item, item=entry.item)
            edit_rubric(desk.record, desk.written[entry.question], edit)
        except Overtaken as overtaken:
            lines.append(f"  {overtaken}")
        else:
            if item := entry.item:
                lines.append(f"  In the rubric of {entry.question}: {described(item)}.")
    return lines


def _merge_marks(desk: Desk, packet: Packet, entries: list[MarkEntry]) -> list[str]:
    marker = Marker(packet.marker, f"packet {packet.id}", packet.seen)
    rubrics = {name: desk.rubric(name) for name in desk.written}
    new, outdated = 0, []
    for entry in entries:
        lent = packet.tasks[entry.key]
        if entry.at <= lent.at:
            continue
        is_same = entry.mark == lent.mark
        lent.mark, lent.at = entry.mark, entry.at
        if is_same:
            continue
        new += 1
        mark, rubric = entry.mark or PageMark(), rubrics.get(lent.question)
        if rubric is None:
            outdated.append(f"  {lent.question} has been dropped, so its marks do not count.")
            continue
        save_rubric(desk.record, lent.question, rubric)
        give(desk.room, lent.question, lent.answers, mark, rubric=rubric, marker=marker)
        outdated += [
            f"  {student}, {lent.question}: the answer or its maximum has changed since the packet "
            "was made, so this mark does not count."
            for student, subject in lent.answers.items()
            if mark.is_scored and _has_changed(desk, student, lent.question, subject)
        ]
    progress = f"{returned_count(packet)} of {len(packet.tasks)} marked"
    return [f"{packet.marker}: {progress}, {new} new in this file.", *dict.fromkeys(outdated)]


def _has_changed(desk: Desk, student: str, question: str, then: Subject) -> bool:
    paper = desk.papers.get(student)
    return paper is None or not then.fits(paper.score(question).subject)


def returned_count(packet: Packet) -> int:
    return sum(lent.mark is not None and lent.mark.is_scored for lent in packet.tasks.values())


def tendencies(desk: Desk) -> list[Tendency]:
    """From what the packets' TAs gave, before any conflict was settled. Hardest first."""
    rubrics = {name: desk.rubric(name) for name in desk.written}
    by_task: dict[str, dict[str, float]] = defaultdict(dict)
    shares, offsets = defaultdict(list), defaultdict(list)
    for packet in packets(desk.record):
        for key, lent in packet.tasks.items():
            rubric = rubrics.get(lent.question)
            if rubric and lent.mark and (points := lent.mark.points(rubric)) is not None:
                by_task[key][packet.marker] = points
                shares[packet.marker].append(points / (rubric.out_of or 1))
    for given in by_task.values():
        for marker, points in given.items():
            if others := [other for name, other in given.items() if name != marker]:
                offsets[marker].append(points - fmean(others))
    found = [
        Tendency(
            name=name,
            marked=len(own),
            share=fmean(own),
            shared=len(offsets[name]),
            offset=round(fmean(offsets[name] or [0.0]), 2),
        )
        for name, own in shares.items()
    ]
    return sorted(found, key=lambda tendency: (tendency.offset, tendency.share))
