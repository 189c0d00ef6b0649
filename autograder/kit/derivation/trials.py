"""Try one step's lines against one key: whether each holds, and whether they meet the goal."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from ..notation.invalid import Invalid
from . import feedback
from .keys import FEWEST, Family, Key
from .lines import Claim, Line, Side, Statement
from .problems import Goal, Step
from .results import Result, conditions_in
from .samples import Samples
from .scope import Comparison, Scope
from .solving import System
from .values import Mismatch, Work


class Standing(Enum):
    HOLDS = auto()
    FALSE = auto()
    UNREAD = auto()


@dataclass(frozen=True)
class Fault:
    kind: str
    message: str
    line: Line | None = None  # None if every line holds, and the goal is not met


@dataclass(frozen=True, kw_only=True)
class Verdict:
    standings: Sequence[Standing]  # by line
    fault: Fault | None  # the first
    result: Result | None
    true: Collection[Statement]


class Trial:
    def __init__(self, step: Step, key: Key) -> None:
        self.step, self.key, self.work = step, key, Work()
        self._scopes: dict[int, Scope] = {}

    def verdict(self, lines: Sequence[Line], excused: Collection[Statement] = ()) -> Verdict:
        """An `excused` statement is true for other reasons. It does no harm, and no good."""
        standings, faults = [], []
        said: list[Statement] = []  # all that can be tried and bears on the goal
        true: list[Statement] = []
        for line in lines:
            found = [Fault(line.refusal.kind, str(line.refusal), line)] if line.refusal else []
            for statement in line.statements:
                fault = self._problem(statement, line)
                if fault and (statement in excused or self._is_allowed(statement, fault)):
                    true.append(statement)
                    continue
                if not fault or fault.kind == "false":
                    said.append(statement)
                if fault:
                    found.append(fault)
                else:
                    true.append(statement)
            faults += found
            standings.append(_standing(found))
        result = self._result(said)
        fault = faults[0] if faults else self._shortfall(said, result)
        if fault and result and self.step.goal is Goal.CONDITIONS:
            result = result.as_last_said()
        return Verdict(standings=standings, fault=fault, result=result, true=true)

    def holds(self, statement: Statement, family: Family) -> bool:
        return not any(self._failures(claim, family) for claim in statement.claims)

    def _scope(self, samples: Samples) -> Scope:
        if id(samples) not in self._scopes:
            self._scopes[id(samples)] = Scope(samples, self.work)
        return self._scopes[id(samples)]

    def _failures(self, claim: Claim, family: Family) -> list[tuple[Samples, Comparison]]:
        compared = [(samples, self._scope(samples).compare(claim)) for samples in family]
        if compared[-1][1].is_defined.mean() < 0.5:
            raise Invalid("undefined", "It divides by 0, or takes a root of a negative number.")
        return [(samples, comparison) for samples, comparison in compared if comparison.fails.any()]

    def _problem(self, statement: Statement, line: Line) -> Fault | None:
        """Unless it is set to zero, a derivative must be right everywhere."""
        sides = statement.sides
        is_derivative = any(s.has_gradient for s in sides) and not any(s.is_zero for s in sides)
        family = self.key.loose if is_derivative and self.step.sets_gradients else self.key.inside
        try:
            for claim in statement.claims:
                if failures := self._failures(claim, family):
                    message = feedback.counterexample(self.step, claim, *failures[0])
                    return Fault("false", message, line)
        except Mismatch as mismatch:
            return Fault(mismatch.kind, feedback.mismatch(self.step, statement, mismatch), line)
        except Invalid as invalid:
            return Fault(invalid.kind, str(invalid), line)
        return None

    def _is_allowed(self, statement: Statement, fault: Fault) -> bool:
        subject = self.step.subject
        is_aside = not (subject and subject.name in statement.symbols)
        if fault.kind != "false" or not self.key.allowed or not is_aside:
            return False
        try:
            return self.holds(statement, self.key.allowed)
        except Invalid:
            return False

    def _result(self, said: Sequence[Statement]) -> Result | None:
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
        scope = self._scope(family[-1])
        subject, value = scope.value(self.step.subject), scope.value(side)
        if subject.array.shape[1:] != value.array.shape[1:]:
            return None
        return Comparison(subject, "<=", value)

    def _is_the_subject(self, side: Side, family: Family) -> bool:
        gap = self._gap(side, family)
        return gap is not None and bool(gap.is_tight.all())

    def _shortfall(self, said: Sequence[Statement], result: Result | None) -> Fault | None:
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
        sides = [side for statement in said for side in statement.sides]
        equal = [side for side in sides if self._is_the_subject(side, inside)]
        if any(map(step.is_allowed, equal)):
            return None
        formulas = [side for side in equal if not side.name and not _is_as_asked(step, side)]
        if formulas:
            return Fault("not eliminated", feedback.not_eliminated(step, formulas[-1]))
        if result and (failures := self._failures(result.claims[0], inside)):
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
                let_in &= ~self._scope(samples).compare(claim).fails.any(axis=1)
            if let_in.any():
                return Fault("incomplete", feedback.let_in(step, said, samples, labels, let_in))
        large = key.inside[-1]
        equations = [c for c in claims if self._scope(large).compare(c).is_tight.all()]
        if System(equations, self.work).rank(large[:FEWEST], step.order) < key.rank:
            return Fault("too weak", feedback.TOO_WEAK)
        if not key.outside and all(statement.sides for statement in said):
            return Fault("unfinished", feedback.NO_CONDITION)
        return None


def _standing(faults: Sequence[Fault]) -> Standing:
    if not faults:
        return Standing.HOLDS
    return Standing.FALSE if faults[0].kind == "false" else Standing.UNREAD


def _is_as_asked(step: Step, side: Side) -> bool:
    """Whether it only repeats a subject such as w.x + b."""
    return step.subject is not None and side.symbols == step.subject.symbols
