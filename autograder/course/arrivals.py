"""Add downloads to the attempts on record. Nothing that is there is ever replaced."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields

from msgspec.structs import replace

from ..intake.archives import Refused, base, read_all, suffix, unpacked
from ..lms.brightspace import Brightspace
from ..lms.directory import same_name
from ..lms.download import Download
from ..lms.moodle import Moodle
from ..lms.system import HandIn
from ..model.result import digest
from ..settings import Limits
from .attempts import Attempt
from .members import Member
from .record import now
from .storage import Storage


class Arrivals:
    def __init__(self, attempts: Sequence[Attempt], storage: Storage, limits: Limits) -> None:
        self._storage, self._limits = storage, limits
        self._by_student: dict[str, dict[int, Attempt]] = defaultdict(dict)
        self._last_id = max((attempt.id for attempt in attempts), default=0)
        self.delivered: set[int] = set()  # the attempts that this run's downloads hold
        for attempt in attempts:
            self.keep(attempt)

    @property
    def attempts(self) -> list[Attempt]:
        every = (attempt for own in self._by_student.values() for attempt in own.values())
        return sorted(every, key=lambda attempt: attempt.id)

    def keep(self, attempt: Attempt) -> None:
        self._by_student[attempt.student][attempt.id] = attempt

    def add(self, download: Download) -> None:
        for hand_in in download.hand_ins:
            new = self._attempt(hand_in, download)
            own = list(self._by_student[new.student].values())
            if download.path.is_dir() and not _twin(new, own):
                # The TA unzipped it and took a file out, which makes it no older.
                whole = [a.serials for a in own if new.serials and {*new.serials} < {*a.serials}]
                new = replace(new, serials=max(whole, key=max, default=new.serials))
            if twin := _twin(new, own):
                new = _merged(twin, new)
            self._last_id = max(self._last_id, new.id)
            self.keep(new)
            self.delivered.add(new.id)

    def date_by_worksheet(self, members: Sequence[Member]) -> None:
        """Moodle's worksheet has one time for a student, and it can be only one attempt's."""
        for member in members:
            time = member.person.submitted if member.person else None
            own = [self._by_student[a.student][a.id] for a in member.attempts]
            own = [attempt for attempt in own if attempt.system == Moodle.name]
            if time and own and all(attempt.when != time for attempt in own):
                last = max(own, key=lambda attempt: attempt.id)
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
        return replace(attempt, id=self._last_id, source=source, added=now(), submission=submission)

    def _attempt(self, hand_in: HandIn, download: Download) -> Attempt:
        try:
            refusal = ""
            submission = self._storage.put_files(read_all(list(hand_in.entries), self._limits))
        except Refused as refused:
            refusal = str(refused)
            submission = digest(repr([(entry.name, entry.size) for entry in hand_in.entries]))
        facts = {f.name: getattr(hand_in, f.name) for f in fields(hand_in) if f.name != "entries"}
        if isinstance(download.system, Brightspace):
            facts["student"] = self._apart(hand_in)
        return Attempt(
            id=self._last_id + 1,
            system=download.system.name,
            source=download.path.resolve().name.encode(errors="replace").decode(),
            added=now(),
            submission=submission,
            refusal=refusal,
            **facts,
        )

    def _apart(self, hand_in: HandIn) -> str:
        """Brightspace's number may be shared, so another name is another person."""
        names = [attempt.name for attempt in self._by_student[hand_in.student].values()]
        if not names or any(same_name(name, hand_in.name) for name in names):
            return hand_in.student
        return f"{hand_in.student} {hand_in.name}"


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
        )
    # An extension lifts the late flag, and an older download must not put it back.
    return replace(twin, late=twin.late and new.late, refusal=new.refusal)
