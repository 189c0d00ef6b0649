"""Attempts: what was handed in, and which of a student's counts."""

from collections.abc import Sequence
from datetime import UTC, datetime, tzinfo

from msgspec import Struct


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

    @property
    def when(self) -> datetime | None:
        return self.given_time or self.time

    def is_before(self, other: "Attempt", zone: tzinfo | None) -> bool:
        if self.when and other.when:
            return zoned(self.when, zone) < zoned(other.when, zone)
        return bool(self.serials and other.serials) and max(self.serials) < max(other.serials)


def latest(attempts: Sequence[Attempt], zone: tzinfo | None) -> Attempt | None:
    """The last to arrive, of those that are not known to be older than another."""
    live = [attempt for attempt in attempts if not attempt.removed]
    if len(live) == 1:
        return live[0]
    newest = [a for a in live if not any(a.is_before(other, zone) for other in live)]
    return max(newest or live, key=lambda attempt: attempt.id, default=None)


def counting(attempts: Sequence[Attempt], zone: tzinfo | None) -> Attempt | None:
    chosen = [attempt for attempt in attempts if attempt.chosen and not attempt.removed]
    return max(chosen, key=lambda attempt: attempt.chosen) if chosen else latest(attempts, zone)


def zoned(time: datetime, zone: tzinfo | None) -> datetime:
    """In UTC, so that a difference is right across a change of the clocks."""
    return (time if time.tzinfo else time.replace(tzinfo=zone or UTC)).astimezone(UTC)
