"""The autograded kinds of question, as a release freezes them."""

import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self


@dataclass(frozen=True, kw_only=True)
class Frozen:
    """One case of a question. A judge reads its arguments and facts as attributes: `case.X`."""

    part: str
    public: bool
    calls: list[list[Any]]  # the arguments of each call; none if the answer is a plain value
    names: list[str] = field(default_factory=list)
    want: Any = None
    facts: dict[str, Any] = field(default_factory=dict)
    note: str = ""
    law: str = ""  # the name of the law that drew it, and judges it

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


@dataclass(frozen=True, kw_only=True)
class Mistake:
    name: str
    hint: str
    forms: list[Any]  # for each case: None if it passed, else what its failure looked like
    by_pattern: bool = False


def _imported(module: str) -> Any:
    __import__(module)  # far quicker than import_module, and a judge is looked up for every case
    return sys.modules[module]


@dataclass(frozen=True)
class Judge:
    """A function in a module of the kit that its release carries."""

    kit: str  # the name under which that kit can be imported here
    module: str
    function: str

    def __call__(self, got: Any, case: Frozen) -> object:
        return self.target(got, case)

    @property
    def target(self) -> Any:
        return getattr(_imported(f"{self.kit}.{self.module}"), self.function)

    @property
    def path(self) -> str:
        """Of its module, among a release's files."""
        return f"svmkit/{self.module.replace('.', '/')}.py"

    @property
    def compare(self) -> Any:
        """That kit's own `compare`, whose `Wrong` this judge raises."""
        return _imported(f"{self.kit}.compare")


@dataclass(frozen=True, kw_only=True)
class Law:
    name: str
    statement: str
    part: str
    judge: Judge  # whose target is a `StatedLaw`, and so can draw more cases


@dataclass(frozen=True, kw_only=True)
class Autograded:
    """What the three kinds below have in common.

    Public cases come first. The last of those are the laws' frozen draws.
    """

    name: str
    parts: Mapping[str, float]
    cases: list[Frozen]
    judge: Judge
    mistakes: list[Mistake] = field(default_factory=list)
    laws: list[Law] = field(default_factory=list)
    seconds: float = 2  # of CPU, for one call
    member: str = ""  # of the family that it was made from, if any

    @property
    def label(self) -> str:
        """Its name, set apart from its versions for other members."""
        return f"{self.name}.{self.member}" if self.member else self.name

    @property
    def points(self) -> float:
        return round(sum(self.parts.values()), 6)

    def judge_for(self, case: Frozen) -> Judge:
        return self.law_of(case).judge if case.law else self.judge

    def law_of(self, case: Frozen) -> Law:
        return next(law for law in self.laws if law.name == case.law)

    def keeping_laws(self, names: Collection[str]) -> Self:
        """Without the other laws, and their draws."""
        kept = [i for i, case in enumerate(self.cases) if not case.law or case.law in names]
        laws = [law for law in self.laws if law.name in names]
        return replace(self.keeping_cases(kept), laws=laws)

    def keeping_cases(self, kept: list[int]) -> Self:
        """By number. Each mistake has a form for each case, so those go with them."""
        return replace(
            self,
            cases=[self.cases[i] for i in kept],
            mistakes=[replace(m, forms=[m.forms[i] for i in kept]) for m in self.mistakes],
        )


@dataclass(frozen=True, kw_only=True)
class FunctionQuestion(Autograded):
    """The student defines a function, which is called on each case."""

    forbids: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class ValueQuestion(Autograded):
    """The student assigns a value, such as a proof, and their own check judges it in full."""


@dataclass(frozen=True, kw_only=True)
class SecretValue(Autograded):
    """A choice or a by-hand result. Its public cases check only the answer's form."""

    form: Judge

    def judge_for(self, case: Frozen) -> Judge:
        return self.form if case.public else self.judge

    @property
    def prompt(self) -> str:
        """The numbers that the student was given, if they were drawn from the seed."""
        return next(case.note for case in self.cases if not case.public)
