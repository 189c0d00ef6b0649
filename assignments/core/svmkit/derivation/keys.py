"""A step's key: samples on which its premises hold, and some on which they just fail.

A release freezes the key of each step, and so holds numbers in place of the answer. A key made from
the student's own earlier results shows what follows from those.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..notation.invalid import Invalid
from ..notation.kinds import Kind
from .lines import Side, symbols_of
from .problems import Goal, Premise, Step
from .samples import LARGE, SMALL, Samples, drawn
from .scope import Scope
from .solving import System
from .symbols import GRADIENT
from .values import Mismatch, Numbers, Work

KEPT = {SMALL: 10, LARGE: 24}  # samples of each size
FEWEST = 8  # large ones that must be found
TRIED_OUTSIDE, KEPT_OUTSIDE = 16, 3  # for each premise
# By the size of a sample: how far one premise is broken, and how much room the others keep.
# With that room, no inequality weaker than the broken one can rule the sample out.
BREACH, ROOM = {SMALL: 1.0, LARGE: 2.0**-12}, {SMALL: 0.0, LARGE: 2.0**-5}

Family = Sequence[Samples]  # small ones, if any could be found, and then large ones


@dataclass(frozen=True, kw_only=True)
class Key:
    inside: Family  # every premise holds
    loose: Family  # only the formulas do
    allowed: Family = ()  # the premises hold, with what the step allows besides
    attained: Family = ()  # a least bound is reached
    outside: Family = ()  # one premise fails, however the hidden symbols are chosen
    broken: Sequence[Sequence[str]] = ()  # the label of that premise, for each of those samples
    rank: int = 0  # how many equations are left once the hidden symbols are gone
    breadth: int = 0  # how many symbols the answer depends on
    rivals: Sequence[Sequence[float]] = ()  # the fingerprints of other problems' answers

    def stored(self) -> str:
        return json.dumps(vars(self), default=Samples.stored, separators=(",", ":"))

    @classmethod
    def of(cls, text: str) -> "Key":
        stored = json.loads(text)
        families: dict[str, Any] = {name: list(map(Samples.of, stored[name])) for name in FAMILIES}
        return cls(**(stored | families))


FAMILIES = ("inside", "loose", "allowed", "attained", "outside")


@dataclass
class KeyMaker:
    step: Step
    premises: Sequence[Premise]
    formulas: Mapping[str, Side]  # of the symbols that may be differentiated
    rng: np.random.Generator
    work: Work = field(default_factory=Work)

    def key(self, allows: Sequence[Premise]) -> Key:
        step, premises = self.step, self.premises
        if not (inside := self._family(premises, (SMALL, LARGE), kept=KEPT[LARGE])):
            raise Invalid("no samples", "No numbers could be found for which its premises hold.")
        formulas = [premise for premise in premises if premise.is_formula]
        sizes = (SMALL, LARGE) if step.sets_gradients else (LARGE,)
        found: dict[str, Any] = {"loose": self._family(formulas, sizes, kept=FEWEST)}
        if not found["loose"]:
            raise Invalid("no samples", "An earlier formula is undefined on most numbers.")
        if allows:
            found["allowed"] = self._family([*premises, *allows], [LARGE], kept=2 * FEWEST)
        if step.attained:
            found["attained"] = self._family([*premises, *step.attained], [LARGE], kept=FEWEST)
        if step.goal is Goal.CONDITIONS:
            outside = [self._outside(points) for points in (SMALL, LARGE)]
            found["outside"] = [samples for samples, labels in outside if labels]
            found["broken"] = [labels for _, labels in outside if labels]
            found["rank"] = self._rank(inside[-1])
        return Key(inside=inside, **found)

    def _family(self, premises: Sequence[Premise], sizes: Sequence[int], kept: int) -> Family:
        has_inequality = any(premise.claim.relation != "=" for premise in premises)
        solved, evaluated = _apart(premises, self.step)
        family = []
        for points in sizes:
            wanted = min(kept, KEPT[points])
            starts = self._drawn(points, 2 * wanted if has_inequality else wanted + 2, premises)
            samples, arrived = self._system(solved).settled(starts, self.step.order)
            samples = self._completed(samples, evaluated)
            good = np.flatnonzero(arrived & self._is_valid(samples))[:wanted]
            if len(good):
                family.append(self._with_gradients(samples[good]))
        return family if len(good) >= FEWEST else []

    def _outside(self, points: int) -> tuple[Samples, list[str]]:
        premises, _ = _apart(self.premises, self.step)
        is_equation = np.array([premise.claim.relation == "=" for premise in premises])
        tries = KEPT_OUTSIDE if is_equation.all() else TRIED_OUTSIDE
        broken = np.repeat(np.arange(len(premises)), tries)
        samples = self._drawn(points, max(len(broken), 1), premises=())
        if not premises:
            return samples, []
        system = self._system(premises)
        owners = system.owners(samples)
        rows = (self.rng.random((len(broken), len(owners))) * (owners == broken[:, None])).argmax(1)
        pinned = np.arange(len(owners)) == rows[:, None]
        signs = np.where(is_equation[broken], (-1) ** np.arange(len(broken)), -1)
        room = ROOM[points] * ~is_equation[owners]
        if points == SMALL:  # where a sum ties two points together, both may have to break it
            room = np.where((owners == broken[:, None]) & ~is_equation[owners], -1e9, room)
        targets = np.where(pinned, BREACH[points] * signs[:, None], room)
        samples, arrived = system.settled(samples, self.step.order, targets=targets, pinned=pinned)
        is_mended = system.settled(samples, self.step.hidden)[1]
        is_good = arrived & self._is_valid(samples) & ~is_mended
        good = np.concatenate(
            [np.flatnonzero(is_good & (broken == k))[:KEPT_OUTSIDE] for k in range(len(premises))]
        )
        return samples[good], [premises[k].label for k in broken[good]]

    def _rank(self, samples: Samples) -> int:
        premises, _ = _apart(self.premises, self.step)
        equations = self._system([p for p in premises if p.claim.relation == "="])
        few = samples[:FEWEST]
        return equations.rank(few, self.step.order) - equations.rank(few, self.step.hidden)

    def _completed(self, samples: Samples, formulas: Sequence[Premise]) -> Samples:
        for claim in (premise.claim for premise in formulas):
            array = Scope(samples, self.work, self.formulas).compare(claim).right.array
            if array.shape != samples.values[claim.left.name].array.shape:
                raise Mismatch(f"The formula for {claim.left.name} has an index too many.")
            samples = samples.having(claim.left.name, array)
        return samples

    def _system(self, premises: Sequence[Premise]) -> System:
        return System([premise.claim for premise in premises], self.work, self.formulas)

    def _drawn(self, points: int, count: int, premises: Sequence[Premise]) -> Samples:
        """A subject has no value until some premise speaks of it."""
        problem = self.step.problem
        spoken_of = symbols_of(premise.claim for premise in self.premises)
        spoken_of = spoken_of.union(*(formula.symbols for formula in self.formulas.values()))
        unasked = set(problem.subjects) - spoken_of
        symbols = [symbol for name, symbol in problem.symbols.items() if name not in unasked]
        bounded = symbols_of(p.claim for p in premises if p.claim.relation != "=")
        far = bounded if self.step.goal is Goal.CONDITIONS else ()
        return drawn(symbols, points=points, count=count, rng=self.rng, far=far)

    def _is_valid(self, samples: Samples) -> Numbers:
        """Whether each still has every symbol of its declared kind."""
        valid = np.ones(len(samples), bool)
        for name, value in samples.values.items():
            entries = value.array.reshape(len(samples), -1)
            least = entries.min(axis=1)
            valid &= np.isfinite(entries).all(axis=1)
            kind = self.step.problem.symbols[name].kind
            valid &= {Kind.POSITIVE: least > 1e-6, Kind.NOT_NEGATIVE: least >= 0}.get(kind, True)
        return valid

    def _with_gradients(self, samples: Samples) -> Samples:
        """Those that some step speaks of. In that step, a line may try other variables too."""
        problem = self.step.problem
        given = symbols_of(premise.claim for step in problem.steps for premise in step.given)
        pairs = {(found[1], found[2]) for found in map(GRADIENT.fullmatch, given) if found}
        pairs = {(f, v) for f, v in pairs if f in self.formulas and v in samples.values}
        if self.step.sets_gradients:
            numbers = {name for name, s in problem.symbols.items() if s.kind is Kind.NUMBER}
            pairs |= {(f, v) for f, _ in pairs for v in numbers & self.formulas[f].symbols}
        scope = Scope(samples, self.work, self.formulas)
        slopes = {f"d{f}_d{v}": scope.gradient(f, v) for f, v in sorted(pairs)}
        return Samples(samples.points, {**samples.values, **slopes})


def _apart(premises: Sequence[Premise], step: Step) -> tuple[list[Premise], list[Premise]]:
    """Those to solve, and then, in order, those such as L = ... that need only be worked out."""
    solved = list(premises)
    evaluated: list[Premise] = []
    for name in step.hidden:
        having = [premise for premise in solved if name in premise.claim.symbols]
        if len(having) == 1 and name in step.problem.subjects:
            claim = having[0].claim
            defines_it = claim.left.name == name and claim.relation == "="
            if defines_it and name not in claim.right.symbols:
                solved.remove(having[0])
                evaluated.insert(0, having[0])
    return solved, evaluated
