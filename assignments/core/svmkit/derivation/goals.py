"""What a step's statements come to, and whether that is what the step asks for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..notation.invalid import Invalid
from . import feedback
from .keys import FEWEST, Family, Key
from .lines import Claim, Side, Statement, symbols_of
from .probes import Fault, Probe
from .problems import Goal, Step
from .results import Result, conditions_in
from .scope import Comparison
from .solving import System


@dataclass(frozen=True)
class Aim:
    step: Step
    key: Key
    probe: Probe

    def result(self, said: Sequence[Statement]) -> Result | None:
        if not (subject := self.step.subject):
            return Result(self.step, conditions_in(self.step, said)) if said else None
        for statement in reversed(said):
            sides = statement.sides[1:] if statement.defines else statement.sides
            allowed = [side for side in sides if self.step.is_allowed(side)]
            if allowed and self._is_about_the_subject(statement):
                lefts = (side for side in sides if subject.name and side.name == subject.name)
                relation = "=" if self.step.goal is Goal.FORMULA else "<="
                return Result(self.step, [Claim(next(lefts, subject), relation, allowed[-1])])
        return None

    def _is_about_the_subject(self, statement: Statement) -> bool:
        """A formula under a new name, such as W for the dual, is taken to be meant for it."""
        if self.step.goal is Goal.FORMULA and set(statement.relations) != {"="}:
            return False
        if statement.defines:
            return self._gap(statement.sides[1], self.key.inside) is not None
        return any(self._is_the_subject(side, self.key.inside) for side in statement.sides)

    def _gap(self, side: Side, family: Family) -> Comparison | None:
        """The subject against this side, whatever its indices are called, if their shapes agree."""
        assert self.step.subject
        scope = self.probe.scope(family[-1])
        subject, value = scope.value(self.step.subject), scope.value(side)
        if subject.array.shape[1:] != value.array.shape[1:]:
            return None
        return Comparison(subject, "<=", value)

    def _is_the_subject(self, side: Side, family: Family) -> bool:
        gap = self._gap(side, family)
        return gap is not None and bool(gap.is_tight.all())

    def shortfall(self, said: Sequence[Statement], result: Result | None) -> Fault | None:
        """What is missing, when every line holds."""
        try:
            if self.step.goal is Goal.CONDITIONS:
                return self._missing_condition(said, result.claims if result else [])
            if self.step.goal is Goal.BOUND:
                return self._missing_bound(said)
            return self._missing_formula(said, result)
        except Invalid as invalid:
            return Fault(invalid.kind, str(invalid))

    def _missing_formula(self, said: Sequence[Statement], result: Result | None) -> Fault | None:
        step, inside = self.step, self.key.inside
        sides = [side for statement in said for side in _equated(step, statement)]
        equal = [side for side in sides if self._is_the_subject(side, inside)]
        if any(map(step.is_allowed, equal)):
            return None
        formulas = [side for side in equal if not side.name and not _is_as_asked(step, side)]
        if formulas:
            held = sorted(formulas[-1].symbols.intersection(step.hidden))
            return Fault("not eliminated", feedback.not_eliminated(step, held), signature=held)
        if result and (failures := self.probe.failures(result.claims[0], inside)):
            numbers = feedback.counterexample(step, result.claims[0], *failures[0])
            return Fault("false", f"Your last formula is not {step.asked.subject}. {numbers}")
        return Fault("unfinished", feedback.no_formula(step))

    def _missing_bound(self, said: Sequence[Statement]) -> Fault | None:
        about = [statement for statement in said if self._is_about_the_subject(statement)]
        sides = [side for s in about if not s.defines for side in s.sides]
        gaps = {s: self._gap(s, self.key.inside) for s in sides if self.step.is_allowed(s)}
        bounds = [side for side, gap in gaps.items() if gap and not gap.fails.any()]
        if any(self._is_the_subject(side, self.key.attained) for side in bounds):
            return None
        if bounds:
            return Fault("not least", "Every line holds, but there is a smaller bound.")
        return Fault("unfinished", feedback.no_formula(self.step))

    def _missing_condition(
        self, said: Sequence[Statement], claims: Sequence[Claim]
    ) -> Fault | None:
        key, step = self.key, self.step
        for samples, labels in zip(key.outside, key.broken, strict=True):
            let_in = np.ones(len(samples), bool)
            for claim in claims:
                let_in &= ~self.probe.scope(samples).compare(claim).fails.any(axis=1)
            if let_in.any():
                return Fault("incomplete", feedback.let_in(step, said, samples, labels, let_in))
        large = key.inside[-1]
        equations = [c for c in claims if self.probe.scope(large).compare(c).is_tight.all()]
        if System(equations, self.probe.work).rank(large[:FEWEST], step.order) < key.rank:
            return Fault("too weak", feedback.TOO_WEAK)
        if not key.outside:
            says_none = any(not statement.sides for statement in said)
            return None if says_none else Fault("unfinished", feedback.NO_CONDITION)
        if strays := _strays(step, said):
            return Fault("not eliminated", feedback.stray_line(step, strays))
        return None


def _strays(step: Step, said: Sequence[Statement]) -> set[str]:
    """Hidden symbols in lines that pass for conditions.

    Working may use one that is given a condition of its own, as mu is by mu >= 0.
    """
    working = symbols_of(premise.claim for premise in step.given)
    idle = [s for s in said if not s.defines and not conditions_in(step, [s])]
    return {name for s in idle for name in s.symbols if name in step.asked.without} - working


def _equated(step: Step, statement: Statement) -> list[Side]:
    """Its sides, if it has only equations. Otherwise those that it equates with the subject."""
    runs = [list(statement.sides[:1])]
    for relation, side in zip(statement.relations, statement.sides[1:], strict=True):
        if relation != "=":
            runs.append([])
        runs[-1].append(side)
    if len(runs) > 1:
        runs = [run for run in runs if any(_is_as_asked(step, side) for side in run)]
    return [side for run in runs for side in run]


def _is_as_asked(step: Step, side: Side) -> bool:
    """Whether it has just the subject's symbols, as b + w.x has those of w.x + b."""
    return step.subject is not None and side.symbols == step.subject.symbols
