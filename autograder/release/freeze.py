"""Generate an exercise's cases once, with the reference's answers and each mistake's outputs."""

import inspect
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

import numpy as np

from .. import authoring
from ..errors import UserError, unknown
from ..kit.calls import Outcome
from ..kit.frozen import Case, Exercise, Mistake
from ..kit.judge import Mark, Verdicts, mark, verdicts_on
from ..kit.plain import decode, encode, plain, size
from ..sandbox.program import Program
from ..sandbox.seeding import fixed_entropy
from ..sandbox.session import Session
from .source import standalone


@dataclass
class Trial:
    """How one trusted answer fared."""

    outcomes: dict[int, Outcome]
    verdicts: Verdicts
    seconds: float  # of CPU, for its slowest call

    def mark(self, exercise: Exercise, *, hidden: bool = True) -> Mark:
        return mark(exercise, self.outcomes, self.verdicts, hidden=hidden)


def freeze(
    declared: authoring.Exercise, seed: int, points: float | None = None
) -> tuple[Exercise, dict[str, Trial]]:
    """The frozen exercise, and the trial of each known mistake."""
    # A hash, so that public cases say nothing of the seed and exercises do not share draws.
    rng = np.random.default_rng(list(sha256(f"{seed} {declared.name}".encode()).digest()))
    cases = [_frozen_case(declared, case) for case in declared.generator(rng)]
    cases.sort(key=lambda case: (not case.public, size(case.calls)))
    format_judge = ""
    if declared.format_function:
        format_judge = standalone(declared.format_function, "judge")
        hidden = [replace(case, public=False) for case in cases]
        cases = [Case(part, True, []) for part in declared.parts] + hidden
    for part, worth in declared.parts.items():
        if not worth > 0 or not any(case.part == part and case.public for case in cases):
            tip = " For a secret answer, add @exercise.format." * isinstance(
                declared, authoring.Answer
            )
            raise UserError(f"{declared.name}: {part!r} needs points and a public case.{tip}")
    scale = points / sum(declared.parts.values()) if points else 1.0
    exercise = Exercise(
        declared.name,
        {part: worth * scale for part, worth in declared.parts.items()},
        cases,
        standalone(declared.judge_function, "judge"),
        format_judge,
        seconds=declared.seconds,
        forbids=declared.forbids,
    )
    trials = {name: try_function(exercise, m.function) for name, m in declared.mistakes.items()}
    for name, known in declared.mistakes.items():
        failures = trials[name].verdicts.values()
        forms = [plain(failure.form) if failure else None for failure in failures]
        exercise.mistakes.append(Mistake(name, known.hint, forms, known.by_pattern))
    return exercise, trials


def value_of(exercise: Exercise, function: Callable[..., Any]) -> Any:
    """What a notebook would hold for this reference, right answer or mistake."""
    return function if exercise.is_function else function(question(exercise))


def question(exercise: Exercise) -> Case:
    """The case that poses a value's question."""
    return exercise.cases[len(exercise.parts) if exercise.format_judge else 0]


def try_function(exercise: Exercise, function: Callable[..., Any]) -> Trial:
    return try_answer(exercise, value_of(exercise, function))


def try_answer(exercise: Exercise, answer: Any) -> Trial:
    session = Session(Program(), ())
    session.namespace[exercise.name] = answer
    return try_session(exercise, session)


def try_session(exercise: Exercise, session: Session) -> Trial:
    """As a worker would run it, but in this process: the code is the instructor's own."""
    outcomes, times = {}, []
    with fixed_entropy(), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for i, case in enumerate(exercise.cases):
            session.start(f"{exercise.name} {i}")
            start = time.thread_time()
            outcome = session.outcome(exercise.name, plain(case.calls))
            times.append(time.thread_time() - start)
            if outcome.error.endswith("KeyboardInterrupt"):
                raise KeyboardInterrupt
            outcomes[i] = replace(outcome, value=decode(encode(outcome.value)))
    # The first call may be busy importing, which the server does ahead of grading.
    return Trial(outcomes, verdicts_on(exercise, outcomes), max(times[1:], default=0))


def _frozen_case(declared: authoring.Exercise, given: authoring.Case) -> Case:
    part = given.part or next(iter(declared.parts))
    if part not in declared.parts:
        raise UserError(f"{declared.name}: {unknown('part', part, declared.parts)}")
    names = list(inspect.signature(declared.reference).parameters) if given.calls else []
    case = Case(part, given.public, plain(given.calls), names, None, plain(given.facts), given.note)
    if declared.keep_result:
        results = [declared.reference(*args) for args in plain(case.calls) or [[case]]]
        case.want = plain(results if results[1:] else results[0])
    return case
