"""What a derivation asks, as students may know it: the symbols, the steps, and what is given."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from functools import cached_property

from ..notation.invalid import Invalid
from ..notation.kinds import Kind
from .lines import Claim, Line, Reader, Side, symbols_of
from .symbols import GRADIENT, Symbol, declared


class Goal(StrEnum):
    FORMULA = "formula"
    BOUND = "bound"
    CONDITIONS = "conditions"


@dataclass(frozen=True, kw_only=True)
class Asked:
    """One step, in the author's words. docs/derivations.md explains the fields."""

    name: str
    goal: Goal
    subject: str
    stated: bool
    without: Sequence[str]
    given: Sequence[str]
    allows: Sequence[str]
    attained: Sequence[str]
    uses: Sequence[str]


@dataclass(frozen=True)
class Premise:
    claim: Claim
    label: str  # how feedback speaks of it
    is_formula: bool = False  # it only says what a symbol stands for


@dataclass(frozen=True)
class Problem:
    kinds: Mapping[str, str]
    define: Sequence[str]
    given: Sequence[str]
    asked: Sequence[Asked]

    def stored(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def of(cls, text: str) -> "Problem":
        stored = json.loads(text)
        asked = [Asked(**(step | {"goal": Goal(step["goal"])})) for step in stored.pop("asked")]
        return cls(**stored, asked=asked)

    @cached_property
    def symbols(self) -> dict[str, Symbol]:
        return declared(self.kinds)

    @cached_property
    def steps(self) -> list["Step"]:
        return [Step(self, number) for number in range(len(self.asked))]

    @cached_property
    def subjects(self) -> list[str]:
        """The symbols for which steps ask."""
        return [step.subject.name for step in self.steps if step.subject and step.subject.name]

    @cached_property
    def formulas(self) -> dict[str, Side]:
        """The author's shorthands that can be differentiated."""
        definitions = self._reader.definitions.values()
        return {found.name: found.side for found in definitions if not found.indices}

    def reader(self) -> Reader:
        return self._reader.fork()

    def premises(self, lines: Iterable[str]) -> list[Premise]:
        found = [(line, said) for line in lines for said in self.reader().statements(line)]
        for line, said in found:
            if said.defines:
                raise Invalid("syntax", f"In {line!r}: {said.defines} is not among the symbols.")
        return [Premise(claim, line) for line, said in found for claim in said.claims]

    @cached_property
    def _reader(self) -> Reader:
        reader = Reader(self.symbols, {asked.subject for asked in self.asked})
        for line in self.define:
            if not all(said.defines for said in reader.statements(line)):
                raise Invalid("syntax", f"In {line!r}: a definition starts with a new name.")
        return replace(reader, fixed=set(reader.definitions))


class Step:
    """One step, with its author's text read."""

    def __init__(self, problem: Problem, number: int) -> None:
        self.problem, self.number, self.asked = problem, number, problem.asked[number]
        self.name, self.goal = self.asked.name, self.asked.goal
        self.subject = problem.reader().side(self.asked.subject) if self.asked.subject else None
        self.given = problem.premises(self.asked.given)
        self.allows = problem.premises(self.asked.allows)
        self.attained = problem.premises(self.asked.attained)

    @cached_property
    def used(self) -> list["Step"]:
        return [step for step in self.problem.steps if step.name in self.asked.uses]

    @cached_property
    def hidden(self) -> list[str]:
        """The symbols that its result may not hold: what has been asked for, latest first, and
        what the author names."""
        so_far = self.problem.steps[: self.number + 1]
        subjects = [step.subject.name for step in so_far if step.subject and step.subject.name]
        named = [name for name in self.problem.symbols if name in self.asked.without]
        return list(dict.fromkeys([*reversed(subjects), *named]))

    @cached_property
    def order(self) -> list[str]:
        """In which its symbols are moved, to make a sample fit."""
        names = dict.fromkeys([*self.hidden, *self.problem.symbols])
        fixed = (Kind.LABEL, Kind.WHOLE)
        return [name for name in names if self.problem.symbols[name].kind not in fixed]

    @property
    def sets_gradients(self) -> bool:
        return any(map(GRADIENT.fullmatch, symbols_of(p.claim for p in self.given)))

    def read(self, text: str, reader: Reader) -> list[Line]:
        """Where a formula is asked for, one that stands alone is taken to be it."""
        return reader.lines(text, self.subject if self.goal is Goal.FORMULA else None)

    def is_allowed(self, side: Side) -> bool:
        return side.symbols.isdisjoint(self.hidden) and not side.has_gradient
