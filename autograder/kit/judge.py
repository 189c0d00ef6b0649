"""The one judge: from an answer's outcomes to its marks, feedback and known mistakes."""

from collections.abc import Mapping
from dataclasses import dataclass
from textwrap import indent

import numpy as np

from .compare import show
from .marks import Mark, PartMark
from .mistakes import RAISED, Failure, Verdicts, hints_for
from .outcomes import Missing, Outcome, Raised, Returned
from .questions import Autograded, Frozen


@dataclass(frozen=True)
class Trial:
    """How one answer fared on the cases that it was given, by case number."""

    question: Autograded
    outcomes: Mapping[int, Outcome]
    verdicts: Verdicts

    @classmethod
    def of(cls, question: Autograded, outcomes: Mapping[int, Outcome]) -> "Trial":
        verdicts = {i: verdict(question, question.cases[i], o) for i, o in outcomes.items()}
        return cls(question, outcomes, verdicts)

    def mark(self, *, hidden: bool = True) -> Mark:
        """A part passes if each of its cases ran and passed; the public ones, unless `hidden`."""
        question = self.question
        seen = [i for i, case in enumerate(question.cases) if hidden or case.public]
        verdicts = {i: self.verdicts[i] for i in seen if i in self.verdicts}
        parts = []
        for name, points in question.parts.items():
            cases = [i for i in seen if question.cases[i].part == name]
            failed = next(((i, failure) for i in cases if (failure := verdicts.get(i))), None)
            if failed:
                feedback = self._report(*failed)
            elif cases and all(i in verdicts for i in cases):
                feedback = ""
            else:
                feedback = "This part was not run."
            parts.append(PartMark(name=name, points=points, passed=not feedback, feedback=feedback))
        blank = bool(verdicts) and all(
            _is_nothing(question.cases[i], self.outcomes[i]) for i in verdicts
        )
        hints = {}
        if not blank and any(verdicts.values()):
            hints = hints_for(question, {i: self.outcomes[i] for i in verdicts}, verdicts)
        return Mark(name=question.name, parts=tuple(parts), hints=hints, answered=not blank)

    def _report(self, i: int, failure: Failure) -> str:
        case, outcome, lines = self.question.cases[i], self.outcomes[i], []
        if case.calls and not isinstance(outcome, Missing):
            lines.append(f"Smallest failing case{'' if case.public else ' (hidden)'}: {case.note}")
            lines += [f"  {name} = {show(value)}" for name, value in case.arguments.items()]
        lines.append(failure.message or "That is not right.")
        if isinstance(outcome, Returned | Raised) and outcome.printed.strip():
            lines.append("It printed:\n" + indent(outcome.printed.rstrip(), "  "))
        return "\n".join(line.rstrip() for line in lines)


def verdict(question: Autograded, case: Frozen, outcome: Outcome) -> Failure | None:
    """None if the outcome is right. Anything raised here is a fault of the judge."""
    if not isinstance(outcome, Returned):
        return Failure(outcome.message, RAISED)
    if _is_nothing(case, outcome):
        return Failure("The result is None. Is a `return` missing?", RAISED)
    judge = question.judge_for(case)
    try:
        with np.errstate(all="ignore"):
            if judge(outcome.value, case) is not None:
                raise TypeError("a judge returns nothing: it raises Wrong for a wrong answer")
    except judge.compare.Wrong as wrong:
        # Mistakes' forms on public cases go to students, and a mistaken value is nearly the answer.
        raw = outcome.value if case.calls or not case.public else RAISED
        return Failure(str(wrong), raw if wrong.form is None else wrong.form, wrong.mistake)
    return None


def _is_nothing(case: Frozen, outcome: Outcome) -> bool:
    if not isinstance(outcome, Returned):
        return False
    several = len(case.calls) > 1 and isinstance(outcome.value, list)
    return all(value is None for value in (outcome.value if several else [outcome.value]))
