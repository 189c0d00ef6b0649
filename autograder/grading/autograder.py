"""Grade one submission. The CLI, pytest, otter, Gradescope and Dask all come through here."""

import traceback
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..intake.archives import Refused, unpacked
from ..intake.choosing import Unclear, find_notebook
from ..intake.notebooks import Notebook
from ..kit.judge import Trial
from ..kit.marks import Mark
from ..kit.runs.kinds import RunKind
from ..model.release import Release
from ..model.result import Ambiguous, Fault, Graded, Result, Submission, Unreadable
from ..runner import canary
from ..runner.client import Sandbox
from ..runner.replay import Replay
from ..runner.watch import SandboxFault
from .follow_through import FollowThrough
from .machine import prove, require_libraries, start_sandbox
from .pointing import Pointing
from .results import graded
from .runs import Runner, groups_of
from .saved_checks import SavedChecks
from .trials import Trials
from .variants import Variant


@dataclass(frozen=True)
class Job:
    """What every submission of a batch is graded under."""

    release: Release
    unconfined: bool = False
    private: Sequence[Path] = ()  # files that the canary must fail to read


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """A result, with every case behind it."""

    notebook: Notebook
    trials: Mapping[str, Trial]
    result: Graded


@dataclass(frozen=True)
class _Steps:
    """They hold the cases, so each member of a family needs its own."""

    runner: Runner
    follow_through: FollowThrough
    pointing: Pointing


class Autograder:
    """Holds one warm sandbox. Raises UserError if grading here would be unsafe or unfair."""

    def __init__(self, job: Job) -> None:
        require_libraries(job.release.settings.libraries)
        self.job, self.release = job, job.release
        self._sandbox: Sandbox | None = self._start()
        self._second: Sandbox | None = None  # for the model answers, once one is needed
        self._steps: dict[tuple[str, ...], _Steps] = {}
        self._trials = Trials()
        self._proven = {"numpy"}

    def __enter__(self) -> "Autograder":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        sandboxes = [self._sandbox, self._second]
        self._sandbox = self._second = None
        for sandbox in filter(None, sandboxes):
            sandbox.close()

    def grade(self, submission: Submission) -> Result:
        try:
            return self.examine(submission).result
        except Unclear as unclear:
            return Ambiguous(str(unclear))
        except Refused as refused:
            return Unreadable(str(refused))
        except Exception as error:
            self.close()  # it may be the cause, so the next submission gets a new one
            reason = str(error) if isinstance(error, SandboxFault) else repr(error)
            return Fault(reason[:300], traceback.format_exc())

    def examine(self, submission: Submission) -> Evidence:
        release = self.release
        files = unpacked(submission.files, release.settings.limits)
        names = [exercise.name for exercise in release.exercises]
        notebook = find_notebook(files, release.name, names, release.cells)
        sandbox = self._sandbox = self._sandbox or self._start()
        variant = Variant(release, notebook) if release.variants else None
        seen = variant.release if variant else release
        steps = self._steps_for(seen)
        runs = steps.runner.run(sandbox, notebook, seen.exercises)
        runs = steps.follow_through.applied(sandbox, notebook, runs)
        checks = SavedChecks(files[notebook.name], notebook, release)
        trials = {name: answer.counted.trial for name, answer in runs.answers.items()}
        result = graded(release, notebook, runs, checks)
        if variant:
            rerun = partial(self._marks_as, sandbox, notebook)
            result = variant.applied(result, trials, checks, submission.student, rerun)
        self._prove_libraries(sandbox, notebook, result)
        try:
            result = steps.pointing.applied(sandbox, notebook, runs, result)
        except SandboxFault:  # the marks are settled, and stand without pointers
            self.close()
        return Evidence(notebook=notebook, trials=trials, result=result)

    def _steps_for(self, seen: Release) -> _Steps:
        if seen.members not in self._steps:
            runner = Runner(seen, self._trials)
            follow_through = FollowThrough(runner, self._second_sandbox)
            self._steps[seen.members] = _Steps(runner, follow_through, Pointing(runner))
        return self._steps[seen.members]

    def _marks_as(
        self, sandbox: Sandbox, notebook: Notebook, others: Iterable[Release]
    ) -> Iterator[dict[str, Mark]]:
        """What a family's exercises would earn in other variants, by fast runs on one budget."""
        budget: float = self.release.settings.limits.submission_seconds
        for other in others:
            runner = self._steps_for(other).runner
            exercises = [e for e in other.exercises if e.name in other.versions]
            load = runner.load(RunKind.FAST, notebook.code, exercises)
            replay = runner.replay(Replay, sandbox, load, notebook.beside, budget)
            with closing(replay):
                replay.ask(groups_of(set(other.versions), [*runner.public, *runner.hidden]))
            budget = replay.budget
            yield {e.name: Trial.of(e, replay.outcomes[e.name]).mark() for e in exercises}

    def _second_sandbox(self) -> Sandbox:
        self._second = self._second or self._start()
        return self._second

    def _start(self) -> Sandbox:
        release = self.release
        sandbox = start_sandbox(
            release.settings, release.cells, release.kit, unconfined=self.job.unconfined
        )
        try:
            prove(sandbox, self.job.private)
        except BaseException:
            sandbox.close()
            raise
        return sandbox

    def _prove_libraries(self, sandbox: Sandbox, notebook: Notebook, result: Graded) -> None:
        """Before an answer that names a library loses a mark. To try them all takes seconds."""
        failed = [answer for answer in result.answers.values() if not answer.mark.passed]
        if not failed:
            return
        sources = [excerpt.text.encode() for answer in failed for excerpt in answer.code]
        sources += [data for name, data in notebook.beside.items() if name.endswith(".py")]
        for library in sorted(set(self.release.settings.libraries) - self._proven):
            if any(library.encode() in source for source in sources):
                canary.prove_library(sandbox, library)
                self._proven.add(library)
