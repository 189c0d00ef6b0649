"""svmlab explain: one student's exercise, run again, with every case shown."""

import sys
from pathlib import Path
from textwrap import indent
from typing import Any

import click
import numpy as np

from ..course.classroom import Classroom
from ..course.ledger import FORMAT, Ledger
from ..errors import UserError, unknown
from ..grading.examiner import Examiner, Job, files_of
from ..grading.marking import result_from
from ..grading.result import Result
from ..intake.archives import Refused
from ..intake.download import read_download
from ..kit.judge import verdict
from ..settings import regraded_with
from ..stored import open_release
from .grade import printable


def explain(
    folder: Path, submissions: Path, who: str, name: str, config: Path | None, unconfined: bool
) -> None:
    release = open_release(folder)
    release.settings = regraded_with(config, release.settings)
    exercises = {exercise.name: exercise for exercise in release.exercises}
    if name not in exercises:
        raise UserError(unknown("exercise", name, exercises))
    download = read_download(submissions, release.lab, None, [who], [folder])
    room = Classroom.gather(release, download, Ledger(release.lab, FORMAT), None)
    try:
        student = room.who(who)
        submission = next(s for s in download.submissions if s.student == student)
        files = files_of(submission, release.settings.limits)
        if isinstance(files, Result):
            raise Refused(files.reason)
        # The whole notebook, exactly as in the batch, so that the mark is the same.
        with Examiner(Job(release, unconfined)) as examiner:
            evidence = examiner.examine(files)
    except (ValueError, Refused) as error:
        raise UserError(printable(str(error))) from None
    exercise, result = exercises[name], result_from(release, evidence)
    answer = result.answers[name]
    earned = f"{answer.mark.score:g} of {exercise.points:g}"
    lines = [f"{student}, {name}: {earned}, in {evidence.notebook.name}"]
    lines += [f"A TA must settle this: {answer.unsettled}."] * bool(answer.unsettled)
    for excerpt in evidence.about[name].code:
        lines += ["", f"Cell {excerpt.cell}, from line {excerpt.line}:", indent(excerpt.text, "  ")]
    for i, case in enumerate(exercise.cases):
        outcome = evidence.outcomes[name].get(i)
        failure = verdict(exercise, case, outcome) if outcome else None
        state = "FAILED" if failure else "passed" if outcome else "not run"
        lines += [
            "",
            f"Case {i + 1} ({'public' if case.public else 'hidden'}, {case.part}): {state}",
        ]
        shown = case.arguments | {"reference": case.want, "returned": outcome and outcome.value}
        lines += [_assigned(key, value) for key, value in shown.items() if value is not None]
        lines += (
            [indent(f"printed: {outcome.printed}", "  ")] if outcome and outcome.printed else []
        )
        lines += [indent(failure.message, "  ")] if failure else []
    lines += ["", "Feedback:", indent(answer.mark.feedback or "Every case passed.", "  ")]
    lines += ["", "Notes:", *(indent(note, "  ") for note in result.notes)] if result.notes else []
    click.echo(printable("\n".join(lines)))


def _assigned(name: str, value: Any) -> str:
    with np.printoptions(threshold=5000, linewidth=sys.maxsize, precision=10, suppress=True):
        return indent(f"{name} = {value!r}", "  ")
