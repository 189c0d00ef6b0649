"""Try one answer on its public cases, under the rules that grading will apply."""

import time
from dataclasses import dataclass

from .answers import Answers
from .edition import Edition
from .judge import Trial
from .libraries import NOT_IN_GRADING, WITH_JUPYTER, is_permitted
from .outcomes import Cause, Missing, Outcome, Raised, Returned
from .plain import plain
from .questions import Autograded, FunctionQuestion, SecretValue
from .usage import Usage, usage_of


@dataclass(frozen=True)
class Objection:
    """Why an answer will not get its marks, whatever it returns."""

    summary: str
    advice: str


@dataclass(frozen=True, kw_only=True)
class Checked:
    trial: Trial
    defined: bool = True
    objection: Objection | None = None
    warnings: tuple[str, ...] = ()

    @property
    def passed_parts(self) -> tuple[str, ...]:
        parts = () if self.objection else self.trial.mark().parts
        return tuple(part.name for part in parts if part.passed)

    @property
    def passed(self) -> bool:
        return len(self.passed_parts) == len(self.trial.question.parts)

    @property
    def attempted(self) -> bool:
        missing = all(isinstance(outcome, Missing) for outcome in self.trial.outcomes.values())
        return self.trial.mark().answered and not missing

    @property
    def secret(self) -> object:
        """The value of a well-formed choice or by-hand answer, and otherwise None."""
        outcome = self.trial.outcomes[0]
        is_secret = isinstance(self.trial.question, SecretValue) and self.passed_parts
        return outcome.value if is_secret and isinstance(outcome, Returned) else None

    @property
    def headline(self) -> str:
        question = self.trial.question
        name, good = question.name, len(self.passed_parts)
        if not self.defined:
            return f"○ {name}: not run yet"
        if not self.trial.mark().answered:
            return f"○ {name}: not answered yet"
        if self.objection:
            return f"✗ {name}: {self.objection.summary}"
        if not self.passed:
            count = f"{good} of {len(question.parts)} parts pass" if good else "not right yet"
            return f"✗ {name}: {count}"
        if isinstance(question, SecretValue):
            return f"✓ {name}: answered"
        return f"✓ {name}: passes every public check"


def check_answer(question: Autograded, answers: Answers, edition: Edition) -> Checked:
    outcomes: dict[int, Outcome] = {}
    slowest = 0.0
    for i, case in enumerate(question.cases):
        answers.start(f"{question.name} {i}")
        start = time.perf_counter()
        outcome = outcomes[i] = answers.outcome(question.name, plain(case.calls))
        if isinstance(outcome, Raised) and outcome.cause is Cause.INTERRUPT:
            message = f"{outcome.message}\n{answers.ON_INTERRUPT}"
            outcomes[i] = Raised(message, Cause.INTERRUPT, outcome.printed)
            break
        if i:  # the first call may be busy importing
            slowest = max(slowest, (time.perf_counter() - start) / max(len(case.calls), 1))
    usage = usage_of(answers.answer(question.name))
    return Checked(
        trial=Trial.of(question, outcomes),
        defined=answers.is_defined(question.name),
        objection=_objection(question, usage, edition, slowest),
        warnings=_warnings(question, usage, slowest),
    )


def _objection(
    question: Autograded, usage: Usage, edition: Edition, slowest: float
) -> Objection | None:
    if isinstance(question, FunctionQuestion) and (ruled_out := usage.among(question.forbids)):
        return Objection(
            f"it uses {', '.join(ruled_out)}, which this exercise rules out",
            "Work the result out yourself. You may compare with it elsewhere in the notebook.",
        )
    permitted = [*edition.libraries, *WITH_JUPYTER]
    if barred := sorted(m for m in usage.modules() if not is_permitted(m, permitted)):
        return Objection(
            f"it uses {', '.join(barred)}",
            f"Grading permits only the standard library and {', '.join(edition.libraries)}.",
        )
    if slowest > question.seconds:
        return Objection(
            f"one call took {slowest:.1f} s",
            f"Grading stops a call at {question.seconds:g} s. Make it quicker.",
        )
    return None


def _warnings(question: Autograded, usage: Usage, slowest: float) -> tuple[str, ...]:
    found = []
    if slowest > question.seconds / 2:
        limit = f"Grading stops a call at {question.seconds:g} s"
        found.append(f"One call took {slowest:.1f} s. {limit}, so make it quicker.")
    if unavailable := sorted(usage.modules() & NOT_IN_GRADING):
        names = ", ".join(unavailable)
        found.append(f"Grading has no other processes and no network. Do without {names}.")
    return tuple(found)
