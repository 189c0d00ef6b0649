"""Charge a mistake once: try a failed answer again, with the model's version of those it calls.

Of that run only the parts that passed are kept, so no value of the model's reaches the feedback.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from typing import Any

import numpy as np

from ..intake.notebooks import Notebook
from ..kit.judge import Trial
from ..kit.outcomes import Returned
from ..kit.plain import Array, encode
from ..kit.questions import Autograded, FunctionQuestion
from ..kit.runs.kinds import RunKind
from ..model.release import model_path
from ..notebook.splitting import PARSE_ERRORS
from ..runner.client import Sandbox
from ..runner.lending import BorrowingReplay, Model
from ..runner.protocol import ModelCall
from ..runner.replay import Replay
from .runs import AnswerRuns, Helped, Runner, Runs, groups_of

MOST_RELAYED = 100  # values kept for each case, to tell whether the answer only passes one on


class FollowThrough:
    def __init__(self, runner: Runner, second_sandbox: Callable[[], Sandbox]) -> None:
        self.runner, self.second_sandbox = runner, second_sandbox
        release = runner.release
        self.lendable = {
            exercise.name: exercise
            for exercise in release.exercises
            if release.settings.follow_through and model_path(exercise.label) in release.judges
        }

    def applied(self, sandbox: Sandbox, notebook: Notebook, runs: Runs) -> Runs:
        # `calls` is transitive, so in this order an answer is settled before any that calls it.
        for name in sorted(runs.answers, key=lambda n: len(runs.answers[n].dependencies.calls)):
            answer = runs.answers[name]
            for kind in [RunKind.FAST, RunKind.FULL] if answer.full else [RunKind.FAST]:
                if borrowed := self._to_borrow(name, runs.answers):
                    runs = self._tried(sandbox, notebook, runs, name, borrowed, kind)
        return runs

    def _to_borrow(self, name: str, answers: Mapping[str, AnswerRuns]) -> list[Autograded]:
        answer = answers[name]
        if not answer.dependencies.calls or answer.mark.passed:
            return []
        if not isinstance(answer.fast.trial.question, FunctionQuestion):
            return []  # a value may be secret, and that gets one guess
        return [
            self.lendable[other]
            for other in answer.dependencies.calls
            if other in self.lendable
            and not answers[other].mark.passed
            and name not in answers[other].dependencies.calls  # or each would earn the other
            and is_a_real_attempt(answers[other])
        ]

    def _tried(
        self,
        sandbox: Sandbox,
        notebook: Notebook,
        runs: Runs,
        name: str,
        borrowed: list[Autograded],
        kind: RunKind,
    ) -> Runs:
        runner, answer = self.runner, runs.answers[name]
        question = answer.fast.trial.question
        load = replace(
            runner.load(kind, notebook.code, [question]),
            borrowed={other.name: len(other.cases[0].names) for other in borrowed},
            skip=runs.fatal if kind is RunKind.FAST else (),
        )
        replay = runner.replay(
            BorrowingReplay, sandbox, load, notebook.beside, runs.budget, [answer.dependencies]
        )
        loans = _Loans(question)
        replay.model = self._model(borrowed)
        replay.model.on_value = loans.note
        with closing(replay), closing(replay.model.replay):
            replay.ask(groups_of({name}, [*runner.public, *runner.hidden]))
        trial = Trial.of(question, replay.outcomes[name])
        if replay.unfinished or replay.model.replay.unfinished:
            answer = replace(answer, help_unfinished=True)
        if loans.names and not loans.were_only_passed_on(trial):
            helped = Helped(trial.mark(), tuple(sorted(loans.names)), replay.ruled_out[name])
            if replace(answer, helped=helped).mark.score > answer.mark.score:
                answer = replace(answer, helped=helped)
        return replace(runs, answers=runs.answers | {name: answer}, budget=replay.budget)

    def _model(self, borrowed: list[Autograded]) -> Model:
        runner = self.runner
        sources = [runner.release.judges[model_path(e.label)].decode() for e in borrowed]
        load = runner.load(RunKind.FAST, list(enumerate(sources, 1)), borrowed)
        load = replace(load, answers={name: [] for name in load.answers})
        budget = runner.limits.submission_seconds
        replay = runner.replay(Replay, self.second_sandbox(), load, {}, budget)
        return Model(replay, {e.name: runner.limits.call_seconds or e.seconds for e in borrowed})


def is_a_real_attempt(answer: AnswerRuns) -> bool:
    """Whether it works from at least half of its arguments, as a stub or a token does not."""
    trial = answer.counted.trial
    if function := _definition(answer):
        wanted = [argument.arg for argument in function.args.args]
        wanted = wanted[: len(trial.question.cases[0].names)]
        read = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
        if wanted:
            return 2 * len(read.intersection(wanted)) >= len(wanted)
    # Its code is out of sight, so go by whether its results depend on the case.
    return len({encode(o.value) for o in trial.outcomes.values() if isinstance(o, Returned)}) > 1


def _definition(answer: AnswerRuns) -> ast.FunctionDef | None:
    found = None
    for excerpt in answer.dependencies.code:
        try:
            statements = ast.parse(excerpt.text).body
        except PARSE_ERRORS:
            continue
        for node in statements:
            if isinstance(node, ast.FunctionDef) and node.name == answer.fast.trial.question.name:
                found = node
    return found


class _Loans:
    """What the model returned during one answer's run."""

    def __init__(self, question: Autograded) -> None:
        self.names: set[str] = set()
        self._arguments = {i: list(_arrays(case.calls)) for i, case in enumerate(question.cases)}
        self._relayed: dict[int, list[Array]] = defaultdict(list)  # for a case's own arguments

    def note(self, call: ModelCall, value: Any) -> None:
        self.names.add(call.name)
        given = [array for argument in call.args for array in _arrays(argument)]
        for i, own in self._arguments.items():
            if len(self._relayed[i]) < MOST_RELAYED and _all_among(given, own):
                self._relayed[i] += _arrays(value)

    def were_only_passed_on(self, trial: Trial) -> bool:
        """Whether the answer gave the model its own arguments, and returned what came back."""
        return all(
            _all_among(list(_arrays(outcome.value)), self._relayed[i])
            for i, outcome in trial.outcomes.items()
            if isinstance(outcome, Returned) and not trial.verdicts[i]
        )


def _arrays(value: Any) -> Iterator[Array]:
    """Its numbers, one flat array for each array or number in it."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _arrays(item)
    elif isinstance(value, np.ndarray | float | int):
        yield np.ravel(value).astype(float)


def _all_among(arrays: list[Array], others: list[Array]) -> bool:
    def is_among(array: Array) -> bool:
        if array.size == 1:  # it may be one entry of an array that was turned into a list
            return any(np.isclose(array, other).any() for other in others)
        return any(array.shape == other.shape and np.allclose(array, other) for other in others)

    return all(map(is_among, sorted(arrays, key=np.size, reverse=True)))
