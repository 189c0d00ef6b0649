"""Prove an exercise fair: right answers get everything, and wrong ones do not."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import combinations
from textwrap import indent
from typing import Any

import numpy as np

from ..declarations import Exercise
from ..kit.judge import Trial, verdict
from ..kit.mistakes import lookalikes
from ..kit.outcomes import Returned
from ..kit.plain import plain
from ..kit.questions import Autograded, FunctionQuestion, SecretValue
from .freeze import FrozenExercise
from .laws import false_alarms
from .trials import TimedTrial, try_answer, try_function, value_of

MARGIN = 10  # times the slowest honest call
LADDER = (2, 5, 10, 20, 60, 200, 600)  # coarse, so that timing noise seldom moves a limit
# No right answer looks like these, and no judge may crash on them.
JUNK: list[Any] = [
    "?", [], {}, {"a": None}, [[1.0], [1.0, 2.0]], [None, None], ["a", "b"], float("nan"), 1e308,
    np.zeros((0, 0)), np.ones((7, 1, 13)), [np.zeros((0,)), 1.0], [[]] * 6,
]  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Audit:
    frozen: FrozenExercise
    exercise: Autograded  # with its measured time limit
    errors: list[str]
    warnings: list[str]


def audit(
    declared: Exercise,
    frozen: FrozenExercise,
    solved: TimedTrial | None = None,
    untouched: Trial | None = None,
) -> Audit:
    """Try every declared answer and, if they are given, weigh the two notebooks' own."""
    question = frozen.question
    rights = {"the reference": try_function(question, declared.reference)}
    rights |= {function.__name__: try_function(question, function) for function in declared.rights}
    if solved:
        rights["the notebook's solution"] = solved
    errors = [*_unfair_marks(rights, frozen.mistakes), *_free_marks(declared, question)]
    if untouched and (score := untouched.mark().score):
        errors.append(f"the untouched notebook earns {score:g} points")
    errors += _crash_of_the_judge(question)
    errors += false_alarms(declared, question)
    warnings = list(_weak_cases(frozen))
    warnings += _near_a_tolerance(rights, lenience=1 / 3)
    warnings += _near_a_tolerance(frozen.mistakes, lenience=3)
    needed = MARGIN * max(trial.seconds for trial in rights.values())
    if needed > question.seconds:
        question = replace(question, seconds=next((s for s in LADDER if s >= needed), needed))
    return Audit(frozen=frozen, exercise=question, errors=errors, warnings=warnings)


def _unfair_marks(rights: Mapping[str, Trial], mistakes: Mapping[str, Trial]) -> Iterator[str]:
    for label, trial in rights.items():
        if not (mark := trial.mark()).passed:
            yield f"{label} loses marks:\n{indent(mark.feedback, '  ')}"
    for name, trial in mistakes.items():
        if trial.mark().passed:
            yield f"the mistake {name} gets full marks: add a case that exposes it"


def _free_marks(declared: Exercise, question: Autograded) -> Iterator[str]:
    if isinstance(question, FunctionQuestion):
        for part in question.parts:
            if all(case.public for case in question.cases if case.part == part):
                yield f"{part!r} has no hidden case, so copying the public results would earn it"
    reference = value_of(question, declared.reference)
    for label, fill in (("all zeros", 0), ("always True", True)):
        if score := try_answer(question, _filled(reference, fill)).mark().score:
            yield f"answering {label} earns {score:g} points"


def _crash_of_the_judge(question: Autograded) -> list[str]:
    for case in {(c.part, c.public, c.law): c for c in reversed(question.cases)}.values():
        for junk in JUNK:
            value = [junk] * len(case.calls) if len(case.calls) > 1 else junk
            try:
                verdict(question, case, Returned(value))
            except Exception as error:
                return [f"the judge raises {error!r} when given {junk!r}"]
    return []


def _weak_cases(frozen: FrozenExercise) -> Iterator[str]:
    hints = {name: trial.mark().hints for name, trial in frozen.mistakes.items()}
    for name, trial in frozen.mistakes.items():
        if trial.mark().passed:
            continue
        if not isinstance(frozen.question, SecretValue) and trial.mark(hidden=False).passed:
            yield f"only hidden cases catch {name}"
        errors = [o.message for o in trial.outcomes.values() if not isinstance(o, Returned)]
        if len(errors) == len(trial.outcomes):
            yield f"{name} only ever raises {errors[0]}"
        elif name not in hints[name]:
            yield f"{name} is caught, but does not earn its own hint"
    alike = {
        name: {*hints[name], *(m.name for m in lookalikes(trial.question, trial.verdicts))}
        for name, trial in frozen.mistakes.items()
    }
    for a, b in combinations(hints, 2):
        if a in alike[b] or b in alike[a]:
            yield f"{a} and {b} cannot be told apart"


def _near_a_tolerance(trials: Mapping[str, Trial], *, lenience: float) -> Iterator[str]:
    """Whether a part's mark would change with other tolerances."""
    for label, trial in trials.items():
        question = trial.question
        with ExitStack() as stack:
            for scale in {question.judge_for(case).compare.LENIENCE for case in question.cases}:
                stack.callback(scale.reset, scale.set(lenience))
            other = Trial.of(question, trial.outcomes)
        if other.mark().score != trial.mark().score:
            near = [i for i, v in trial.verdicts.items() if bool(v) != bool(other.verdicts[i])]
            cases = ", ".join(str(i + 1) for i in near)
            yield f"{label} is within 3× of a tolerance on case {cases}"


def _filled(answer: Any, fill: Any) -> Any:
    """The shape of a right answer, with nothing right in it."""
    if callable(answer):
        return lambda *args: _filled(plain(answer(*args)), fill)
    if isinstance(answer, dict):
        return {key: _filled(value, fill) for key, value in answer.items()}
    if isinstance(answer, list | tuple):
        return [_filled(value, fill) for value in answer]
    return np.full(np.shape(answer), fill)
