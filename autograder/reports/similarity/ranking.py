"""Weigh what a pair has in common by how rare it is in this class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from math import log
from typing import NamedTuple

import numpy as np

from .borrowing import MOST_OTHERS, Borrowing
from .index import Index, Numbers, Scores
from .profiles import TRAIT_BITS, Profile, Topic
from .traits import Kind

CHANCE = 15  # a score that honest pairs seldom reach, in a class of a few
LEAST_WEIGHT = 0.5  # of a reason that is counted
CANDIDATES = 700  # pairs that are weighed in full, or one for every four submissions


class Strength(StrEnum):
    STRONG = "strong"
    MODERATE = "moderate"
    WEAK = "weak"


class Scale(NamedTuple):
    rarity: float  # the weight of the rarest shared trait
    length: float  # and of the number of traits that hardly anyone else has
    usual: float  # how many such traits one coincidence brings
    strictness: float  # a power of the overlap: code overlaps in part by nature, and prose less so


SCALES = {
    Kind.CODE: Scale(rarity=1, length=3, usual=10, strictness=3),
    Kind.NAME: Scale(rarity=1, length=3, usual=3, strictness=2),
    Kind.COMMENT: Scale(rarity=1, length=5, usual=6, strictness=1.5),
    Kind.TEXT: Scale(rarity=1, length=6, usual=6, strictness=1.5),
    Kind.PICTURE: Scale(rarity=1.5, length=20, usual=1, strictness=1),
    Kind.ID: Scale(rarity=1, length=22, usual=1, strictness=1),
    # Less, since the same wrong code has been counted already.
    Kind.OUTPUT: Scale(rarity=0.7, length=2, usual=1, strictness=1),
    Kind.MISTAKE: Scale(rarity=0.3, length=0, usual=1, strictness=1),
}


@dataclass(frozen=True, kw_only=True)
class Reason:
    topic: Topic
    weight: float
    others: int  # submissions that also have the rarest thing that the two share
    overlap: float = 1  # the share of their traits that both have, the rare ones counting more
    borrower: int | None = None  # whose answer fits the other's variant

    @property
    def is_whole(self) -> bool:
        return self.overlap > 1 - 1e-6


@dataclass(frozen=True, kw_only=True)
class Pair:
    first: int  # positions among the profiles
    second: int
    score: float
    strength: Strength
    reasons: tuple[Reason, ...]  # weightiest first

    @property
    def is_direct(self) -> bool:
        """One has the other's id or numbers, which a TA should see however little else is alike."""
        direct = (Kind.VARIANT, Kind.ID)
        return any(r.topic.kind in direct and r.others <= MOST_OTHERS for r in self.reasons)


class Ranking:
    def __init__(self, profiles: Sequence[Profile], topics: Sequence[Topic]) -> None:
        self.profiles, self.topics, self.size = profiles, topics, len(profiles)
        self.index = Index(profiles, len(topics))
        self._scales = np.array([SCALES[topic.kind] for topic in topics]).T
        self._holders = lru_cache(2 * CANDIDATES)(self._holders_of)

    def pairs(self) -> list[Pair]:
        """Most alike first."""
        found, borrowing = [], Borrowing(self.profiles)
        candidates = self.index.candidates(max(CANDIDATES, self.size // 4))
        for first, second in sorted({*candidates, *borrowing.pairs()}):
            reasons = [*self._reasons(first, second), *self._borrowed(first, second, borrowing)]
            reasons = [reason for reason in reasons if reason.weight >= LEAST_WEIGHT]
            score = sum(reason.weight for reason in reasons)
            pair = Pair(
                first=first,
                second=second,
                score=score,
                strength=self._strength(score),
                reasons=tuple(sorted(reasons, key=lambda reason: -reason.weight)),
            )
            found.append(pair)
        return sorted((pair for pair in found if pair.reasons), key=lambda pair: -pair.score)

    def surprise(self, holders: Numbers) -> Scores:
        """At finding a trait in one more submission. It is 0 for what everyone has."""
        return np.log(self.size / np.maximum(holders - 1, 1))

    def _strength(self, score: float) -> Strength:
        """The more pairs a class has, the further chance alone takes the closest of them."""
        chance = CHANCE + log(self.size)
        if score >= 1.5 * chance:
            return Strength.STRONG
        return Strength.MODERATE if score >= chance else Strength.WEAK

    def _reasons(self, first: int, second: int) -> Iterator[Reason]:
        keys = self.profiles[first].keys
        (holders, own), (_, other) = self._holders(first), self._holders(second)
        theirs = self.profiles[second].keys
        _, shared, _ = np.intersect1d(keys, theirs, assume_unique=True, return_indices=True)
        topic, holders = keys[shared] >> TRAIT_BITS, holders[shared]
        # Mostly a share of the smaller, since padding a copy is easy.
        whole = np.minimum(own, other) ** 0.9 * np.maximum(own, other) ** 0.1
        overlap = self._by_topic(topic, self.surprise(holders)) / (whole + 1e-9)
        fewest = np.full(len(self.topics), self.size + 1)
        np.minimum.at(fewest, topic, holders)
        private = self._by_topic(topic, 1 / (holders - 1) ** 2)
        rarity, length, usual, strictness = self._scales
        weights = rarity * self.surprise(fewest) + length * np.log1p(private / usual)
        weights *= overlap**strictness
        for i in np.flatnonzero(weights >= LEAST_WEIGHT).tolist():
            yield Reason(
                topic=self.topics[i],
                weight=float(weights[i]),
                others=int(fewest[i]) - 2,
                overlap=float(overlap[i]),
            )

    def _borrowed(self, first: int, second: int, borrowing: Borrowing) -> Iterator[Reason]:
        for borrower, source in ((first, second), (second, first)):
            for question, others in borrowing.between(borrower, source):
                yield Reason(
                    topic=Topic(Kind.VARIANT, question),
                    weight=2 * log(self.size / (others + 1)) + 6 / (others + 1),
                    others=others,
                    borrower=borrower,
                )

    def _holders_of(self, position: int) -> tuple[Numbers, Scores]:
        """Of each of a profile's traits, and the whole surprise of each of its topics."""
        keys = self.profiles[position].keys
        holders = self.index.holders(keys)
        return holders, self._by_topic(keys >> TRAIT_BITS, self.surprise(holders))

    def _by_topic(self, topic: Numbers, values: Scores) -> Scores:
        return np.bincount(topic, values, minlength=len(self.topics)).astype(float)
