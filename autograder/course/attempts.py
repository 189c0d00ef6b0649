"""Attempts: what was handed in, and which of a student's counts."""

from collections.abc import Sequence
from datetime import UTC, datetime, tzinfo
from enum import StrEnum

from msgspec import Struct


class Clock(StrEnum):
    """What says when files were saved. Only times from one kind of source can be compared."""

    DOWNLOAD = "download"  # the entries of the zip that they came in
    OWN_ZIP = "own zip"  # those of the student's own
    DISK = "disk"  # which any copying may reset


class Origin(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What there is to order an attempt by, other than the LMS's word."""

    batch: int = 0  # shared by those that came together; 0 if an earlier svmlab kept no origin
    places: tuple[str, ...] = ()  # a digest of each zip's or folder's path where it has been seen
    saved: datetime | None = None
    clock: Clock = Clock.DISK
    downloaded: datetime | None = None  # when the zip that it came in was saved
    follows: tuple[int, ...] = ()  # the attempts that it is known to be later than

    def is_saved_before(self, other: "Origin") -> bool:
        if self.saved is None or other.saved is None or self.clock is not other.clock:
            return False
        return self.saved < other.saved


class Attempt(Struct, frozen=True, kw_only=True):
    """The files that one student handed in at one time, and what is known of them."""

    id: int  # in order of arrival
    student: str  # as the download has it
    name: str = ""
    aliases: tuple[str, ...] = ()
    system: str
    source: str  # the download's name
    added: datetime
    submission: str  # the digest of its files
    refusal: str = ""  # why they could not be read
    stamp: str = ""  # the download's words for when it came
    time: datetime | None = None  # without a zone, it is in the course's
    serials: tuple[int, ...] = ()  # the LMS's numbers for its files, which rise with time
    late: bool | None = None  # the download's own flag, where it has one
    team: str = ""  # shared by the members of a group
    feedback_as: str = ""  # its feedback's name in the zip that goes back
    given_time: datetime | None = None  # these two are a TA's word
    given_days: int | None = None
    chosen: int = 0  # if a TA chose it: the last id on record at that time
    removed: bool = False
    graded_by: str = ""  # if format 1 kept its result and no files: that release's digest
    origin: Origin = Origin()

    @property
    def when(self) -> datetime | None:
        return self.given_time or self.time

    @property
    def is_dated(self) -> bool:
        return bool(self.when or self.serials)

    def is_before(self, other: "Attempt", zone: tzinfo | None) -> bool:
        """By the best evidence that there is for both. With none, neither is before the other."""
        if self.when and other.when:
            return zoned(self.when, zone) < zoned(other.when, zone)
        if self.serials and other.serials:
            return max(self.serials) < max(other.serials)
        if self.id in other.origin.follows or other.id in self.origin.follows:
            return self.id in other.origin.follows
        if self._was_here_before(other, zone) or other._was_here_before(self, zone):
            return self.id < other.id
        is_trusted = self.system == other.system and self.origin.clock is not Clock.DISK
        return is_trusted and self.origin.is_saved_before(other.origin)

    def is_tied_with(self, other: "Attempt") -> bool:
        """For two that neither is before: they are one hand-in, which a TA may have mended."""
        are_dated_alike = (self.when and other.when) or (self.serials and other.serials)
        return bool(are_dated_alike) or self.submission == other.submission

    def _was_here_before(self, other: "Attempt", zone: tzinfo | None) -> bool:
        """Whether it was on record before the other was handed in."""
        if other.when is None or not (zone or other.when.tzinfo):
            return False
        return self.id < other.id and self.added < zoned(other.when, zone)


def newest(attempts: Sequence[Attempt], zone: tzinfo | None) -> list[Attempt]:
    """Those that are not known to be older than another."""
    live = [attempt for attempt in attempts if not attempt.removed]
    if len(live) < 2:
        return live
    return [a for a in live if not any(a.is_before(other, zone) for other in live)] or live


def latest(attempts: Sequence[Attempt], zone: tzinfo | None) -> Attempt | None:
    """The last to arrive of the newest. It is only provisional while it has `rivals`."""
    return max(newest(attempts, zone), key=lambda attempt: attempt.id, default=None)


def rivals(attempts: Sequence[Attempt], zone: tzinfo | None) -> list[Attempt]:
    """Those that may be later than the `latest`, for all that anyone can tell."""
    candidates = newest(attempts, zone)
    if len(candidates) < 2:
        return []
    last = max(candidates, key=lambda attempt: attempt.id)
    # An earlier svmlab went by arrival, and the grades that it gave stand.
    settled = latest([attempt for attempt in attempts if not attempt.origin.batch], zone)
    return [a for a in candidates if (a.origin.batch or a is settled) and not a.is_tied_with(last)]


def counting(attempts: Sequence[Attempt], zone: tzinfo | None) -> Attempt | None:
    chosen = [attempt for attempt in attempts if attempt.chosen and not attempt.removed]
    return max(chosen, key=lambda attempt: attempt.chosen) if chosen else latest(attempts, zone)


def zoned(time: datetime, zone: tzinfo | None) -> datetime:
    """In UTC, so that a difference is right across a change of the clocks."""
    return (time if time.tzinfo else time.replace(tzinfo=zone or UTC)).astimezone(UTC)
