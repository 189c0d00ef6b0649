"""Add downloads to the attempts on record. Nothing that is there is ever replaced."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from datetime import datetime

from msgspec.structs import replace

from ..intake.archives import Refused, base, in_zip, read_all, suffix, unpacked
from ..lms.brightspace import Brightspace
from ..lms.directory import same_name
from ..lms.download import Download
from ..lms.moodle import Moodle
from ..lms.system import HandIn
from ..model.result import digest
from ..settings import Limits
from .attempts import Attempt, Clock, Origin, latest
from .members import Member
from .ordering import by_classmates
from .record import now
from .rules import path_from
from .storage import Storage


class Arrivals:
    def __init__(self, attempts: Sequence[Attempt], storage: Storage, limits: Limits) -> None:
        self._storage, self._limits = storage, limits
        self._by_student: dict[str, dict[int, Attempt]] = defaultdict(dict)
        self._last_id = max((attempt.id for attempt in attempts), default=0)
        self.delivered: list[int] = []  # the attempts that this run's downloads hold, in order
        for attempt in attempts:
            self.keep(attempt)

    @property
    def attempts(self) -> list[Attempt]:
        every = (attempt for own in self._by_student.values() for attempt in own.values())
        return sorted(every, key=lambda attempt: attempt.id)

    def keep(self, attempt: Attempt) -> None:
        self._by_student[attempt.student][attempt.id] = attempt

    def add(self, download: Download) -> None:
        students = {hand_in.student for hand_in in download.hand_ins}
        earlier = defaultdict(list, {s: list(self._by_student[s].values()) for s in students})
        origin = self._origin(download)
        source = download.path.resolve().name.encode(errors="replace").decode()
        delivered = []
        for hand_in in download.hand_ins:
            new = self._attempt(hand_in, download, source, origin)
            own = list(self._by_student[new.student].values())
            if download.path.is_dir() and not _twin(new, own):
                # The TA unzipped it and took a file out, which makes it no older.
                whole = [a.serials for a in own if new.serials and {*new.serials} < {*a.serials}]
                new = replace(new, serials=max(whole, key=max, default=new.serials))
            if twin := _twin(new, own):
                new = _merged(twin, new)
            self._last_id = max(self._last_id, new.id)
            self.keep(new)
            delivered.append(new)
        self.delivered += [attempt.id for attempt in delivered]
        for attempt in by_classmates(delivered, earlier):
            self.keep(attempt)

    def date_by_worksheet(self, members: Sequence[Member]) -> None:
        """Moodle's worksheet has one time for a student, and it can be only one attempt's."""
        for member in members:
            time = member.person.submitted if member.person else None
            own = [self._by_student[a.student][a.id] for a in member.attempts]
            own = [attempt for attempt in own if attempt.system == Moodle.name]
            if time and all(a.when != time for a in own) and (last := latest(own, None)):
                self.keep(replace(last, time=last.time or time))

    def narrow(self, attempt: Attempt, notebook: str) -> Attempt:
        """A copy of the attempt, with this notebook of its several. Raises Refused."""
        if (handed_in := self._storage.files(attempt)) is None:
            raise Refused(attempt.refusal or "its files are not on record")
        files = unpacked(handed_in, self._limits)
        notebooks = [name for name in files if suffix(name) == ".ipynb"]
        wanted = [name for name in notebooks if name == notebook]
        wanted = wanted or [name for name in notebooks if base(name) == notebook]
        if len(wanted) != 1:
            raise Refused(f"name one of its notebooks: {', '.join(notebooks)}")
        kept = {n: data for n, data in files.items() if n in wanted or n not in notebooks}
        self._last_id += 1
        source = f"{attempt.source} ({base(notebook)} alone)"
        submission = self._storage.put_files(kept)
        origin = Origin(batch=self._last_id, follows=(attempt.id, *attempt.origin.follows))
        return replace(
            attempt,
            id=self._last_id,
            source=source,
            added=now(),
            submission=submission,
            origin=origin,
        )

    def _origin(self, download: Download) -> Origin:
        path = download.path
        place = path if download.is_zip or path.is_dir() else path.parent
        return Origin(
            batch=self._last_id + 1,
            places=(digest(path_from(self._storage.folder, place)),),
            downloaded=datetime.fromtimestamp(path.stat().st_mtime) if download.is_zip else None,
        )

    def _attempt(self, hand_in: HandIn, download: Download, source: str, origin: Origin) -> Attempt:
        try:
            files, refusal = read_all(list(hand_in.entries), self._limits), ""
            submission = self._storage.put_files(files)
        except Refused as refused:
            files, refusal = {}, str(refused)
            submission = digest(repr([(entry.name, entry.size) for entry in hand_in.entries]))
        facts = {f.name: getattr(hand_in, f.name) for f in fields(hand_in) if f.name != "entries"}
        if isinstance(download.system, Brightspace):
            facts["student"] = self._apart(hand_in)
        return Attempt(
            id=self._last_id + 1,
            system=download.system.name,
            source=source,
            added=now(),
            submission=submission,
            refusal=refusal,
            origin=origin if hand_in.time else _timed(origin, hand_in, download, files),
            **facts,
        )

    def _apart(self, hand_in: HandIn) -> str:
        """Brightspace's number may be shared, so another name is another person."""
        names = [attempt.name for attempt in self._by_student[hand_in.student].values()]
        if not names or any(same_name(name, hand_in.name) for name in names):
            return hand_in.student
        return f"{hand_in.student} {hand_in.name}"


def _timed(origin: Origin, hand_in: HandIn, download: Download, files: dict[str, bytes]) -> Origin:
    """With the time at which its files were saved, by the best clock that there is."""
    entries = hand_in.entries
    clock = Clock.DOWNLOAD if download.is_zip else Clock.DISK
    if not (download.is_zip and any(entry.saved for entry in entries)):
        with suppress(Refused):
            zips = [data for name, data in files.items() if suffix(name) == ".zip"]
            if inner := [entry for data in zips for entry in in_zip(data) if entry.saved]:
                entries, clock = tuple(inner), Clock.OWN_ZIP
    saved = max((entry.saved for entry in entries if entry.saved), default=None)
    return replace(origin, saved=saved, clock=clock)


def _twin(new: Attempt, own: list[Attempt]) -> Attempt | None:
    for attempt in own:
        same_place = (attempt.stamp, attempt.serials) == (new.stamp, new.serials)
        if attempt.submission == new.submission and (same_place or attempt.graded_by):
            return attempt
    return None


def _merged(twin: Attempt, new: Attempt) -> Attempt:
    if twin.graded_by:  # format 1's, whose files are now here
        return replace(
            new,
            id=twin.id,
            time=new.time or twin.time,
            given_time=twin.given_time,
            chosen=twin.chosen,
            removed=twin.removed,
            origin=Origin(places=new.origin.places),
        )
    origin = replace(twin.origin, places=tuple(sorted({*twin.origin.places, *new.origin.places})))
    # An extension lifts the late flag, and an older download must not put it back.
    return replace(twin, late=twin.late and new.late, refusal=new.refusal, origin=origin)
