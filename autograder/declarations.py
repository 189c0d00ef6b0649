"""Exercises as their authors declare them, before a release freezes them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from .kit.cases import Case
from .kit.choices import a_letter, the_letter
from .kit.compare import same_value
from .kit.plain import Array
from .kit.questions import Frozen

# For `forbids`. The last is the kit's own solver, which is there for judges.
READY_MADE_SVMS = ["SVC", "NuSVC", "LinearSVC", "libsvm", "_libsvm", "svmutil", "QuadraticProgram"]
Rng = np.random.Generator
Function = TypeVar("Function", bound=Callable[..., Any])
Member = TypeVar("Member")


@dataclass(frozen=True)
class KnownMistake:
    function: Callable[..., Any]
    hint: str
    by_pattern: bool


class Mistakes:
    """The known mistakes of the exercise `name`. A long list can be kept in a file of its own."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.mistakes: dict[str, KnownMistake] = {}

    def mistake(self, hint: str, *, by_pattern: bool = False) -> Callable[[Function], Function]:
        """A wrong answer, which must lose marks. Answers with its outputs earn its hint.

        With `by_pattern`, failing the same cases is enough, whatever the outputs.
        """

        if not isinstance(hint, str):
            raise TypeError(
                'a mistake needs a hint: @exercise.mistake("What to tell the student.")'
            )

        def register(function: Function) -> Function:
            if function.__name__ in self.mistakes:
                raise ValueError(f"{self.name} has two mistakes named {function.__name__}")
            self.mistakes[function.__name__] = KnownMistake(function, hint, by_pattern)
            return function

        return register

    def include(self, others: "Mistakes") -> None:
        for known in others.mistakes.values():
            self.mistake(known.hint, by_pattern=known.by_pattern)(known.function)


class Exercise(Mistakes):
    """A function for the student to write, with the name and signature of `reference`.

    `points` is a number, or points by part. `seconds` is the least CPU limit for one call.
    An answer that uses a name in `forbids` goes to the TA. With `keep_result=False` the reference's
    result is not stored as `case.want`, for results that are large or would give the answer away.
    """

    def __init__(
        self,
        reference: Callable[..., Any],
        points: float | Mapping[str, float],
        *,
        seconds: float = 2,
        forbids: Sequence[str] = (),
        keep_result: bool = True,
    ) -> None:
        super().__init__(reference.__name__)
        self.reference = reference
        self.parts = dict(points) if isinstance(points, Mapping) else {"all cases": points}
        self.seconds, self.forbids, self.keep_result = seconds, list(forbids), keep_result
        self.generator: Callable[[Rng], Iterable[Case]] = lambda rng: ()
        self.judge_function: Callable[..., None] = same_value
        self.format_function: Callable[..., None] | None = None
        self.format_facts: dict[str, Any] = {}
        self.rights: list[Callable[..., Any]] = []
        self.working_function: Callable[[Frozen], str] | None = None

    def cases(self, generator: Function) -> Function:
        """`generator(rng)` yields the cases."""
        self.generator = generator
        return generator

    def judge(self, function: Function) -> Function:
        """`function(got, case)` raises Wrong unless `got` is right. Students can read it."""
        self.judge_function = function
        return function

    def right(self, function: Function) -> Function:
        """Another right answer, which must get full marks."""
        self.rights.append(function)
        return function

    def working(self, function: Function) -> Function:
        """`function(case)` gives Markdown that solves the drawn case, for the worked solutions."""
        self.working_function = function
        return function


class Answer(Exercise):
    """A value for the student to assign, such as a proof or a result worked by hand.

    `reference`, right answers and mistakes each take the frozen case and return a value. Yield a
    `Case` without arguments for each part. The first one's note replaces {{name}} in the notebook.
    """

    def __init__(
        self, reference: Callable[[Frozen], Any], points: float | Mapping[str, float]
    ) -> None:
        super().__init__(reference, points)
        self.keep_result = False

    def format(self, function: Function) -> Function:
        """Keep the answer secret: students get this judge of its form, and no facts or hints."""
        self.format_function, self.keep_result = function, True
        return function


class Choice(Answer):
    """A multiple-choice question. `wrong` has a hint for every other letter."""

    def __init__(self, name: str, right: str, wrong: Mapping[str, str], points: float = 1) -> None:
        super().__init__(_constant(name, right), points)
        self.cases(lambda rng: [Case()])
        self.format(a_letter)
        self.format_facts = {"letters": sorted(map(str.lower, [right, *wrong]))}
        self.judge(the_letter)
        for letter, hint in wrong.items():
            self.mistake(hint)(_constant(f"chose_{letter}", letter))


class Family(Generic[Member]):
    """Versions of one problem, by name, of which each release or variant is dealt one.

    Exercises and pieces of the notebook's text are functions of that member. Students can read the
    members' names, and a revision goes by them.
    """

    def __init__(self, members: Mapping[str, Member]) -> None:
        if not isinstance(members, Mapping) or not members:
            raise TypeError('a Family needs its members by name: Family({"small": 2, "large": 5})')
        for name in members:
            if not isinstance(name, str) or not re.fullmatch(r"[\w-]+", name, re.ASCII):
                raise ValueError(f"a member's name takes only letters, digits, _ and -: {name!r}")
        self.members = dict(members)
        self.exercises: list[Callable[[Member], Exercise]] = []
        self.texts: dict[str, Callable[[Member], str]] = {}

    def exercise(self, declare: Callable[[Member], Exercise]) -> Callable[[Member], Exercise]:
        """`declare(member)` returns an exercise, with one name and one total for every member."""
        self.exercises.append(declare)
        return declare

    def text(self, write: Callable[[Member], str]) -> Callable[[Member], str]:
        """What `write(member)` returns stands in the notebook for its name in double braces."""
        if self.texts.setdefault(write.__name__, write) is not write:
            raise ValueError(f"the family has two texts named {write.__name__}")
        return write


def optimum_facts(alpha: Array, K: Array, y: Array) -> dict[str, Any]:
    """What `require_optimal` needs to judge a solver, given an optimal alpha."""
    Q = K * np.outer(y, y)
    values, vectors = np.linalg.eigh(Q / 2)
    return {
        "centre": alpha,
        "largest": alpha.max(),
        "optimum": alpha.sum() - alpha @ Q @ alpha / 2,
        "slope": Q @ alpha - 1,
        "root": (vectors * np.sqrt(values.clip(0))).T,
    }


def _constant(name: str, value: str) -> Callable[[Frozen], str]:
    def answer(case: Frozen) -> str:
        return value

    answer.__name__ = name
    return answer
