"""From a notebook's runs to its Result: the judge's marks, and what helps to explain them."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

import numpy as np

from ..intake.notebooks import Notebook
from ..intake.written import written_answer
from ..kit.judge import Trial
from ..kit.marks import Mark
from ..kit.outcomes import Cause, Missing, Raised, Returned
from ..model.doubts import OtherRelease
from ..model.release import Release
from ..model.result import Graded, MarkedAnswer, digest, files_digest
from ..notebook.definitions import defined_in
from ..notebook.dependencies import Dependencies
from .doubts import doubt_about, is_from_another_release
from .runs import AnswerRuns, Helped, Runs
from .saved_checks import SavedChecks

MOST_NOTES = 40
MOST_PROSE = 20_000  # characters of a text cell that are searched for a stray definition
DOCUMENTS = {".pdf", ".html", ".md", ".docx", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"}
EDITED = "The check saved in your notebook passed, but you have changed the code since."


def graded(release: Release, notebook: Notebook, runs: Runs, checks: SavedChecks) -> Graded:
    marks = {name: answer.mark for name, answer in runs.answers.items()}
    public = {name: answer.public for name, answer in runs.answers.items()}
    failed_in_public = {name for name, mark in public.items() if not mark.passed}
    failed = {name for name, mark in marks.items() if not mark.passed}
    foreign = is_from_another_release(notebook, release, list(runs.answers.values()))
    files = _working_files(notebook.beside)
    answers = {}
    for name, answer in runs.answers.items():
        dependencies, trial = answer.dependencies, answer.counted.trial
        mark = _explained(marks[name], answer, notebook)
        shown = _explained(public[name], answer, notebook)
        if not shown.passed:
            shown = shown.noting(*_on_other_answers(dependencies, failed_in_public))
        if answer.helped:
            mark = mark.noting(_on_help(answer.helped, mark))
        if not mark.passed:
            mark = mark.noting(*_on_other_answers(dependencies, failed))
            mark = mark.noting(EDITED) if checks.passed_on_other_code(trial) else mark
        answers[name] = MarkedAnswer(
            mark=mark,
            public=shown,
            digest=digest(dependencies.digest + files),
            code=dependencies.code,
            calls=dependencies.calls,
            outputs=outputs_digest(trial)
            if name in failed and mark.answered and not mark.hints
            else "",
            barred_library=name in failed and _met_a_barred_library(answer),
            doubt=OtherRelease(in_public=True) if foreign else doubt_about(answer, checks),
        )
    first_at_each_place = {note.partition("\n")[0]: note[:1500] for note in reversed(runs.notes)}
    return Graded(
        notebook=notebook.name,
        answers=answers,
        written={q.name: written_answer(notebook, q, release) for q in release.written},
        notes=tuple(reversed(first_at_each_place.values()))[:MOST_NOTES],
    )


def _working_files(beside: Mapping[str, bytes]) -> str:
    """A digest of the student's modules and data, any of which an answer may read."""
    kept = {
        n: data for n, data in beside.items() if PurePosixPath(n).suffix.lower() not in DOCUMENTS
    }
    return files_digest(kept)


def _explained(mark: Mark, answer: AnswerRuns, notebook: Notebook) -> Mark:
    if mark.passed:
        return mark
    dependencies = answer.dependencies
    notes = [f"Its cell has a line that is not Python:\n{error}" for error in dependencies.errors]
    if dependencies.variables and not answer.fast.setbacks:  # or the global may be undefined
        listed = ", ".join(dependencies.variables[:8])
        notes.append(f"It reads the notebook's global {listed}. Did you mean one of its arguments?")
    for cell in notebook.cells:
        prose = "" if cell.is_code else cell.source[:MOST_PROSE]
        if mark.name in prose and mark.name in defined_in(prose):
            notes.append(
                f"Cell {cell.number} holds a definition of {mark.name}, but it is not a code cell, "
                "so it never ran."
            )
            break
    return replace(mark, answered=mark.answered or dependencies.attempted).noting(*notes)


def _on_other_answers(dependencies: Dependencies, failed: set[str]) -> list[str]:
    return [
        f"It calls your {other}, which also failed. Mend that first."
        for other in dependencies.calls
        if other in failed
    ]


def _on_help(helped: Helped, mark: Mark) -> str:
    names = " and ".join(helped.by)
    if mark.passed:
        return (
            f"It fails only because it calls your {names}. With a right {names} it passes, "
            "so it keeps its marks."
        )
    return f"It keeps the marks of the parts that pass with a right {names} in place of yours."


def _met_a_barred_library(answer: AnswerRuns) -> bool:
    return any(
        isinstance(outcome, Raised | Missing) and outcome.cause is Cause.BARRED_LIBRARY
        for outcome in answer.counted.trial.outcomes.values()
    )


def outputs_digest(trial: Trial) -> str:
    """Errors count by their last line, so that the same error groups whatever its cell."""
    signs = []
    for i, failure in sorted(trial.verdicts.items()):
        if failure and isinstance(trial.outcomes[i], Returned):
            signs.append((i, _rounded(failure.form)))
        elif failure:
            signs.append((i, failure.message.rpartition("\n")[2]))
    return digest(repr(signs))


def _rounded(value: Any, depth: int = 0) -> Any:
    """Enough of a value to tell it from others, blind to its container and to rounding error."""
    if isinstance(value, np.ndarray):
        value = value.ravel()[:50].tolist()
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value)]
    if isinstance(value, list):
        return [_rounded(item, depth + 1) for item in value[:50]] if depth < 3 else None
    return f"{round(value, 8) + 0:.5g}" if isinstance(value, float) else str(value)[:100]
