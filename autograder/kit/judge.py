"""The one judge: from an answer's outcomes to its marks, feedback and known mistakes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from textwrap import indent
from typing import Any

import numpy as np

from .calls import Outcome
from .compare import Wrong, show
from .frozen import Case, Exercise, Mistake

UNANSWERED = "Not answered yet."
RAISED = {"raised": True}


@dataclass
class Failure:
    message: str
    form: Any  # never None; equal forms mean the same wrong answer
    mistake: str = ""


Verdicts = Mapping[int, Failure | None]  # by case number; None is a pass


@dataclass
class PartMark:
    name: str
    points: float
    passed: bool
    feedback: str = ""


@dataclass
class Mark:
    name: str
    parts: list[PartMark]
    hints: dict[str, str]  # by the name of each known mistake that matched
    answered: bool
    notes: list[str]

    @property
    def passed(self) -> bool:
        return all(part.passed for part in self.parts)

    @property
    def score(self) -> float:
        return round(sum(part.points for part in self.parts if part.passed), 6)

    @property
    def possible(self) -> float:
        return round(sum(part.points for part in self.parts), 6)

    def only(self, part: PartMark) -> "Mark":
        return replace(self, parts=[part])

    @property
    def feedback(self) -> str:
        return "\n".join([self.findings, *(f"Hint: {hint}" for hint in self.hints.values())])

    @property
    def findings(self) -> str:
        """What failed and why. Parts that failed for one reason share it."""
        if not self.answered:
            return "\n".join([UNANSWERED, *self.notes])
        reasons: dict[str, list[str]] = {}
        for part in self.parts:
            if not part.passed:
                reasons.setdefault(part.feedback, []).append(f"“{part.name}”")
        blocks = [
            f"Failed {', '.join(names)}:\n{indent(reason, '  ')}" if self.parts[1:] else reason
            for reason, names in reasons.items()
        ]
        return "\n".join([*blocks, *self.notes])


def verdict(exercise: Exercise, case: Case, outcome: Outcome) -> Failure | None:
    """None if the outcome is right. Anything raised here is a fault of the judge."""
    if outcome.error:
        return Failure(outcome.error, RAISED)
    if _nothing(case, outcome):
        return Failure("The result is None. Is a `return` missing?", RAISED)
    try:
        with np.errstate(all="ignore"):
            if exercise.judge_for(case)(outcome.value, case) is not None:
                raise TypeError("a judge returns nothing: it raises Wrong for a wrong answer")
    except Wrong as wrong:
        # Mistakes' forms on public cases go to students, and a mistaken value is nearly the answer.
        raw = outcome.value if case.calls or not case.public else RAISED
        form = raw if wrong.form is None else wrong.form
        return Failure(str(wrong), form, wrong.mistake)
    return None


def verdicts_on(exercise: Exercise, outcomes: Mapping[int, Outcome]) -> Verdicts:
    return {i: verdict(exercise, exercise.cases[i], outcome) for i, outcome in outcomes.items()}


def mark(
    exercise: Exercise, outcomes: Mapping[int, Outcome], verdicts: Verdicts, *, hidden: bool
) -> Mark:
    """A part passes only if each of its cases ran and passed; the public ones, unless `hidden`."""
    seen = [i for i, case in enumerate(exercise.cases) if hidden or case.public]
    verdicts = {i: verdicts[i] for i in seen if i in verdicts}
    parts, named = [], set()
    for name, points in exercise.parts.items():
        cases = [i for i in seen if exercise.cases[i].part == name]
        failed = next(((i, failure) for i in cases if (failure := verdicts.get(i))), None)
        if failed:
            i, failure = failed
            named.add(failure.mistake)
            parts.append(PartMark(name, points, False, _report(exercise, i, outcomes[i], failure)))
        else:
            ran = bool(cases) and all(i in verdicts for i in cases)
            parts.append(PartMark(name, points, ran, "" if ran else "This part was not run."))
    answered = not all(_nothing(exercise.cases[i], outcomes[i]) for i in verdicts) or not verdicts
    hints = {}
    if answered and any(verdicts.values()):
        matched = [m for m in exercise.mistakes if m.name in named] or _matches(exercise, verdicts)
        hints = {m.name: m.hint for m in matched}
    return Mark(exercise.name, parts, hints, answered, [])


def _nothing(case: Case, outcome: Outcome) -> bool:
    values = (
        outcome.value if case.calls[1:] and isinstance(outcome.value, list) else [outcome.value]
    )
    return not outcome.error and all(value is None for value in values)


def _report(exercise: Exercise, i: int, outcome: Outcome, failure: Failure) -> str:
    case, lines = exercise.cases[i], []
    if case.calls and not outcome.error.startswith(f"{exercise.name} "):  # it was really called
        lines.append(f"Smallest failing case{'' if case.public else ' (hidden)'}: {case.note}")
        lines += [f"  {name} = {show(value)}" for name, value in case.arguments.items()]
    lines.append(failure.message)
    if outcome.printed.strip():
        lines.append("It printed:\n" + indent(outcome.printed.rstrip(), "  "))
    return "\n".join(line.rstrip() for line in lines)


def _matches(exercise: Exercise, verdicts: Verdicts) -> list[Mistake]:
    """Mistakes that behave as this answer does: on every case, or alone on some part."""

    def alike_on(cases: list[int]) -> list[Mistake]:
        return [m for m in exercise.mistakes if _behaves_as(m, cases, verdicts)]

    if whole := alike_on(list(verdicts)):
        return [m for m in whole if not m.by_pattern] or whole
    found = {}
    for part in exercise.parts:
        alike = alike_on([i for i in verdicts if exercise.cases[i].part == part])
        if len(alike := [m for m in alike if not m.by_pattern]) == 1:
            found[alike[0].name] = alike[0]
    return list(found.values())


def _behaves_as(mistake: Mistake, cases: list[int], verdicts: Verdicts) -> bool:
    if any((mistake.forms[i] is None) != (verdicts[i] is None) for i in cases):
        return False
    pairs = [(mistake.forms[i], failure.form) for i in cases if (failure := verdicts[i])]
    if mistake.by_pattern:
        return 0 < len(pairs) < len(cases)
    # Raising an error says little, so some value has to agree too.
    return all(_alike(*pair) for pair in pairs) and any(not _alike(a, RAISED) for a, _ in pairs)


def _alike(known: Any, seen: Any) -> bool:
    if isinstance(known, dict):
        return isinstance(seen, dict) and all(_alike(v, seen.get(k)) for k, v in known.items())
    if isinstance(known, list):
        return (
            isinstance(seen, list | np.ndarray)
            and np.iterable(seen)
            and len(known) == len(seen)
            and all(map(_alike, known, seen))
        )
    if known is None or isinstance(known, str):
        return type(seen) is type(known) and bool(seen == known)
    try:
        a, b = np.ravel(np.asarray(known, float)), np.ravel(np.asarray(seen, float))
    except (ValueError, TypeError, OverflowError):
        return False
    return a.shape == b.shape and bool(np.allclose(a, b, rtol=1e-5, atol=1e-7, equal_nan=True))
