"""Try a trusted answer as a worker would, but in this process."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..kit.judge import Trial
from ..kit.outcomes import Cause, Outcome, Raised, Returned
from ..kit.plain import decode, encode, plain
from ..kit.questions import Autograded, Frozen, FunctionQuestion, SecretValue
from ..kit.runs.fast import FastRun
from ..kit.runs.run import Run
from ..kit.runs.seeding import fixed_entropy
from ..notebook.program import Program


@dataclass(frozen=True)
class TimedTrial(Trial):
    seconds: float  # of CPU, for its slowest call


def value_of(exercise: Autograded, function: Callable[..., Any]) -> Any:
    """What a notebook would hold for this reference, right answer or mistake."""
    return function if isinstance(exercise, FunctionQuestion) else function(posing_case(exercise))


def posing_case(exercise: Autograded) -> Frozen:
    """The case that poses a value's question."""
    return exercise.cases[len(exercise.parts) if isinstance(exercise, SecretValue) else 0]


def try_function(exercise: Autograded, function: Callable[..., Any]) -> TimedTrial:
    return try_answer(exercise, value_of(exercise, function))


def try_answer(exercise: Autograded, answer: Any) -> TimedTrial:
    return try_run(exercise, _Holding(answer))


def try_run(exercise: Autograded, run: Run) -> TimedTrial:
    outcomes: dict[int, Outcome] = {}
    times = []
    with fixed_entropy():
        for i, case in enumerate(exercise.cases):
            run.start(f"{exercise.name} {i}")
            start = time.thread_time()
            outcome = run.outcome(exercise.name, plain(case.calls))
            times.append(time.thread_time() - start)
            if isinstance(outcome, Raised) and outcome.cause is Cause.INTERRUPT:
                raise KeyboardInterrupt
            if isinstance(outcome, Returned):
                outcome = Returned(decode(encode(outcome.value)), outcome.printed)
            outcomes[i] = outcome
    # The first call may be busy importing, which the server does ahead of grading.
    seconds = max(times[1:], default=0)
    return TimedTrial(exercise, outcomes, Trial.of(exercise, outcomes).verdicts, seconds)


class _Holding(FastRun):
    """A run of no notebook, with one answer to every question."""

    def __init__(self, answer: Any) -> None:
        super().__init__(Program(), names=(), libraries=())
        self._answer = answer

    def answer(self, name: str) -> Any:
        return self._answer
