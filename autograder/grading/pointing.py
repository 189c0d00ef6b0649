"""Point at the line in each failed answer, in a worker of its own, after the marks are settled."""

from collections.abc import Hashable
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from msgspec.structs import replace as replace_fields

from ..intake.notebooks import Notebook
from ..kit.judge import Trial
from ..kit.marks import Evidence, Pointer
from ..kit.pointing.search import find_pointers
from ..kit.questions import FunctionQuestion
from ..kit.runs.counting import counted
from ..kit.runs.kinds import RunKind
from ..model.result import Graded, MarkedAnswer
from ..notebook.dependencies import Excerpt
from ..runner.client import Sandbox
from ..runner.editing import RemoteBench
from ..runner.replay import Replay
from ..runner.watch import SandboxFault, WorkerEnded
from .results import outputs_digest
from .runs import AnswerRuns, Runner, Runs

SECONDS = 40  # for one submission, in case steps cannot bound it, as when a library hangs
MOST_REMEMBERED = 20_000


@dataclass(frozen=True)
class Spot:
    """A pointer within an answer's excerpts, so that it fits any notebook with the same code."""

    excerpt: int
    row: int
    start: int
    end: int
    evidence: Evidence


@dataclass
class _Task:
    sandbox: Sandbox
    notebook: Notebook
    runs: Runs
    budget: float = SECONDS


class Pointing:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self._known: dict[Hashable, list[Spot]] = {}

    def applied(self, sandbox: Sandbox, notebook: Notebook, runs: Runs, result: Graded) -> Graded:
        """Public cases come first, so that their pointers depend on nothing hidden."""
        if not self.runner.release.settings.point_at_lines:
            return result
        task, answers = _Task(sandbox, notebook, runs), dict(result.answers)
        for name, answer in answers.items():
            if not answer.public.passed and all(answers[c].public.passed for c in answer.calls):
                pointers = self._pointers(task, name, answer, hidden=False)
                answers[name] = replace_fields(
                    answer, public=replace(answer.public, pointers=pointers)
                )
        for name, answer in answers.items():
            # An edit that makes up for another answer's mistake would mislead.
            if not answer.mark.passed and all(answers[c].mark.passed for c in answer.calls):
                pointers = answer.public.pointers
                if answer.public.passed:
                    pointers = self._pointers(task, name, answer, hidden=True)
                answers[name] = replace_fields(answer, mark=replace(answer.mark, pointers=pointers))
        return replace_fields(result, answers=answers)

    def _pointers(
        self, task: _Task, name: str, answer: MarkedAnswer, *, hidden: bool
    ) -> tuple[Pointer, ...]:
        runs = task.runs.answers[name]
        if not isinstance(runs.fast.trial.question, FunctionQuestion):
            return ()
        if not runs.dependencies.attempted:
            return ()
        trial, kind = _to_explain(runs, hidden=hidden)
        texts = tuple(excerpt.text for excerpt in answer.code)
        key = name, hidden, kind, answer.digest, texts, outputs_digest(trial)
        if key not in self._known:
            if len(self._known) >= MOST_REMEMBERED:
                self._known.clear()
            try:
                self._known[key] = _spots(self._search(task, trial, kind), answer.code)
            except SandboxFault:
                raise  # so that the sandbox is replaced
            except Exception:  # out of time, or a fault of ours: neither may cost the marks
                return ()
        return tuple(_pointer(spot, answer.code) for spot in self._known[key])

    def _search(self, task: _Task, trial: Trial, kind: RunKind) -> list[Pointer]:
        runner, question = self.runner, trial.question
        load = replace(
            runner.load(kind, task.notebook.code, [question]),
            not_to_edit=[e.name for e in runner.release.exercises if e.name != question.name],
            skip=task.runs.fatal if kind is RunKind.FAST else (),
        )
        replay = runner.replay(Replay, task.sandbox, load, task.notebook.beside, task.budget)
        found: list[Pointer] = []
        try:
            with closing(replay), suppress(WorkerEnded):  # what it had found still holds
                bench = RemoteBench(replay.loaded_worker())
                for pointer in find_pointers(bench, trial):
                    found.append(pointer)
        finally:
            task.budget = replay.budget
        return found


def _to_explain(runs: AnswerRuns, *, hidden: bool) -> tuple[Trial, RunKind]:
    """The trial that the feedback tells of, and the cheapest run that shows the same failure."""

    def seen(trial: Trial) -> Trial:
        kept = [i for i in trial.verdicts if hidden or trial.question.cases[i].public]
        outcomes = {i: trial.outcomes[i] for i in kept}
        return Trial(trial.question, outcomes, {i: trial.verdicts[i] for i in kept})

    fast = seen(runs.fast.trial)
    told = seen(counted(runs.fast.trial, runs.full.trial, hidden=hidden)) if runs.full else fast
    same = told is fast or outputs_digest(told) == outputs_digest(fast)
    return told, RunKind.FAST if same else RunKind.FULL


def _spots(pointers: list[Pointer], code: tuple[Excerpt, ...]) -> list[Spot]:
    """A worker's word is taken only for a place in the answer's own code."""
    spots = []
    for pointer in pointers:
        for i, excerpt in enumerate(code):
            row, lines = pointer.line - excerpt.line, excerpt.text.split("\n")
            if pointer.cell == excerpt.cell and 0 <= row < len(lines):
                end = min(pointer.end, len(lines[row]))
                if 0 <= pointer.start < end:
                    spots.append(Spot(i, row, pointer.start, end, pointer.evidence))
                break
    return spots


def _pointer(spot: Spot, code: tuple[Excerpt, ...]) -> Pointer:
    excerpt = code[spot.excerpt]
    return Pointer(
        cell=excerpt.cell,
        line=excerpt.line + spot.row,
        text=excerpt.text.split("\n")[spot.row],
        start=spot.start,
        end=spot.end,
        evidence=spot.evidence,
    )
