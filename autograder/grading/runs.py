"""Run a notebook fast and, for each answer that fails after a shortcut, again in full."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from ..intake.notebooks import Notebook
from ..kit.judge import Trial
from ..kit.libraries import given_modules
from ..kit.marks import Mark
from ..kit.outcomes import Cause, Returned, TimedOut
from ..kit.questions import Autograded, FunctionQuestion
from ..kit.runs.counting import counted
from ..kit.runs.kinds import PATIENCE, RunKind
from ..kit.runs.run import Setback
from ..model.release import Release
from ..notebook.dependencies import Dependencies
from ..notebook.program import Place
from ..runner.client import Sandbox
from ..runner.protocol import Load
from ..runner.replay import Group, Replay
from .trials import Trials

AnyReplay = TypeVar("AnyReplay", bound=Replay)
FATAL = (Cause.TIME_LIMIT, Cause.MEMORY, Cause.DISK, Cause.CRASH)


@dataclass(frozen=True, kw_only=True)
class Observed:
    """What one run showed of one answer."""

    trial: Trial
    setbacks: list[Setback]  # of the statements behind it
    ruled_out: set[str]
    finished: bool


@dataclass(frozen=True)
class Helped:
    """How an answer fared with the model's version of the failed answers that it calls."""

    mark: Mark  # its feedback may hold the model's values, and is never shown
    by: tuple[str, ...]
    ruled_out: set[str]


@dataclass(frozen=True, kw_only=True)
class AnswerRuns:
    dependencies: Dependencies
    fast: Observed
    full: Observed | None
    ruled_out_in_public: set[str]  # by the fast run, before it saw a hidden case
    helped: Helped | None = None
    help_unfinished: bool = False  # the budget ran out first

    @cached_property
    def mark(self) -> Mark:
        own = self.counted.trial.mark()
        if not self.helped:
            return own
        pairs = zip(own.parts, self.helped.mark.parts, strict=True)
        parts = tuple(helped if helped.passed else part for part, helped in pairs)
        return replace(self.helped.mark, parts=parts, hints={}, notes=(), answered=True)

    @property
    def counted(self) -> Observed:
        if self.full and counted(self.fast.trial, self.full.trial) is self.full.trial:
            return self.full
        return self.fast

    @property
    def public(self) -> Mark:
        """It must not show whether a hidden case failed, so a run made for that is ignored."""
        mark = self.fast.trial.mark(hidden=False)
        if mark.passed or not self.full:
            return mark
        return counted(self.fast.trial, self.full.trial, hidden=False).mark(hidden=False)


@dataclass(frozen=True)
class Runs:
    answers: dict[str, AnswerRuns]
    notes: list[str]
    fatal: tuple[Setback, ...]  # the statements that ended a worker of the fast run
    budget: float  # the seconds that are left


