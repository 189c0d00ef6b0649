"""A pair's texts side by side, with what they share picked out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ...model.result import Graded
from .profiles import Profiler, Text
from .ranking import Pair, Ranking
from .traits import Kind, in_detail

RARE = 0.05  # of the class
MOSTLY = 0.7  # of a statement's traits
SHORTEST_LEFT_OUT = 60  # characters of given text


class Role(IntEnum):
    """Where two overlap, the later shows."""

    OWN = 0
    SHARED = 1
    RARE = 2
    GIVEN = 3


class Piece(NamedTuple):
    text: str
    role: Role = Role.OWN


@dataclass(frozen=True, kw_only=True)
class Sides:
    question: str
    is_prose: bool
    left: list[Piece]
    right: list[Piece]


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
            if pieces:
                pieces.append(Piece("\n\n"))
            pieces += _pieces(text, both, rare, profiler)
    named = [reason.topic.question for reason in pair.reasons if reason.topic.question]
    marked = [name for name in sides[0] if any(p.role is Role.RARE for p in sides[0][name])]
    for name in dict.fromkeys([*named, *marked]):
        left, right = (side.get(name, []) for side in sides)
        yield Sides(question=name, is_prose=name in results[0].written, left=left, right=right)


def _pieces(text: Text, both: set[int], rare: set[int], profiler: Profiler) -> Iterator[Piece]:
    found = []
    for passage in text.passages:
        if not profiler.given.issuperset(passage.traits):
            for kind, start, end, traits in in_detail(passage, text.source):
                keys = profiler.keys(kind, text.question, set(traits) - profiler.given)
                found.append((_role(kind, keys, both, rare), start, end))
        elif passage.kind is Kind.COMMENT and passage.end - passage.start >= SHORTEST_LEFT_OUT:
            found.append((Role.GIVEN, passage.start, passage.end))
    roles = [Role.OWN] * len(text.source)
    for role, start, end in sorted(found):
        roles[start:end] = [role] * (end - start)
    start = 0
    for role, run in groupby(roles):
        end = start + len(list(run))
        yield Piece(text.source[start:end], role)
        start = end


def _role(kind: Kind, keys: list[int], both: set[int], rare: set[int]) -> Role:
    shared = both.intersection(keys)
    if not shared or len(shared) < MOSTLY * len(keys):
        return Role.OWN
    if not rare.isdisjoint(shared):
        return Role.RARE
    return Role.OWN if kind is Kind.NAME else Role.SHARED
