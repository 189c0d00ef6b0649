"""The commands that read or correct a record: history, choose, remove, late and recover."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from time import perf_counter

from msgspec.structs import replace

from ..course import recovery
from ..course.arrivals import Arrivals
from ..course.attempts import Attempt, rivals
from ..course.classroom import Classroom
from ..course.history import Change, changes_of
from ..course.lateness import lateness, read_lateness
from ..course.locks import running
from ..course.record import STATE, Record
from ..errors import UserError
from ..intake.archives import Refused
from ..model.grade import TOTAL, ManualMark
from ..reports.folder import update
from .run import Machine, finish
from .terminal import printable, say


def history(out: Path, who: str) -> None:
    with Record.open(out) as record:
        room = Classroom.load(record)
        id_ = _student(room, who)
        member = room.members.get(id_)
        lines = [f"{id_} {member.name if member else ''}".rstrip()]
        if member:
            grade = room.student(id_).grade
            lines.append(f"Now: {grade.summary}")
            if grade.total is not None:
                so_far = "" if grade.is_final else " so far"
                lines[-1] += f", {grade.total:g} of {room.release.possible:g}{so_far}"
        attempts = [
            line for n, a in _numbered(room, id_).items() for line in _attempt(room, id_, n, a)
        ]
        marks = [_mark(mark) for mark in room.marks_of(id_, record.marks())]
        changes = [
            _change(change) for change in changes_of(record, room.ids_of(id_))
        ]
    for title, items in (("Attempts", attempts), ("Marks", marks), ("Changes", changes)):
        if items:
            lines += ["", f"{title}:", *(f"  {item}" for item in items)]
    say(*lines)


def choose(out: Path, who: str, number: int, notebook: str | None, unconfined: bool) -> int:
    def chosen(room: Classroom) -> list[Attempt]:
        attempts = _numbered(room, _student(room, who))
        wanted = _pick(attempts, who, number)
        if notebook:
            arrivals = Arrivals(room.attempts, room.record.storage, room.release.settings.limits)
            try:
                wanted = arrivals.narrow(wanted, notebook)
            except Refused as refused:
                raise UserError(printable(f"Attempt {number} of {who}: {refused}.")) from None
        last = max(attempt.id for attempt in (*room.attempts, wanted))
        wanted = replace(wanted, chosen=last, removed=False)
        return [*(replace(attempt, chosen=0) for attempt in attempts.values()), wanted]

    return _correct(out, chosen, unconfined)


def remove(out: Path, who: str, number: int | None, unconfined: bool) -> int:
    def removed(room: Classroom) -> list[Attempt]:
        attempts = _numbered(room, _student(room, who))
        picked = [_pick(attempts, who, n) for n in ([number] if number else attempts or [1])]
        return [replace(attempt, removed=True, chosen=0) for attempt in picked]

    return _correct(out, removed, unconfined)


def late(out: Path, who: str | None, when: str | None, table: Path | None) -> int:
    def dated(room: Classroom) -> list[Attempt]:
        if table and who is None:
            return read_lateness(room, table)
        if table or who is None or when is None:
            raise UserError("Give a student and a time or a number of days, or else --from.")
        try:
            return [lateness(room, who, when)]
        except ValueError as error:
            raise UserError(str(error)) from None

    return _correct(out, dated, unconfined=False)


def recover(out: Path) -> None:
    if not (out / STATE).is_dir():
        raise UserError(f"{out} is not a results folder: `svmlab grade --out` makes one.")
    with running(out):
        done = recovery.recover(out)
    if done.source is recovery.Source.BACKUP:
        say(f"Restored the record from its backup, with all {done.marks} manual mark(s).")
        with Record.open(out) as record:
            say(*update(record).notices, f"Open {out / 'report.html'}")
        return
    say(
        "Recovered the manual marks, and which answer each was given to. The rest was lost.",
        "Run `svmlab grade` with every download, every option that applied, and --forget.",
    )


def _correct(out: Path, change: Callable[[Classroom], list[Attempt]], unconfined: bool) -> int:
    start = perf_counter()
    Record.open(out).close()  # first, so that no lock is left in a folder that is not ours
    with running(out), Record.open(out) as record:
        room = Classroom.load(record)
        attempts = {attempt.id: attempt for attempt in (*room.attempts, *change(room))}
        room = Classroom(record, room.rules, list(attempts.values()))
        return finish(room, Machine(unconfined=unconfined), start=start)


def _student(room: Classroom, who: str) -> str:
    try:
        return room.who(who)
    except ValueError as error:
        raise UserError(str(error)) from None


def _numbered(room: Classroom, id_: str) -> dict[int, Attempt]:
    """In order of arrival, so that a number never changes."""
    member = room.members.get(id_)
    attempts = member.attempts if member else [a for a in room.attempts if a.student == id_]
    return dict(enumerate(sorted(attempts, key=lambda attempt: attempt.id), 1))


def _pick(attempts: dict[int, Attempt], who: str, number: int) -> Attempt:
    if number not in attempts:
        raise UserError(f"{who} has {len(attempts)} attempt(s). `svmlab history` lists them.")
    return attempts[number]


def _attempt(room: Classroom, id_: str, number: int, attempt: Attempt) -> Iterator[str]:
    facts = [f"from {attempt.source}, added {_time(attempt.added)}"]
    if attempt.when or attempt.stamp:
        facts.append(f"handed in {_time(attempt.when) if attempt.when else attempt.stamp}")
    if attempt.given_days is not None:
        facts.append(f"{attempt.given_days} day(s) late")
    elif attempt.late:
        facts.append("flagged late")
    if attempt == room.counting.get(id_):
        is_open = rivals(room.members[id_].attempts, room.deadlines.local)
        how = ", as chosen" if attempt.chosen else " for now, but may be older" if is_open else ""
        facts.append(f"COUNTS{how}")
    if attempt.removed:
        facts.append("removed")
    yield f"{number}. {'; '.join(facts)}"
    if (files := room.record.storage.zip_of(attempt.submission)).exists():
        yield f"   {files}"


def _mark(mark: ManualMark) -> str:
    what = "no mark" if mark.points is None else f"{mark.points:g} of {mark.out_of:g}"
    said = " ".join(filter(None, [mark.reason, mark.comment]))
    line = f"{_time(mark.given)}  {mark.question}: {what}, by {mark.marker}"
    if mark.disputed:
        line += ", in dispute"
    return f"{line}: {said}" if said else line


def _change(change: Change) -> str:
    totals = change.total_before, change.total_after
    moves = [f"total {' to '.join(map(_points, totals))}" if totals != (None, None) else "no total"]
    if change.question != TOTAL:
        moves.insert(0, f"{change.question} {_points(change.before)} to {_points(change.after)}")
    return f"{_time(change.time)}  {', '.join(moves)}: {change.cause}"


def _points(points: float | None) -> str:
    return "none" if points is None else f"{points:g}"


def _time(time: datetime | None) -> str:
    """In UTC, like the record's own times, unless it came with no zone."""
    if time and time.tzinfo:
        time = time.astimezone(UTC)
    return f"{time:%Y-%m-%d %H:%M %Z}".strip()