class Runner:
    """A worker answers every public case before it is sent a hidden one."""

    def __init__(self, release: Release, trials: Trials) -> None:
        self.release, self.limits = release, release.settings.limits
        self.public, self.hidden = self._groups(public=True), self._groups(public=False)
        self._trials = trials

    def run(self, sandbox: Sandbox, notebook: Notebook, exercises: Sequence[Autograded]) -> Runs:
        """`exercises` are one variant's, which differ from the release's only in their answers."""
        load = self.load(RunKind.FAST, notebook.code, exercises)
        fast = self.replay(Replay, sandbox, load, notebook.beside, self.limits.submission_seconds)
        with closing(fast):
            fast.ask(self.public)
            ruled_out = {e.name: set(fast.ruled_out[e.name]) for e in exercises}
            fast.ask(self.hidden)
        plan, budget = fast.plan, fast.budget
        dependencies = {e.name: plan.dependencies.get(e.name, Dependencies()) for e in exercises}
        first = {e.name: self._observed(e, fast, dependencies[e.name]) for e in exercises}
        to_retry = [e for e in exercises if _may_gain(first[e.name], dependencies[e.name])]
        second = {}
        if to_retry and (plan.takes_shortcuts or fast.setbacks):
            names = {e.name for e in to_retry}
            in_public = {name for name in names if not first[name].trial.mark(hidden=False).passed}
            patient = [dependencies[name] for name in in_public]
            load = replace(load, kind=RunKind.FULL)
            full = self.replay(Replay, sandbox, load, notebook.beside, budget, patient)
            with closing(full):
                # Until these are answered, the worker cannot tell what failed on hidden cases.
                full.ask(groups_of(in_public, self.public))
                full.ask(groups_of(names - in_public, self.public))
                full.ask(groups_of(names, self.hidden))
            second = {e.name: self._observed(e, full, dependencies[e.name]) for e in to_retry}
            budget = full.budget
        answers = {
            name: AnswerRuns(
                dependencies=dependencies[name],
                fast=seen,
                full=second.get(name),
                ruled_out_in_public=ruled_out[name],
            )
            for name, seen in first.items()
        }
        setbacks = fast.setbacks or []
        notes = [*(setback.message for setback in setbacks), *plan.notes]
        return Runs(answers, notes, tuple(s for s in setbacks if s.cause in FATAL), budget)

    def load(
        self, kind: RunKind, cells: list[tuple[int, str]], exercises: Iterable[Autograded]
    ) -> Load:
        return Load(
            kind=kind,
            cells=cells,
            answers={
                e.name: e.forbids if isinstance(e, FunctionQuestion) else [] for e in exercises
            },
            modules=given_modules(self.release.kit),
        )

    def replay(
        self,
        kind: type[AnyReplay],
        sandbox: Sandbox,
        load: Load,
        files: Mapping[str, bytes],
        budget: float,
        patient_with: Iterable[Dependencies] = (),
    ) -> AnyReplay:
        kit = self.release.kit
        data = {name: content for name, content in kit.items() if name.startswith("files/")}
        return kind(
            sandbox,
            load,
            files={**files, **data},
            statement_seconds=self._statement_seconds(list(patient_with)),
            budget=budget,
        )

    def _observed(self, exercise: Autograded, replay: Replay, behind: Dependencies) -> Observed:
        return Observed(
            trial=self._trials.of(exercise, replay),
            setbacks=[s for s in replay.setbacks or () if behind.includes(s.place)],
            ruled_out=replay.ruled_out[exercise.name],
            finished=exercise.name not in replay.unfinished,
        )

    def _statement_seconds(self, patient_with: list[Dependencies]) -> Callable[[Place], float]:
        def seconds(place: Place) -> float:
            needed = any(dependencies.includes(place) for dependencies in patient_with)
            return self.limits.statement_seconds * (PATIENCE if needed else 1)

        return seconds

    def _groups(self, *, public: bool) -> list[Group]:
        """One for each part, so that a fatal call costs only its own part."""
        groups = []
        for exercise in self.release.exercises:
            seconds = self.limits.call_seconds or exercise.seconds
            for part in exercise.parts:
                cases = {
                    i: case.calls
                    for i, case in enumerate(exercise.cases)
                    if case.part == part and case.public == public
                }
                if cases:
                    groups.append(Group.of(exercise.name, part, cases, seconds))
        return groups


def groups_of(names: set[str], groups: list[Group]) -> list[Group]:
    return [group for group in groups if group.name in names]


def _may_gain(fast: Observed, dependencies: Dependencies) -> bool:
    """Whether the full run could give this answer marks that the fast run did not."""
    trial = fast.trial
    if trial.mark().passed:
        return False
    if not dependencies.stands_alone or fast.setbacks or not fast.finished:
        return True
    # What a student can see of a public failure must not depend on a hidden case.
    hidden = trial.mark(hidden=False).passed
    cases = trial.question.cases
    outcomes = [outcome for i, outcome in trial.outcomes.items() if hidden or cases[i].public]
    return not all(isinstance(outcome, Returned | TimedOut) for outcome in outcomes)
