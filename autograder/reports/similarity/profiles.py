"""A submission's profile: all its traits, less those of what students were given."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ...kit.questions import SecretValue
from ...model.release import Release
from ...model.result import Graded, MarkedAnswer
from .traits import Kind, Passage, in_code, in_prose, trait

MOST_READ = 6000  # characters of one answer
MOST_TRAITS = 1500  # of one submission; a usual one has a third as many
TRAIT_BITS = 32
OUR_LABELS = ("Above the markers", "Between the markers", "Below the markers")
HABITS = (Kind.NAME, Kind.COMMENT)  # one that recurs in every answer must count only once

Keys = NDArray[np.int64]  # each is a topic's number, then a trait's lowest bits
_in_code = lru_cache(256)(in_code)


class Topic(NamedTuple):
    """The traits of one topic tend to come together, so they are weighed as one."""

    kind: Kind
    question: str  # empty for the whole notebook


class Profile(Struct, frozen=True, array_like=True):
    packed: bytes  # its keys, sorted
    answers: tuple[int, ...]  # a hash of each function's traits
    variant: str
    solved: tuple[str, ...]  # the questions that vary, and are right
    fits: dict[str, tuple[str, ...]]  # those that are wrong, with the variants that they fit

    @property
    def keys(self) -> Keys:
        return np.frombuffer(self.packed, "<i8")


class Text(NamedTuple):
    """Something that a student wrote."""

    question: str
    source: str
    passages: list[Passage]


class Profiler:
    def __init__(self, release: Release) -> None:
        self.release = release
        self.secret = {e.name for e in release.exercises if isinstance(e, SecretValue)}
        of_exercises = (Kind.CODE, Kind.OUTPUT, Kind.MISTAKE)
        self.topics = [
            *(Topic(kind, "") for kind in (*HABITS, Kind.ID)),
            *(Topic(kind, e.name) for e in release.exercises for kind in of_exercises),
            *(Topic(kind, w.name) for w in release.written for kind in (Kind.TEXT, Kind.PICTURE)),
        ]
        self._bases = {topic: number << TRAIT_BITS for number, topic in enumerate(self.topics)}

    def profile(self, result: Graded) -> Profile:
        found: dict[tuple[Kind, str], set[int]] = defaultdict(set)
        for text in self.texts(result):
            for passage in text.passages:
                found[passage.kind, text.question].update(passage.traits)
        for name, answer in self._answers(result):
            found[Kind.MISTAKE, name].update(map(trait, answer.mark.hints))
            if answer.outputs:
                found[Kind.OUTPUT, name].add(trait(answer.outputs))
        if result.typed_id:
            found[Kind.ID, ""].add(trait(f"id {result.typed_id.casefold()}"))
        keys, answers = set(), []
        for (kind, name), traits in found.items():
            own = traits - self.given
            if own and kind is Kind.CODE:  # common statements can still make a rare whole
                answers.append(hash(sum(own)))
                own.add(answers[-1])
            keys.update(self.keys(kind, name, own))
        if len(keys) > MOST_TRAITS:  # a sample by hash is the same in a copy
            keys = set(sorted(keys, key=lambda key: key % (1 << TRAIT_BITS))[:MOST_TRAITS])
        varied = [(n, a) for n, a in self._answers(result) if result.variant and n in self.secret]
        # A known mistake may happen to give another variant's answer.
        unexplained = [(name, a) for name, a in varied if not a.mark.hints and not a.mark.passed]
        return Profile(
            packed=np.sort(np.fromiter(keys, "<i8")).tobytes(),
            answers=tuple(answers),
            variant=result.variant,
            solved=tuple(name for name, answer in varied if answer.mark.passed),
            fits={name: a.fits_variants for name, a in unexplained if a.fits_variants},
        )

    def texts(self, result: Graded) -> Iterator[Text]:
        seen = set()  # a helper counts for the first answer that uses it
        for name, answer in self._answers(result):
            space = MOST_READ
            for excerpt in answer.code:
                if space > 0 and excerpt not in seen:
                    source = excerpt.text[:space]
                    passages = _in_code(source)
                    if name in self.secret:  # all who have one variant right give the same value
                        passages = [p for p in passages if p.kind is not Kind.CODE]
                    yield Text(name, source, passages)
                    seen.add(excerpt)
                    space -= len(source)
        for name in (question.name for question in self.release.written):
            if name in result.written and (source := result.written[name].text[:MOST_READ]):
                yield Text(name, source, in_prose(source))

    def keys(self, kind: Kind, question: str, traits: Collection[int]) -> list[int]:
        base = self._bases[Topic(kind, "" if kind in HABITS else question)]
        mask = (1 << TRAIT_BITS) - 1
        return [base + (value & mask) for value in traits]

    @cached_property
    def given(self) -> set[int]:
        release = self.release
        prose = [*release.prose, *(question.prompt for question in release.written), *OUR_LABELS]
        # The text may spell out code, and the code's comments may be quoted in an answer.
        quoted = [code for text in prose for code in text.split("`")[1::2]]
        passages = [
            *(passage for source in (*release.cells, *quoted) for passage in in_code(source)),
            *(passage for text in (*release.cells, *prose) for passage in in_prose(text)),
        ]
        return {value for passage in passages for value in passage.traits}

    def _answers(self, result: Graded) -> Iterator[tuple[str, MarkedAnswer]]:
        for name in (exercise.name for exercise in self.release.exercises):
            if (answer := result.answers.get(name)) and answer.mark.answered:
                yield name, answer
