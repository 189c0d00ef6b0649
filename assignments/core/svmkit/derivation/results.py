"""What a step's lines come to, right or wrong: the thing on which later steps build."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from .keys import Key
from .lines import ZERO, Claim, Side, Statement, symbols_of
from .problems import Goal, Premise, Problem, Step
from .scope import Scope
from .solving import System
from .symbols import GRADIENT
from .values import Work


@dataclass(frozen=True)
class Result:
    step: Step
    claims: Sequence[Claim]  # for a formula or a bound, one, with the subject on its left

    @property
    def premises(self) -> list[Premise]:
        """A step that starts from equations hands on only equations."""
        step = self.step
        relations = {premise.claim.relation for premise in step.given}
        is_equations = step.goal is Goal.CONDITIONS and relations == {"="}
        claims = [claim for claim in self.claims if claim.relation == "=" or not is_equations]
        is_formula = step.goal is Goal.FORMULA
        return [Premise(claim, f"the step “{step.name}”", is_formula) for claim in claims]

    def fingerprint(self, key: Key) -> list[float]:
        """A few numbers that equivalent results share, and others hardly ever."""
        if self.step.goal is Goal.CONDITIONS:
            system = System([premise.claim for premise in self.premises], Work())
            settled, _ = system.settled(key.loose[-1], self.step.order)
            names = [name for name in self.step.order if name in settled.values]
            rows = np.hstack(
                [settled.values[name].array.reshape(len(settled), -1) for name in names]
            )
        else:
            samples = key.inside[-1][:4]
            array = Scope(samples, Work()).value(self.claims[0].right).array
            rows = np.broadcast_to(array.reshape(len(array), -1), (len(samples), array[0].size))
        weights = np.sqrt(np.arange(1, rows.shape[1] + 1))
        return [float(number) for number in np.nan_to_num(rows @ weights, posinf=0, neginf=0)]

    def breadth(self, key: Key) -> int:
        """How many of the allowed symbols it really depends on."""
        samples, work = key.loose[-1], Work()
        claims = [premise.claim for premise in self.premises]
        if self.step.goal is not Goal.CONDITIONS:
            claims = [replace(claim, left=ZERO, relation="=") for claim in claims]
        before = [Scope(samples, work).compare(claim).excess for claim in claims]

        def matters(name: str) -> bool:
            scope = Scope(samples.having(name, np.roll(samples.values[name].array, 1, 0)), work)
            after = (scope.compare(claim).excess for claim in claims)
            return not all(map(np.allclose, before, after))

        return sum(map(matters, symbols_of(claims) & set(samples.values)))

    def rank(self, key: Key) -> int:
        equations = [claim for claim in self.claims if claim.relation == "="]
        return System(equations, Work()).rank(key.loose[-1], self.step.order)

    def as_last_said(self) -> "Result":
        """An equation gives way to a later one in the same symbols, which rearranges it."""
        equations = {claim.symbols: claim for claim in self.claims if claim.relation == "="}
        others = [claim for claim in self.claims if claim.relation != "="]
        return replace(self, claims=[*equations.values(), *others])


def formulas_of(problem: Problem, results: Sequence[Result]) -> dict[str, Side]:
    """What each name that may be differentiated stands for."""
    claims = [result.claims[0] for result in results if result.step.goal is Goal.FORMULA]
    return problem.formulas | {claim.left.name: claim.right for claim in claims if claim.left.name}


def conditions_in(step: Step, statements: Sequence[Statement]) -> list[Claim]:
    """What the statements say of the allowed symbols alone."""
    zeroed = {name for s in statements if s.has_zero for name in _gradients(s)}
    claims: list[Claim] = []
    for statement in statements:
        if zeroed & _gradients(statement) and not statement.has_zero:
            statement = Statement((*statement.sides, ZERO), (*statement.relations, "="))
        claims += _between_allowed_sides(step, statement)
    return list(dict.fromkeys(claims))


def _gradients(statement: Statement) -> set[str]:
    """Those that stand alone in a chain of equations."""
    names = {side.name for side in statement.sides if GRADIENT.fullmatch(side.name)}
    return names if set(statement.relations) == {"="} else set()


def _between_allowed_sides(step: Step, statement: Statement) -> Iterator[Claim]:
    """From a = hidden >= b comes a >= b."""
    sides = statement.sides
    first = 1 if statement.defines else 0
    allowed = [k for k in range(first, len(sides)) if step.is_allowed(sides[k])]
    for start, end in pairwise(allowed):
        ways = {relation[0] for relation in statement.relations[start:end]} - {"="}
        if len(ways) < 2:
            yield Claim(sides[start], "".join(ways) + "=", sides[end])
