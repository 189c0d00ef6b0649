"""svmlab grade: add downloads and options to the record."""

import dataclasses
import gc
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from msgspec.structs import replace

from ..course.arrivals import Arrivals
from ..course.classroom import Classroom
from ..course.locks import running
from ..course.members import members_of
from ..course.ordering import as_latest, by_arrival
from ..course.own_files import FOLDERS
from ..course.record import STATE, Options, Record, stated_format
from ..course.rules import INPUTS, Rules, configured, place, read_input
from ..errors import UserError
from ..formats.releases import open_release
from ..grading.batch import basis
from ..lms.download import Download, Expected, read_download
from ..lms.systems import PLAIN, system_named
from ..model.release import Release
from .run import Machine, finish
from .terminal import say


@dataclass(frozen=True)
class Request:
    release: Path
    submissions: Sequence[Path]
    out: Path
    jobs: int | None = None
    roster: Path | None = None
    column: str | None = None
    extensions: Path | None = None
    groups: Path | None = None
    config: Path | None = None
    marks: Sequence[Path] = ()
    lms: str | None = None
    scheduler: str | None = None
    unconfined: bool = False
    forget: bool = False
    latest: bool = False


def grade(request: Request) -> int:
    """Returns the exit code: 0, or 3 if the grader itself failed on someone."""
    start, out = perf_counter(), request.out
    gc.set_threshold(100_000)  # a class is many small objects, and next to no cycles
    if request.latest and not request.submissions:
        raise UserError("--latest needs a download: name the one whose attempts are the latest.")
    release = open_release(request.release)
    _require_apart(request)
    with _opened(out) as record:
        is_format_1 = stated_format(out) == 1
        room, downloads, delivered = _gather(request, release, record)
        machine = Machine(
            jobs=request.jobs,
            scheduler=request.scheduler,
            unconfined=request.unconfined,
            private=[request.release, request.release / "autograder.zip", *_samples(request)],
        )
        return finish(
            room,
            machine,
            start=start,
            sheets=request.marks,
            strays=[stray for download in downloads for stray in download.strays],
            delivered=set(delivered),
            with_refs=is_format_1,
        )


def _gather(
    request: Request, release: Release, record: Record
) -> tuple[Classroom, list[Download], list[int]]:
    """Read every input. The record is unchanged, but that one of format 1 is migrated."""
    out, options = request.out, record.options()
    ledger = None
    if stated_format(out) == 1 and not options.lab:
        from ..course import migration  # late, since it is needed once at most

        ledger = migration.read_ledger(out)
        replaced = [name for name in INPUTS if request.forget or getattr(request, name)]
        options = migration.remembered(out, ledger, replaced)
    if options.lab not in ("", release.name):
        raise UserError(f"{out} holds the results of {options.lab}. Choose another --out.")
    stored = record.storage.put_release(request.release)
    record.storage.note_first_release(options.release or stored)
    options = replace(_options(request, options), release=stored)

    systems = {attempt.system for attempt in record.attempts()}
    options = replace(options, basis=basis(configured(out, options, release)))
    rules = Rules.of(out, options, release, systems)
    downloads = _downloads(request, rules, {*record.files(), *(ledger.students if ledger else ())})
    if rules.roster and rules.roster.system is PLAIN:  # unless a download now shows otherwise
        rules = Rules.of(out, options, release, systems | {d.system.name for d in downloads})
    if ledger:
        migration.migrate(record, rules, ledger)
        # Format 1 needed the whole current download every time, so that is what this is.
        request = dataclasses.replace(request, latest=True)

    arrivals = Arrivals(record.attempts(), record.storage, rules.release.settings.limits)
    for download in downloads:
        arrivals.add(download)
    if not arrivals.attempts:
        raise UserError(f"{out} has no submissions yet. Name a download after the release.")
    if rules.roster and any(person.submitted for person in rules.roster.people):
        arrivals.date_by_worksheet(members_of(arrivals.attempts, rules.roster))
    room = _in_order(Classroom(record, rules, arrivals.attempts), arrivals, latest=request.latest)
    return room, downloads, arrivals.delivered


def _in_order(room: Classroom, arrivals: Arrivals, *, latest: bool) -> Classroom:
    """Only now is it known whose each attempt is, and so which ones compete."""
    last_seen = max((attempt.id for attempt in room.record.attempts()), default=0)
    ordered = []
    for member in room.members.values():
        if latest:
            ordered += as_latest(member.attempts, arrivals.delivered, room.deadlines.local)
        else:
            ordered += by_arrival(member.attempts, last_seen, room.deadlines.local)
    for attempt in ordered:
        arrivals.keep(attempt)
    return Classroom(room.record, room.rules, arrivals.attempts) if ordered else room


def _options(request: Request, earlier: Options) -> Options:
    """Leaving an option off a later run must not quietly lift a penalty or an extension."""
    out = request.out
    if request.forget:
        earlier = Options(lab=earlier.lab, questions=earlier.questions)
    elif earlier.lost:
        raise UserError(
            f"The options of {out} could not be recovered. Pass again each that applied, of "
            "--roster, --column, --extensions, --groups, --config and --lms, and add --forget."
        )
    options = replace(
        earlier, column=request.column or earlier.column, lms=request.lms or earlier.lms
    )
    for name in INPUTS:
        path, before = getattr(request, name), getattr(earlier, name)
        if path is None and before is not None:
            path = place(out, before)
            copy = "" if path.is_file() else "the record's copy of "
            say(f"Using {copy}--{name} {path}, as the last run did.")
        if path is not None and (getattr(request, name) or path.is_file()):
            options = replace(options, **{name: read_input(out, path, before)})
    return options


def _downloads(request: Request, rules: Rules, recorded: set[str]) -> list[Download]:
    people = rules.roster.people if rules.roster else []
    ids, downloads = recorded | {id_ for person in people for id_ in person.ids}, []
    inputs = [place(request.out, given) for n in INPUTS if (given := getattr(rules.options, n))]
    for path in request.submissions:
        expected = Expected(
            lab=rules.release.name,
            ids=ids,
            system=system_named(rules.options.lms) if rules.options.lms else None,
            insist=bool(request.lms),
            skip=[request.out, request.release, *inputs],
        )
        download = read_download(path, expected)
        students = {hand_in.student for hand_in in download.hand_ins}
        name = download.system.name
        kind = "plain list of submissions" if download.system is PLAIN else f"{name} download"
        few = f" ({', '.join(sorted(students))})" if len(students) <= 3 else ""
        say(f"Recognised a {kind}: {len(students)} student(s){few}.")
        ids = ids | students
        downloads.append(download)
    return downloads


def _require_apart(request: Request) -> None:
    out = request.out.resolve()
    for path in (path.resolve() for path in request.submissions):
        if path == out or any(path.is_relative_to(out / folder) for folder in FOLDERS):
            raise UserError("--out would write among the submissions. Choose a folder of its own.")


def _samples(request: Request) -> Iterator[Path]:
    """A file of each download, to prove that a notebook cannot read its classmates'."""
    for given in request.submissions:
        inside = (path for path in given.rglob("*") if path.is_file())
        yield given if given.is_file() else next(inside, given)


@contextmanager
def _opened(out: Path) -> Iterator[Record]:
    """A first run that is refused before it has graded anything leaves nothing behind."""
    made = [folder for folder in (out / STATE, out) if not folder.exists()]
    with running(out), Record.open_or_start(out) as record:
        try:
            yield record
        except UserError:
            if made and not record.options().lab and not (out / STATE / "cache").exists():
                shutil.rmtree(made[-1])
            raise
