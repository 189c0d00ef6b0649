"""How every command that changes the record ends: grade what is new, commit, write the views."""

import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import TypeVar

from ..course.attempts import Attempt, rivals
from ..course.classroom import Classroom
from ..course.locks import publishing
from ..course.record import RECORD
from ..course.settling import check_folder, check_sheets, settle
from ..model.result import Fault, Status, Submission
from ..reports.drafts import Drafts
from ..reports.folder import write_views
from .platform import require_fork
from .terminal import counts, listed, outcome, say

T = TypeVar("T")
LONG_RUN = 20  # notebooks; before more than these, a slip in a sheet is worth finding first
LOST = Fault("its files on record are lost or damaged: pass its download again")


@dataclass(frozen=True, kw_only=True)
class Machine:
    """Where and how notebooks are run."""

    jobs: int | None = None
    scheduler: str | None = None
    unconfined: bool = False
    private: Sequence[Path] = ()  # files that a notebook must be unable to read


def finish(
    room: Classroom,
    machine: Machine,
    *,
    start: float,
    sheets: Sequence[Path] = (),
    strays: Sequence[str] = (),
    delivered: Collection[int] = (),
    with_refs: bool = False,
) -> int:
    """Returns the exit code. The record changes in one transaction, which a kill cannot split."""
    record, earlier = room.record, room.record.options()
    on_record = set(record.attempts())
    needed = room.ungraded()
    check_folder(room)
    if len(needed) > LONG_RUN:
        check_sheets(room, sheets)
    drafts = Drafts(room)
    if needed:
        _grade(room, needed, machine, drafts)
    with publishing(record.out):
        with record.transaction():
            record.save_attempts(a for a in room.attempts if a not in on_record)
            record.save_options(room.options)
            settled = settle(room, sheets)
        summary = write_views(settled, drafts, strays, with_refs)
        # A marking page may still be reading the earlier results.
        if earlier.basis != room.options.basis:
            record.storage.keep_only([room.options.basis, earlier.basis])

    students = summary.students
    say(
        f"{counts(students)}. Ran {len(needed)} notebook(s) in {perf_counter() - start:.1f} s.",
        *outcome(students, room.release.possible, strays),
        *listed("Another attempt than this download's counts for:", _passed_over(room, delivered)),
        *listed(
            "Taken as the latest, though nothing says when it came:", _undated(room, on_record)
        ),
        *summary.notices,
        f"Open {record.out / 'report.html'}",
    )
    if faults := [student for student in students if student.grade.status is Status.FAULT]:
        say(f"The grader failed on {len(faults)}: see faults.log, and run this again.", err=True)
    return 3 if faults else 0


def _grade(room: Classroom, needed: list[Attempt], machine: Machine, drafts: Drafts) -> None:
    """Each result is stored as it comes, so an interrupted run loses none."""
    storage, basis = room.record.storage, room.options.basis
    require_fork()
    from ..grading.autograder import Job  # late, since only this part needs Linux
    from ..grading.batch import grade_all

    lost = set()
    owners = {attempt.id: id_ for id_, attempt in room.counting.items() if attempt}

    def load(attempt: Attempt) -> Submission:
        if (files := storage.files(attempt)) is None:
            lost.add(attempt.id)
        return Submission(attempt.student, files or {})

    ours = storage.release(room.options.release), storage.folder / RECORD
    job = Job(room.release, machine.unconfined, (*machine.private, *ours))

    def meanwhile() -> None:
        """For a late file, most of the work on the rest of the class need not wait."""
        due = {attempt.id for attempt in needed}
        if others := [id_ for attempt_id, id_ in owners.items() if attempt_id not in due]:
            room.work_ahead(others)
            drafts.prepare(others[0])

    results = grade_all(
        job, needed, load, jobs=machine.jobs, scheduler=machine.scheduler, meanwhile=meanwhile
    )
    with closing(results):  # so that Ctrl+C ends the judges at once
        for attempt, result in _with_progress(results, len(needed)):
            storage.put_result(attempt, basis, LOST if attempt.id in lost else result)
            drafts.prepare(owners[attempt.id])  # now, while every core has work


def _with_progress(items: Iterable[T], total: int) -> Iterator[T]:
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True)
    task = bar.add_task("Grading", total=total)
    try:
        for item in items:
            bar.start()  # only now, as its thread must not exist when the pool forks
            bar.advance(task)
            yield item
    finally:
        bar.stop()


def _undated(room: Classroom, on_record: Collection[Attempt]) -> list[str]:
    """The new attempts that displaced another on weaker evidence than the LMS's own."""
    lines, last = [], max((attempt.id for attempt in on_record), default=0)
    for id_, member in room.members.items():
        attempt = room.counting[id_]
        if attempt is None or attempt.id <= last:
            continue
        if attempt.is_dated and not attempt.origin.follows:
            continue
        others = (a for a in member.attempts if a.submission != attempt.submission)
        if not all(a.removed for a in others) and not rivals(member.attempts, room.deadlines.local):
            lines.append(f"{id_}: the one from {attempt.source}")
    return lines


def _passed_over(room: Classroom, delivered: Collection[int]) -> list[str]:
    lines = []
    for id_, member in room.members.items():
        attempt = room.counting[id_]
        is_delivered = any(a.id in delivered for a in member.attempts)
        if not (attempt and is_delivered) or attempt.id in delivered:
            continue
        if attempt.chosen or not rivals(member.attempts, room.deadlines.local):
            lines.append(f"{id_}: the one from {attempt.source}; see `svmlab history`")
    return lines
