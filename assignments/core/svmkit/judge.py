"""The one judge: from an answer's outcomes to its marks, feedback and known mistakes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from textwrap import indent

import numpy as np

from .compare import show
from .marks import Mark, PartMark
from .mistakes import RAISED, Failure, Verdicts, hints_for
from .outcomes import Missing, Outcome, Raised, Returned
from .questions import Autograded, Frozen

SMALLEST = "Smallest failing case"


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
        return self._whole_mark if hidden else self._public_mark

    @cached_property
    def _whole_mark(self) -> Mark:
        return self._mark(hidden=True)

    @cached_property
    def _public_mark(self) -> Mark:
        return self._mark(hidden=False)

    def _mark(self, *, hidden: bool) -> Mark:
        question = self.question
        seen = [i for i, case in enumerate(question.cases) if hidden or case.public]
        verdicts = {i: self.verdicts[i] for i in seen if i in self.verdicts}
        parts = []
        for name, points in question.parts.items():
            cases = [i for i in seen if question.cases[i].part == name]
            failed = next(((i, failure) for i in cases if (failure := verdicts.get(i))), None)
            laws = self._laws(name, verdicts)
            if failed:
                feedback = self._report(*failed, laws)
            elif cases and all(i in verdicts for i in cases):
                feedback = ""
            else:
                feedback = "This part was not run."
            passed = not feedback
            parts.append(
                PartMark(name=name, points=points, passed=passed, feedback=feedback, laws=laws)
            )
        blank = bool(verdicts) and all(
            _is_nothing(question.cases[i], self.outcomes[i]) for i in verdicts
        )
        hints = self._hints(verdicts) if not blank and any(verdicts.values()) else {}
        return Mark(name=question.name, parts=tuple(parts), hints=hints, answered=not blank)

    def _hints(self, verdicts: Verdicts) -> dict[str, str]:
        """The author's cases are made to tell mistakes apart, so laws' draws come second."""
        ordinary = {i: v for i, v in verdicts.items() if not self.question.cases[i].law}
        evidence = ordinary if any(ordinary.values()) else verdicts
        return hints_for(self.question, {i: self.outcomes[i] for i in evidence}, evidence)

    def _laws(self, part: str, verdicts: Verdicts) -> dict[str, bool]:
        """Whether each law held. An error or a timeout says nothing for or against one."""
        held = {}
        for law in (law for law in self.question.laws if law.part == part):
            draws = [i for i, case in enumerate(self.question.cases) if case.law == law.name]
            failed = [i for i in draws if verdicts.get(i)]
            if any(gave_a_value(self.question.cases[i], self.outcomes[i]) for i in failed):
                held[law.name] = False
            elif not failed and all(i in verdicts for i in draws):
                held[law.name] = True
        return held

    def _report(self, i: int, failure: Failure, laws: Mapping[str, bool]) -> str:
        broken = [law for law in self.question.laws if laws.get(law.name) is False]
        lines = [report(self.question.cases[i], self.outcomes[i], failure)]
        return "\n".join(lines + [f"Broken law, {law.name}: {law.statement}" for law in broken])


def report(case: Frozen, outcome: Outcome, failure: Failure, title: str = SMALLEST) -> str:
    lines = []
    if case.calls and not isinstance(outcome, Missing):
        lines.append(f"{title}{'' if case.public else ' (hidden)'}: {case.note}")
        lines += describe(case)
    lines.append(failure.message or "That is not right.")
    if isinstance(outcome, Returned | Raised) and outcome.printed.strip():
        lines.append("It printed:\n" + indent(outcome.printed.rstrip(), "  "))
    return "\n".join(line.rstrip() for line in lines)


def describe(case: Frozen) -> list[str]:
    """Its arguments, one a line. A law compares calls, so what the others change is shown too."""
    first = {name: f"{name} = {show(value)}" for name, value in case.arguments.items()}
    lines = [f"  {line}" for line in first.values()]
    for call in case.calls[1:] if case.law else []:
        again = [f"{name} = {show(value)}" for name, value in zip(case.names, call, strict=False)]
        changed = [line for line in again if line not in first.values()]
        lines.append(f"  and again, with {', '.join(changed) or 'the same arguments'}")
    return lines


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


def gave_a_value(case: Frozen, outcome: Outcome) -> bool:
    return isinstance(outcome, Returned) and not _is_nothing(case, outcome)


def _is_nothing(case: Frozen, outcome: Outcome) -> bool:
    if not isinstance(outcome, Returned):
        return False
    if len(case.calls) > 1 and isinstance(outcome.value, list):
        return all(value is None for value in outcome.value)
    return outcome.value is None or (not case.calls and _is_a_stub(outcome.value))


def _is_a_stub(value: object) -> bool:
    """A derivation's stub has its dots inside strings."""
    texts = value if isinstance(value, list) and value else [value]
    return all(isinstance(text, str) and text.strip() == "..." for text in texts)
