"""Derivations as their authors declare them. See docs/derivations.md."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from inspect import cleandoc
from typing import ClassVar

from .declarations import Answer, Rng
from .kit.cases import Case
from .kit.derivation.freezing import keys_of
from .kit.derivation.problems import Asked, Goal, Problem
from .kit.derived import the_step_follows
from .kit.notation.invalid import Invalid
from .kit.questions import Frozen

Lines = str | Sequence[str]


@dataclass(frozen=True)
class _Step:
    goal: ClassVar[Goal]
    name: str
    _: KW_ONLY
    answer: str
    points: float = 1
    without: str = ""  # the symbols that its result may not hold, with spaces between
    given: Lines = ()
    allows: Lines = ()  # what a line may also rest on, though the result may not
    uses: Lines | None = None  # the earlier steps that it builds on; by default, all


@dataclass(frozen=True)
class Formula(_Step):
    """A step that ends in `subject = ...`."""

    goal = Goal.FORMULA
    subject: str
    _: KW_ONLY
    stated: bool = False  # whether only the answer says what the subject is


@dataclass(frozen=True)
class Bound(_Step):
    """A step that ends in the least bound `subject <= ...`, reached where `attained` holds."""

    goal = Goal.BOUND
    subject: str
    _: KW_ONLY
    attained: Lines


@dataclass(frozen=True)
class Conditions(_Step):
    """A step whose equations and inequalities must say all that its premises do."""

    goal = Goal.CONDITIONS


class Derivation(Answer):
    """Lines of mathematics, in steps that are each a part.

    `symbols` gives each one's kind, with the unknowns before the data. `define` adds shorthands,
    and `given` holds in every step. `rivals` are the answers to other problems, which earn nothing
    by following from one another.
    """

    def __init__(
        self,
        name: str,
        *,
        symbols: Mapping[str, str],
        steps: Sequence[Formula | Bound | Conditions],
        define: Lines = (),
        given: Lines = (),
        rivals: Sequence[Sequence[str]] = (),
    ) -> None:
        self.answers = {step.name: cleandoc(step.answer) for step in steps}
        if not steps or len(self.answers) < len(steps):
            raise ValueError(f"{name} needs one step or more, each with a name of its own")
        if any(isinstance(rival, str) or len(rival) != len(steps) for rival in rivals):
            raise ValueError(f"each rival of {name} should be a list with a string for each step")

        def reference(case: Frozen) -> list[str]:
            return self.replacing({})

        reference.__name__ = name
        super().__init__(reference, {step.name: step.points for step in steps})
        asked = [_asked(step, list(self.answers)[:k]) for k, step in enumerate(steps)]
        self.problem = Problem(dict(symbols), _listed(define), _listed(given), asked)
        self.rivals = rivals
        _require_readable(self.problem)
        self.judge(the_step_follows)
        self.cases(self._cases)

    def replacing(self, steps: Mapping[str, str]) -> list[str]:
        """The model answer, with other text for these steps: a mistake, or another right answer."""
        if unknown := set(steps) - set(self.answers):
            raise ValueError(f"{self.name} has no step named {min(unknown)!r}")
        return list((self.answers | dict(steps)).values())

    def _cases(self, rng: Rng) -> Iterator[Case]:
        keys = [key.stored() for key in keys_of(self.problem, self.replacing({}), self.rivals, rng)]
        for count, part in enumerate(self.parts, 1):
            facts = {"derivation": self.problem.stored(), "keys": keys[:count]}
            yield Case(part=part, public=True, facts=facts)


def _asked(step: Formula | Bound | Conditions, earlier: Sequence[str]) -> Asked:
    uses = _listed(earlier if step.uses is None else step.uses)
    if unknown := set(uses) - set(earlier):
        raise ValueError(f"{step.name!r} uses {min(unknown)!r}, which is not a step before it")
    return Asked(
        name=step.name,
        goal=step.goal,
        subject="" if isinstance(step, Conditions) else step.subject,
        stated=isinstance(step, Formula) and step.stated,
        without=[typed.partition("_")[0] for typed in step.without.replace(",", " ").split()],
        given=_listed(step.given),
        allows=_listed(step.allows),
        attained=_listed(step.attained) if isinstance(step, Bound) else [],
        uses=uses,
    )


def _listed(lines: Lines) -> list[str]:
    listed = lines.splitlines() if isinstance(lines, str) else lines
    return [line.strip() for line in listed if line.strip()]


def _require_readable(problem: Problem) -> None:
    try:
        problem.premises(problem.given)
        steps = problem.steps
    except Invalid as invalid:
        raise ValueError(str(invalid)) from None
    for step in steps:
        if unknown := set(step.asked.without) - set(problem.symbols):
            raise ValueError(f"{step.name!r} is `without` {min(unknown)}, which is not a symbol")
        if step.subject and step.subject.name and step.subject.name not in problem.symbols:
            raise ValueError(f"{step.name!r} asks for {step.subject.name}, which is not a symbol")
