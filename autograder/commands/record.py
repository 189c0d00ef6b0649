"""The commands that correct a record: choose, remove, late and recover."""

from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from msgspec.structs import replace

from ..course import recovery
from ..course.arrivals import Arrivals
from ..course.attempts import Attempt
from ..course.classroom import Classroom
from ..course.lateness import lateness, read_lateness
from ..course.locks import running
from ..course.record import STATE, Record
from ..errors import UserError
from ..intake.archives import Refused
from ..reports.folder import update
from .run import Machine, finish
from .terminal import printable, say


def choose(out: Path, who: str, number: int, notebook: str | None, unconfined: bool) -> int:
    def chosen(room: Classroom) -> list[Attempt]:
        attempts = room.numbered_attempts(room.who(who))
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
        attempts = room.numbered_attempts(room.who(who))
        if not attempts:
            raise UserError(f"{who} has handed nothing in.")
        picked = [_pick(attempts, who, number)] if number else attempts.values()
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


def _pick(attempts: dict[int, Attempt], who: str, number: int) -> Attempt:
    if number not in attempts:
        raise UserError(f"{who} has {len(attempts)} attempt(s). `svmlab history` lists them.")
    return attempts[number]
