"""Prove an exercise fair: right answers get everything, and wrong ones do not."""

from dataclasses import dataclass, field, replace
from itertools import combinations
from textwrap import indent
from typing import Any

import numpy as np

from .. import authoring
from ..kit.calls import Outcome
from ..kit.compare import LENIENCE
from ..kit.frozen import Exercise
from ..kit.judge import verdict, verdicts_on
from ..kit.plain import plain
from .freeze import Trial, freeze, try_answer, try_function, try_session, value_of
from .master import Notebooks

MARGIN = 10  # times the slowest honest call
LADDER = (2, 5, 10, 20, 60, 200, 600)  # coarse, so that timing noise seldom moves a limit
# No right answer looks like these, and no judge may crash on them.
JUNK: list[Any] = [
    "?", [], {}, {"a": None}, [[1.0], [1.0, 2.0]], [None, None], ["a", "b"], float("nan"), 1e308,
    np.zeros((0, 0)), np.ones((7, 1, 13)), [np.zeros((0,)), 1.0], [[]] * 6,
]  # fmt: skip


@dataclass
class Audit:
    exercise: Exercise
    mistakes: dict[str, Trial]
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def audit(declared: authoring.Exercise, seed: int, points: float | None = None) -> Audit:
    """Freeze an exercise, try every declared answer, and set its time limit."""
    report = Audit(*freeze(declared, seed, points))
    exercise = report.exercise
    for function in (declared.reference, *declared.rights):
        kind = "the reference" if function is declared.reference else function.__name__
        _expect_right(report, kind, try_function(exercise, function))
    _check_mistakes(report)
    if exercise.is_function:
        report.errors += [
            f"{part!r} has no hidden case, so copying the public results would earn it"
            for part in exercise.parts
            if all(case.public for case in exercise.cases if case.part == part)
        ]
    reference = value_of(exercise, declared.reference)
    for label, fill in (("all zeros", 0), ("always True", True)):
        answer = _filled(reference, fill)
        if score := try_answer(exercise, answer).mark(exercise).score:
            report.errors.append(f"answering {label} earns {score:g} points")
    for case in {(case.part, case.public): case for case in reversed(exercise.cases)}.values():
        for junk in JUNK:
            value = [junk] * len(case.calls) if case.calls[1:] else junk
            try:
                verdict(exercise, case, Outcome(value))
            except Exception as error:
                report.errors.append(f"the judge raises {error!r} when given {junk!r}")
                return report
    return report


def audit_notebooks(report: Audit, notebooks: Notebooks) -> None:
    """The model solution must get everything, and the untouched notebook nothing."""
    exercise = report.exercise
    _expect_right(report, "the notebook's solution", try_session(exercise, notebooks.solved))
    if score := try_session(exercise, notebooks.untouched).mark(exercise).score:
        report.errors.append(f"the untouched notebook earns {score:g} points")


def _expect_right(report: Audit, label: str, trial: Trial) -> None:
    exercise, result = report.exercise, trial.mark(report.exercise)
    if not result.passed:
        report.errors.append(f"{label} loses marks:\n{indent(result.feedback, '  ')}")
    _warn_if_near(report, label, trial, 1 / 3)
    if (needed := MARGIN * trial.seconds) > exercise.seconds:
        exercise.seconds = next((step for step in LADDER if step >= needed), needed)


def _check_mistakes(report: Audit) -> None:
    exercise, named = report.exercise, {}
    for name, trial in report.mistakes.items():
        result = trial.mark(exercise)
        named[name] = set(result.hints)
        if result.passed:
            report.errors.append(f"the mistake {name} gets full marks: add a case that exposes it")
            continue
        if not exercise.format_judge and trial.mark(exercise, hidden=False).passed:
            report.warnings.append(f"only hidden cases catch {name}")
        if all(outcome.error for outcome in trial.outcomes.values()):
            report.warnings.append(f"{name} only ever raises {trial.outcomes[0].error}")
        elif name not in result.hints:
            report.warnings.append(f"{name} is caught, but does not earn its own hint")
        _warn_if_near(report, name, trial, 3)
    for a, b in combinations(named, 2):
        if a in named[b] or b in named[a]:
            report.warnings.append(f"{a} and {b} cannot be told apart")


def _warn_if_near(report: Audit, label: str, trial: Trial, lenience: float) -> None:
    """Warn if a part's mark would change with other tolerances."""
    exercise = report.exercise
    token = LENIENCE.set(lenience)
    try:
        other = replace(trial, verdicts=verdicts_on(exercise, trial.outcomes))
    finally:
        LENIENCE.reset(token)
    if other.mark(exercise).score != trial.mark(exercise).score:
        near = [str(i + 1) for i, v in trial.verdicts.items() if bool(v) != bool(other.verdicts[i])]
        report.warnings.append(f"{label} is within 3× of a tolerance on case {', '.join(near)}")


def _filled(answer: Any, fill: Any) -> Any:
    """The shape of a right answer, with nothing right in it."""
    if callable(answer):
        return lambda *args: _filled(plain(answer(*args)), fill)
    if isinstance(answer, dict):
        return {key: _filled(value, fill) for key, value in answer.items()}
    if isinstance(answer, list | tuple):
        return [_filled(value, fill) for value in answer]
    return np.full(np.shape(answer), fill)
