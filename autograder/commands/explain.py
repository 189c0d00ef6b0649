"""svmlab explain: one student's exercise, run again, with every case shown."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent
from typing import Any

import numpy as np

from ..course.arrivals import Arrivals
from ..course.classroom import Classroom
from ..course.record import STATE, Options, Record
from ..course.rules import Rules
from ..errors import UserError, unknown
from ..formats.releases import open_release
from ..grading.autograder import Autograder, Evidence, Job
from ..intake.archives import Refused
from ..kit.outcomes import Raised, Returned
from ..kit.questions import Autograded
from ..lms.download import Expected, read_download
from ..lms.systems import system_named
from ..model.release import Release
from ..model.result import Submission
from ..settings import regraded_with
from .terminal import printable, say


@dataclass(frozen=True, kw_only=True)
class Request:
    folder: Path  # a release, or with no submissions a results folder
    submissions: Sequence[Path]
    who: str
    name: str
    config: Path | None = None
    lms: str | None = None
    unconfined: bool = False


def explain(request: Request) -> None:
    try:
        release, submission = _downloaded(request) if request.submissions else _recorded(request)
        release = replace(release, settings=regraded_with(request.config, release.settings))
        exercises = [exercise.name for exercise in release.exercises]
        if request.name not in exercises:
            raise UserError(unknown("exercise", request.name, exercises))
        # The whole notebook, exactly as in the batch, so that the mark is the same.
        with Autograder(Job(release, request.unconfined)) as autograder:
            evidence = autograder.examine(submission)
    except Refused as refused:
        raise UserError(printable(str(refused))) from None
    say(*_account(submission.student, evidence.trials[request.name].question, evidence))


def _recorded(request: Request) -> tuple[Release, Submission]:
    if not (request.folder / STATE).exists():
        raise UserError("Give a results folder, or else a release and the submissions.")
    with Record.open(request.folder) as record:
        room = Classroom.load(record)
        return room.release, _submission(room, request.who)


def _downloaded(request: Request) -> tuple[Release, Submission]:
    """By way of a scratch record, to get the attempt that `svmlab grade` would count."""
    release = open_release(request.folder)
    limits = regraded_with(request.config, release.settings).limits
    expected = Expected(
        lab=release.name,
        ids=[request.who],
        system=system_named(request.lms) if request.lms else None,
        insist=True,
        skip=[request.folder],
    )
    with TemporaryDirectory() as scratch, Record.open_or_start(Path(scratch)) as record:
        arrivals = Arrivals([], record.storage, limits)
        for path in request.submissions:
            download = read_download(path, expected)
            own = [hand_in for hand_in in download.hand_ins if hand_in.student == request.who]
            arrivals.add(replace(download, hand_ins=own or download.hand_ins))
        rules = Rules(record.out, Options(), release, roster=None, column=None)
        return release, _submission(Classroom(record, rules, arrivals.attempts), request.who)


def _submission(room: Classroom, who: str) -> Submission:
    try:
        attempt = room.counting.get(room.who(who))
    except ValueError as error:
        raise Refused(str(error)) from None
    if attempt is None:
        raise Refused(f"{who} has handed nothing in.")
    if (files := room.record.storage.files(attempt)) is None:
        raise Refused(
            attempt.refusal or f"The files of {who} are not on record. Pass the download."
        )
    return Submission(attempt.student, files)


def _account(student: str, exercise: Autograded, evidence: Evidence) -> Iterator[str]:
    name, result = exercise.name, evidence.result
    answer, trial = result.answers[name], evidence.trials[name]
    earned = f"{answer.mark.score:g} of {exercise.points:g}"
    yield f"{student}, {name}: {earned}, in {evidence.notebook.name}"
    if answer.doubt:
        yield f"A TA must settle this: {answer.doubt.reason}."
    for excerpt in answer.code:
        yield f"\nCell {excerpt.cell}, from line {excerpt.line}:\n{indent(excerpt.text, '  ')}"
    for i, case in enumerate(exercise.cases):
        outcome, failure = trial.outcomes.get(i), trial.verdicts.get(i)
        state = "FAILED" if failure else "passed" if outcome else "not run"
        yield f"\nCase {i + 1} ({'public' if case.public else 'hidden'}, {case.part}): {state}"
        returned = outcome.value if isinstance(outcome, Returned) else None
        shown = case.arguments | {"reference": case.want, "returned": returned}
        yield from (_assigned(key, value) for key, value in shown.items() if value is not None)
        if isinstance(outcome, Returned | Raised) and outcome.printed:
            yield indent(f"printed: {outcome.printed}", "  ")
        if failure:
            yield indent(failure.message, "  ")
    yield f"\nFeedback:\n{indent(answer.mark.feedback or 'Every case passed.', '  ')}"
    if result.notes:
        yield "\nNotes:"
        yield from (indent(note, "  ") for note in result.notes)


def _assigned(name: str, value: Any) -> str:
    with np.printoptions(threshold=5000, linewidth=sys.maxsize, precision=10, suppress=True):
        return indent(f"{name} = {value!r}", "  ")
