"""An exercise as a release stores it: data, and the source of its judge."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any


@dataclass
class Case:
    """One problem. A judge reads its arguments and facts as attributes: `case.X`."""

    part: str
    public: bool
    calls: list[list[Any]]  # the arguments of each call; none if the answer is a plain value
    names: list[str] = field(default_factory=list)
    want: Any = None
    facts: dict[str, Any] = field(default_factory=dict)
    note: str = ""

    @property
    def arguments(self) -> dict[str, Any]:
        return dict(zip(self.names, self.calls[0], strict=False)) if self.calls else {}

    def __getattr__(self, name: str) -> Any:
        stored = vars(self)
        if name in stored.get("facts", ()):
            return self.facts[name]
        if name in stored.get("names", ()) and name in self.arguments:
            return self.arguments[name]
        raise AttributeError(f"this case has no argument or fact named {name!r}")


@dataclass
class Mistake:
    name: str
    hint: str
    forms: list[Any]  # for each case: None if it passed, else what its failure looked like
    by_pattern: bool = False


@dataclass
class Exercise:
    name: str
    parts: dict[str, float]
    cases: list[Case]
    judge: str
    # Set when the answer is a secret value: this judges the public case, and checks only its form.
    format_judge: str = ""
    mistakes: list[Mistake] = field(default_factory=list)
    seconds: float = 2  # of CPU, for one call
    forbids: list[str] = field(default_factory=list)

    @property
    def points(self) -> float:
        return round(sum(self.parts.values()), 6)

    @property
    def is_function(self) -> bool:
        return bool(self.cases[0].calls)

    def judge_for(self, case: Case) -> Callable[[Any, Case], object]:
        return _compiled(self.format_judge if self.format_judge and case.public else self.judge)

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Exercise":
        cases = [Case(**case) for case in fields["cases"]]
        mistakes = [Mistake(**mistake) for mistake in fields["mistakes"]]
        return replace(cls(**fields), cases=cases, mistakes=mistakes)


@cache
def _compiled(source: str) -> Callable[[Any, Case], object]:
    # This is the instructor's code, from the release. Its relative imports resolve to the kit.
    namespace: dict[str, Any] = {"__name__": f"{__package__}.judges", "__package__": __package__}
    exec(compile(source, "<judge>", "exec"), namespace)
    judge: Callable[[Any, Case], object] = namespace["judge"]
    return judge
