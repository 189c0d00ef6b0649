"""svmlab grade."""

import fcntl
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import perf_counter

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from ..course.classroom import Classroom
from ..course.gradebook import Gradebook
from ..course.ledger import STATE, Ledger
from ..course.roster import read_roster
from ..errors import UserError
from ..files import write
from ..grading.batch import Lanes, grade_all
from ..grading.cluster import cluster_lanes
from ..grading.examiner import Job
from ..grading.lanes import cores, local_lanes
from ..grading.result import FAULT, MISSING
from ..grading.store import Store
from ..intake.download import PLAIN, read_download
from ..reports.folder import write_reports
from ..settings import regraded_with
from ..stored import open_release

MOST_LISTED = 15


@dataclass
class Request:
    release: Path
    submissions: Path
    out: Path
    jobs: int | None = None
    roster: Path | None = None
    column: str | None = None
    extensions: Path | None = None
    config: Path | None = None
    lms: str | None = None
    scheduler: str | None = None
    unconfined: bool = False
    forget: bool = False


def grade(request: Request) -> int:
    """Returns the exit code: 0, or 3 if the grader itself failed on someone."""
    start, out = perf_counter(), request.out
    room = _gather(request)
    with _locked(out):
        fresh = _grade(room, request)
        # Again, since the TA may have gone on marking during a long run.
        room.read_marks(out / "marks.csv")
        room.settle()
        write_reports(room, out)
        faults = [s for s in room.students if s.result.status == FAULT]
        if faults:
            write(
                out / "faults.log",
                "\n".join(f"{s.id}: {s.status}\n{s.result.details}" for s in faults),
            )
        else:
            (out / "faults.log").unlink(missing_ok=True)
    _summarise(room, out, fresh, perf_counter() - start)
    if faults:
        click.echo(
            f"The grader failed on {len(faults)}: see faults.log, and run this again.", err=True
        )
    return 3 if faults else 0


def _gather(request: Request) -> Classroom:
    """Read and check every input, before anything is graded or written."""
    out = request.out
    release = open_release(request.release)
    ledger = Ledger.open(out, release.lab)
    _remember(request, ledger)
    release.settings = regraded_with(request.config, release.settings)
    if request.submissions.resolve().is_relative_to(out.resolve()) and (
        request.submissions.resolve().relative_to(out.resolve()).parts[:1]
        in ((), ("results",), ("feedback",))
    ):
        raise UserError("--out would write among the submissions. Choose a folder of its own.")
    roster = read_roster(request.roster) if request.roster else None
    known = [id_ for person in roster.people for id_ in person.ids] if roster else []
    ours = [out, request.release]
    download = read_download(request.submissions, release.lab, request.lms, known, ours)
    room = Classroom.gather(release, download, ledger, roster)
    if roster:
        room.gradebook = Gradebook.plan(roster, request.column, release.lab, release.possible)
    elif download.system not in (PLAIN, "Gradescope"):
        room.notices.append(f"For a file to import, pass {download.system}'s export as --roster.")
    if request.extensions:
        room.deadlines.read_extensions(request.extensions, room.who)
    room.read_marks(out / "marks.csv")
    kind = (
        "plain list of submissions" if download.system == PLAIN else f"{download.system} download"
    )
    click.echo(f"Recognised a {kind}: {len(download.submissions)} student(s).")
    return room


def _remember(request: Request, ledger: Ledger) -> None:
    """Leaving an option off a re-run must not quietly lift a penalty or an extension."""
    earlier, ledger.options = {} if request.forget else ledger.options, {}
    for name in ("roster", "column", "extensions", "config"):
        value = getattr(request, name)
        if value is None and name in earlier:
            value = earlier[name] if name == "column" else request.out.resolve() / earlier[name]
            if isinstance(value, Path) and not (value := value.resolve()).is_file():
                raise UserError(f"The last run used --{name} {value}. Pass it again, or --forget.")
            click.echo(f"Using --{name} {value}, as the last run did.")
            setattr(request, name, value)
        if isinstance(value, Path):  # relative, so that the course's folder can move
            value = os.path.relpath(value.resolve(), request.out.resolve())
        ledger.options |= {name: value} if value else {}


def _grade(room: Classroom, request: Request) -> int:
    given = request.submissions
    sample = given if given.is_file() else next((p for p in given.rglob("*") if p.is_file()), given)
    private = [request.release, request.release / "autograder.zip", sample]
    job = Job(room.release, request.unconfined, private)
    students = [student for student in room.students if student.submission]
    lanes: Lanes = partial(local_lanes, job, min(request.jobs or cores(), len(students)))
    if request.scheduler:
        lanes = partial(cluster_lanes, job, request.scheduler)
    store = Store(request.out / STATE / "results", room.release)
    console, fresh = Console(stderr=True), 0
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("Grading", total=len(students))
    try:
        for graded_now in grade_all(students, store, room.release.settings.limits, lanes):
            if console.is_terminal:
                bar.start()  # only now, as its thread must not exist when the lanes fork
            bar.advance(task)
            fresh += graded_now
    finally:
        if console.is_terminal:
            bar.stop()
    return fresh


@contextmanager
def _locked(out: Path) -> Iterator[None]:
    (out / STATE).mkdir(parents=True, exist_ok=True)
    with open(out / STATE / "lock", "w") as lock:
        try:
            fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise UserError(f"Another svmlab is writing to {out}. Wait for it.") from None
        for folder in (".", "results", "feedback", STATE, f"{STATE}/results"):
            for leftover in (out / folder).glob(".*.partial"):  # from a run that was killed
                leftover.unlink()
        yield


def _summarise(room: Classroom, out: Path, fresh: int, seconds: float) -> None:
    students = room.students
    counts = Counter(student.status.partition(":")[0] for student in students)
    totals = [s.total for s in students if s.total is not None]
    lines = [f"{', '.join(f'{n} {status}' for status, n in counts.most_common())}."]
    lines[0] += f" Ran {fresh} notebook(s) in {seconds:.1f} s."
    if totals:
        lines.append(f"Mean {sum(totals) / len(totals):.1f} of {room.release.possible:g}.")
    attention = [f"  {s.id}: {line}" for s in students for line in s.attention]
    missing = [f"  {s.id} {s.name}".rstrip() for s in students if s.status == MISSING]
    strays = [f"  {name}" for name in room.download.strays]
    for title, items in (
        ("Needs your attention:", attention),
        ("Nothing handed in:", missing),
        ("Files that match nobody:", strays),
    ):
        more = [f"  and {len(items) - MOST_LISTED} more, in the report"] * (
            len(items) > MOST_LISTED
        )
        lines += [title, *items[:MOST_LISTED], *more] if items else []
    if awaiting := sum(len(student.awaiting) for student in students):
        lines.append(
            f"{awaiting} answer(s) await marking: read written.html, and fill in marks.csv."
        )
    lines += [*room.notices, f"Open {out / 'report.html'}"]
    click.echo("\n".join(map(printable, lines)))


def printable(text: str) -> str:
    """Students choose file names and messages, which must not steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else "�" for c in text)
