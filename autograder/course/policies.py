"""The policy for one attempt: how late it is, and what about it only a TA can settle."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo

from ..lms.moodle import Moodle
from ..lms.system import Person
from ..model.grade import Policy
from ..model.release import Release
from .attempts import Attempt, latest, rivals
from .deadlines import Deadlines
from .members import Member

CHOOSE = "`svmlab choose`"
GIVE_TIME = "give its time or days with `svmlab late`"


@dataclass(frozen=True)
class Policies:
    release: Release
    deadlines: Deadlines
    has_times: bool  # whether the downloads tell who was late, so that silence is a doubt

    def policy(self, member: Member, attempt: Attempt | None) -> Policy:
        points, late = self.release.points, self.deadlines.policy
        if attempt is None:
            return Policy(points=points, late=late)
        unread = (member.person and member.person.unread_time) or attempt.stamp
        days = self._days_late(member.id, attempt, has_times=self.has_times or bool(unread))
        holds = [self._lateness_doubt(attempt, days, unread), self._release_doubt(attempt)]
        if not attempt.chosen:
            holds.append(_order_doubt(member.attempts, self.deadlines.local))
            holds.append(_worksheet_doubt(member.person, attempt))
        elif (last := latest(member.attempts, self.deadlines.local)) and last.id > attempt.chosen:
            holds.append(f"a later attempt came after one was chosen: {CHOOSE} again")
        return Policy(
            points=points,
            submission=attempt.submission,
            late=late,
            days_late=days,
            holds=tuple(filter(None, holds)),
        )

    def _days_late(self, student: str, attempt: Attempt, *, has_times: bool) -> int | None:
        if attempt.given_days is not None:
            return attempt.given_days
        if attempt.when and (days := self.deadlines.days_late(student, attempt.when)) is not None:
            return days
        is_unknown = attempt.late is None and has_times and self.deadlines.charges
        return None if attempt.late or is_unknown else 0

    def _lateness_doubt(self, attempt: Attempt, days: int | None, unread: str) -> str:
        if days is not None or not self.deadlines.charges:
            return ""
        if attempt.late:
            return f"it has {attempt.system}'s late flag and no time: {GIVE_TIME}"
        if unread:
            return f"the LMS's time, {unread!r}, does not name one day: {GIVE_TIME}"
        return f"nothing says when it came: {GIVE_TIME}"

    def _release_doubt(self, attempt: Attempt) -> str:
        if attempt.graded_by in ("", self.release.digest):
            return ""
        return "the release has changed, and its files are not on record: pass its download again"


def _order_doubt(attempts: Sequence[Attempt], zone: tzinfo | None) -> str:
    live = [attempt for attempt in attempts if not attempt.removed]
    if len(live) < 2:
        return ""
    if len({(a.student, a.aliases) for a in live if a.aliases}) > len({a.student for a in live}):
        return f"different people submitted under this id: {CHOOSE} one attempt"
    undated = [attempt for attempt in live if attempt.stamp and not attempt.when]
    if undated and len({attempt.stamp for attempt in live if attempt.stamp}) > 1:
        return f"there are several attempts, and their dates cannot be read: {CHOOSE} one"
    if (others := rivals(live, zone)) and (last := latest(live, zone)):
        sources = " or ".join(dict.fromkeys(attempt.source for attempt in others))
        return (
            f"the attempt from {last.source} came last, but may be older than that from "
            f"{sources}: pass the later download again with --latest, or {CHOOSE} one"
        )
    return ""


def _worksheet_doubt(person: Person | None, attempt: Attempt) -> str:
    if not person or attempt.system != Moodle.name:
        return ""
    if person.is_draft:
        return f"it is a draft that was never submitted: {CHOOSE} it, or `svmlab remove` it"
    is_given = attempt.given_time or attempt.given_days is not None
    if person.submitted and attempt.time and person.submitted > attempt.time and not is_given:
        return (
            f"the worksheet has a later submission, of {person.submitted:%Y-%m-%d %H:%M}: "
            f"download it or, if the files are the same, {GIVE_TIME}"
        )
    return ""
