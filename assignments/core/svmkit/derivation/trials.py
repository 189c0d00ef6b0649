"""Try one step's lines against one key: whether each holds, and whether they meet the goal."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from ..notation.invalid import Invalid
from . import feedback
from .goals import Aim
from .keys import FEWEST, Key
from .lines import Line, Statement
from .probes import Fault, Probe
from .problems import Goal, Step
from .results import Result
from .values import Mismatch, Work


class Standing(Enum):
    HOLDS = auto()
    FALSE = auto()
    UNREAD = auto()


@dataclass(frozen=True, kw_only=True)
class Verdict:
    standings: Sequence[Standing]  # by line
    fault: Fault | None  # the first
    result: Result | None
    true: Collection[Statement]


class Trial:
    def __init__(self, step: Step, key: Key) -> None:
        self.step, self.key, self.probe = step, key, Probe(Work())

    def verdict(self, lines: Sequence[Line], excused: Collection[Statement] = ()) -> Verdict:
        """An `excused` statement is true for other reasons. It does no harm, and no good."""
        standings, faults = [], []
        said: list[Statement] = []  # all that can be tried and bears on the goal
        true: list[Statement] = []
        for line in lines:
            found = [Fault(line.refusal.kind, str(line.refusal), line)] if line.refusal else []
            for statement in line.statements:
                fault = self._fault(statement, line)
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
        aim = Aim(self.step, self.key, self.probe)
        result = aim.result(said)
        fault = faults[0] if faults else aim.shortfall(said, result)
        if fault and result and self.step.goal is Goal.CONDITIONS:
            result = result.as_last_said()
        return Verdict(standings=standings, fault=fault, result=result, true=true)

    def _fault(self, statement: Statement, line: Line) -> Fault | None:
        family = self.key.loose if self._is_derivative(statement) else self.key.inside
        try:
            for claim in statement.claims:
                if failures := self.probe.failures(claim, family):
                    message = feedback.counterexample(self.step, claim, *failures[0])
                    excess = self.probe.scope(family[-1]).compare(claim).excess[:FEWEST]
                    signature = np.nan_to_num(abs(excess).sum(axis=1)).tolist()
                    return Fault("false", message, line, signature)
        except Mismatch as mismatch:
            return Fault(mismatch.kind, feedback.mismatch(self.step, statement, mismatch), line)
        except Invalid as invalid:
            return Fault(invalid.kind, str(invalid), line)
        return None

    def _is_derivative(self, statement: Statement) -> bool:
        """Unless it is set to zero, a derivative must be right everywhere."""
        has_gradient = any(side.has_gradient for side in statement.sides)
        return self.step.sets_gradients and has_gradient and not statement.has_zero

    def _is_allowed(self, statement: Statement, fault: Fault) -> bool:
        subject = self.step.subject
        is_of_the_goal = (
            subject.name in statement.symbols if subject else self._is_derivative(statement)
        )
        if fault.kind != "false" or not self.key.allowed or is_of_the_goal:
            return False
        try:
            return self.probe.holds(statement, self.key.allowed)
        except Invalid:
            return False


def _standing(faults: Sequence[Fault]) -> Standing:
    if not faults:
        return Standing.HOLDS
    return Standing.FALSE if faults[0].kind == "false" else Standing.UNREAD
