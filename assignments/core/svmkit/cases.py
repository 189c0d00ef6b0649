"""A case as its author writes it."""

from collections.abc import Mapping, Sequence
from typing import Any

from .plain import plain
from .questions import Frozen


class Case:
    """The arguments of one call, and what the judge should know about it.

    `part` defaults to the first part. `again` holds the arguments of further calls; the judge then
    gets a list of results. `facts` become attributes of the frozen case, and students can read
    those of a public case. `note` tells the student what is special here.
    """

    def __init__(
        self,
        *args: Any,
        part: str | None = None,
        public: bool = False,
        again: Sequence[Sequence[Any]] = (),
        facts: Mapping[str, Any] | None = None,
        note: str = "",
    ) -> None:
        self.calls = [list(args), *map(list, again)] if args else []
        for value in (value for call in self.calls for value in call):
            if type(value).__module__.partition(".")[0] == "pandas":
                raise TypeError(
                    f"a {type(value).__name__} would reach the student's function as a bare array. "
                    'Pass .to_numpy(), or keep the columns\' names with .to_dict("list").'
                )
        self.part, self.public, self.facts, self.note = part, public, dict(facts or {}), note


def frozen(case: Case, part: str, parameters: Sequence[str]) -> Frozen:
    return Frozen(
        part=part,
        public=case.public,
        calls=plain(case.calls),
        names=list(parameters) if case.calls else [],
        facts=plain(case.facts),
        note=case.note,
    )
