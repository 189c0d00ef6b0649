"""One pair, for a person to read: the reasons in words, and the two texts side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ...model.result import Graded
from .profiles import Profiler, Text
from .ranking import Pair, Ranking, Reason
from .traits import Kind, in_detail

RARE = 0.05  # of the class
SHORTEST_LEFT_OUT = 60  # characters of given text
PLAIN, SHARED, GIVEN = b"psg"


class Piece(NamedTuple):
    text: str
    is_shared: bool = False
    is_given: bool = False


@dataclass(frozen=True, kw_only=True)
class Sides:
    question: str
    is_prose: bool
    left: list[Piece]
    right: list[Piece]


def in_words(reason: Reason, borrower: str = "") -> str:
    kind, question = reason.topic
    how = "the same" if reason.overlap > 0.99 else "much the same"
    how = how if reason.overlap > 0.6 else "partly the same"
    what = {
        Kind.CODE: f"{question}: {how} code, names and layout aside",
        Kind.NAME: f"They chose {how} names",
        Kind.COMMENT: f"They wrote {how} comments",
        Kind.TEXT: f"{question}: {how} wording",
        Kind.PICTURE: f"{question}: the same picture",
        Kind.OUTPUT: f"{question}: wrong in the same way, on every case",
        Kind.MISTAKE: f"{question}: the same known mistake",
        Kind.VARIANT: f"{question}: {borrower} gave the answer to the other's numbers",
    }[kind]
    others = {0: "nobody else", 1: "1 other"}.get(reason.others, f"{reason.others} others")
    if kind is Kind.VARIANT:
        return f"{what} ({others} gave that answer)"
    if kind in (Kind.PICTURE, Kind.OUTPUT, Kind.MISTAKE):
        return f"{what} (shared with {others})"
    return f"{what} (the rarest part is shared with {others})"


def side_by_side(
    pair: Pair, results: Sequence[Graded], profiler: Profiler, ranking: Ranking
) -> Iterator[Sides]:
    """The questions that bear on the reasons, weightiest first."""
    first, second = ranking.profiles[pair.first], ranking.profiles[pair.second]
    shared = np.intersect1d(first.keys, second.keys, assume_unique=True)
    is_rare = ranking.index.holders(shared) <= max(3, RARE * ranking.size)
    both, rare = set(shared.tolist()), set(shared[is_rare].tolist())
    sides: list[dict[str, list[Piece]]] = [{}, {}]
    for side, result in zip(sides, results, strict=True):
        for text in profiler.texts(result):
            pieces = side.setdefault(text.question, [])
            pieces += [Piece("\n\n")] if pieces else []
            pieces += _pieces(text, both, rare, profiler)
    named = [reason.topic.question for reason in pair.reasons if reason.topic.question]
    marked = [name for name, pieces in sides[0].items() if any(p.is_shared for p in pieces)]
    for name in dict.fromkeys([*named, *marked]):
        left, right = (side.get(name, []) for side in sides)
        yield Sides(question=name, is_prose=name in results[0].written, left=left, right=right)


def _pieces(text: Text, both: set[int], rare: set[int], profiler: Profiler) -> Iterator[Piece]:
    roles = bytearray([PLAIN]) * len(text.source)
    for passage in text.passages:
        if profiler.given.issuperset(passage.traits):
            if passage.kind is Kind.COMMENT and passage.traits:
                roles[passage.start : passage.end] = bytes([GIVEN]) * (passage.end - passage.start)
        elif not rare.isdisjoint(profiler.keys(passage.kind, text.question, passage.traits)):
            for kind, start, end, traits in in_detail(passage, text.source):
                keys = profiler.keys(kind, text.question, set(traits) - profiler.given)
                if not rare.isdisjoint(keys) and 2 * len(both.intersection(keys)) >= len(keys):
                    roles[start:end] = bytes([SHARED]) * (end - start)
    start = 0
    for role, run in groupby(roles):
        end = start + len(list(run))
        is_given = role == GIVEN and end - start >= SHORTEST_LEFT_OUT
        yield Piece(text.source[start:end], is_shared=role == SHARED, is_given=is_given)
        start = end
