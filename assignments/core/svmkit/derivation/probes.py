"""Try claims on samples, and say what went wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..notation.invalid import Invalid
from .keys import Family
from .lines import Claim, Line, Statement
from .samples import Samples
from .scope import Comparison, Scope
from .values import Work


@dataclass(frozen=True)
class Fault:
    kind: str
    message: str
    line: Line | None = None  # None if every line holds, and the goal is not met
    signature: Sequence[str | float] = ()  # tells it from other faults of its kind


class Probe:
    """It remembers each side's value on each lot of samples."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self._scopes: dict[int, Scope] = {}

    def holds(self, statement: Statement, family: Family) -> bool:
        return not any(self.failures(claim, family) for claim in statement.claims)

    def scope(self, samples: Samples) -> Scope:
        if id(samples) not in self._scopes:
            self._scopes[id(samples)] = Scope(samples, self.work)
        return self._scopes[id(samples)]

    def failures(self, claim: Claim, family: Family) -> list[tuple[Samples, Comparison]]:
        compared = [(samples, self.scope(samples).compare(claim)) for samples in family]
        if compared[-1][1].is_defined.mean() < 0.5:
            raise Invalid("undefined", "It divides by 0, or takes a root of a negative number.")
        return [(samples, comparison) for samples, comparison in compared if comparison.fails.any()]
