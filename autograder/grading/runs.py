"""Run a notebook fast and, for each answer that fails after a shortcut, again in full."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass

from ..intake.notebooks import Notebook
from ..kit.judge import Trial
from ..kit.libraries import given_modules
from ..kit.marks import Mark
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


@dataclass(frozen=True, kw_only=True)
class Observed:
    """What one run showed of one answer."""

    trial: Trial
    setbacks: list[Setback]  # of the statements behind it
    ruled_out: set[str]
    finished: bool


@dataclass(frozen=True, kw_only=True)
class AnswerRuns:
    dependencies: Dependencies
    fast: Observed
    full: Observed | None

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


class Runner:
    """A worker answers every public case before it is sent a hidden one."""

    def __init__(self, release: Release) -> None:
        self.release, self.limits = release, release.settings.limits
        self.public, self.hidden = self._groups(public=True), self._groups(public=False)

    def run(self, sandbox: Sandbox, notebook: Notebook) -> Runs:
        fast = self._replay(sandbox, notebook, RunKind.FAST, self.limits.submission_seconds)
        with closing(fast):
            fast.ask(self.public)
            fast.ask(self.hidden)
        exercises, plan = self.release.exercises, fast.plan
        dependencies = {e.name: plan.dependencies.get(e.name, Dependencies()) for e in exercises}
        first = {e.name: _observed(e, fast, dependencies[e.name]) for e in exercises}
        failed = [e for e in exercises if not first[e.name].trial.mark().passed]
        second = {}
        if failed and (plan.takes_shortcuts or fast.setbacks):
            in_public = {
                e.name for e in failed if not first[e.name].trial.mark(hidden=False).passed
            }
            patient = [dependencies[name] for name in in_public]
            full = self._replay(sandbox, notebook, RunKind.FULL, fast.budget, patient)
            with closing(full):
                # Until these are answered, the worker cannot tell what failed on hidden cases.
                full.ask(_of(in_public, self.public))
                full.ask(_of({e.name for e in failed} - in_public, self.public))
                full.ask(_of({e.name for e in failed}, self.hidden))
            second = {e.name: _observed(e, full, dependencies[e.name]) for e in failed}
        answers = {
            name: AnswerRuns(dependencies=dependencies[name], fast=seen, full=second.get(name))
            for name, seen in first.items()
        }
        return Runs(answers, [*(setback.message for setback in fast.setbacks or ()), *plan.notes])

    def _replay(
        self,
        sandbox: Sandbox,
        notebook: Notebook,
        kind: RunKind,
        budget: float,
        patient_with: Iterable[Dependencies] = (),
    ) -> Replay:
        kit = self.release.kit
        load = Load(
            kind=kind,
            cells=notebook.code,
            answers={
                e.name: e.forbids if isinstance(e, FunctionQuestion) else []
                for e in self.release.exercises
            },
            modules=given_modules(kit),
        )
        data = {name: content for name, content in kit.items() if name.startswith("files/")}
        return Replay(
            sandbox,
            load,
            files={**notebook.beside, **data},
            statement_seconds=self._statement_seconds(list(patient_with)),
            budget=budget,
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


def _of(names: set[str], groups: list[Group]) -> list[Group]:
    return [group for group in groups if group.name in names]


def _observed(exercise: Autograded, replay: Replay, dependencies: Dependencies) -> Observed:
    return Observed(
        trial=Trial.of(exercise, replay.outcomes[exercise.name]),
        setbacks=[s for s in replay.setbacks or () if dependencies.includes(s.place)],
        ruled_out=replay.ruled_out[exercise.name],
        finished=exercise.name not in replay.unfinished,
    )
