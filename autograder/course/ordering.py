"""The order of attempts that no dates put in order. Each function returns those that it changed."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta, tzinfo

from msgspec.structs import replace

from .attempts import Attempt, newest

ZONES = timedelta(hours=14)  # by which clocks that state no zone may differ
ByStudent = Mapping[str, Sequence[Attempt]]


def by_arrival(attempts: Sequence[Attempt], last_seen: int, zone: tzinfo | None) -> list[Attempt]:
    """Each of one student's new attempts follows those before it, unless it looks the older."""
    found = []
    for new in (attempt for attempt in newest(attempts, zone) if attempt.id > last_seen):
        unordered = (old for old in attempts if old.id < new.id and not old.is_before(new, zone))
        displaced = [old for old in unordered if _may_displace(new, old)]
        if displaced:
            found.append(_following(new, displaced))
    return found


def by_classmates(delivered: Sequence[Attempt], earlier: ByStudent) -> list[Attempt]:
    """A download that holds someone's replaced attempt is older than the one that replaced it."""
    seen = {attempt.id for own in earlier.values() for attempt in own}
    new = [attempt for attempt in delivered if attempt.id not in seen and earlier[attempt.student]]
    successors = list(_successors(delivered, earlier)) if new else []
    later_batches = {attempt.origin.batch for attempt in successors} - {0}
    later_places = {place for attempt in successors for place in attempt.origin.places}
    found = []
    for attempt in new:
        own = earlier[attempt.student]
        # A folder in which a TA swaps single files has no one age.
        kept_up = {place for old in own for place in old.origin.places} - later_places
        if kept_up.isdisjoint(attempt.origin.places):
            later = (old for old in own if old.origin.batch in later_batches)
            found += [_following(old, [attempt]) for old in later]
    return found


def as_latest(
    attempts: Sequence[Attempt], preferred: Sequence[int], zone: tzinfo | None
) -> list[Attempt]:
    """Of one student's that could be the latest, the last in `preferred` is, on a TA's word."""
    candidates = {attempt.id: attempt for attempt in newest(attempts, zone)}
    if len(candidates) < 2 or not (own := [id_ for id_ in preferred if id_ in candidates]):
        return []
    winner = candidates.pop(own[-1])
    return [_following(winner, list(candidates.values()))]


def _may_displace(new: Attempt, old: Attempt) -> bool:
    # An LMS's download may be passed long after an emailed file that was meant to replace it.
    if new.is_dated and (old.is_dated or old.system != new.system):
        return False
    return not _looks_older(new, old)


def _looks_older(new: Attempt, old: Attempt) -> bool:
    ours, theirs = new.origin, old.origin
    if ours.is_saved_before(theirs):
        return True
    if theirs.is_saved_before(ours):
        return False
    if ours.downloaded and theirs.downloaded and ours.downloaded < theirs.downloaded:
        return True
    then = old.when or theirs.saved
    return bool(ours.saved and then and ours.saved + ZONES < then.replace(tzinfo=None))


def _successors(delivered: Sequence[Attempt], earlier: ByStudent) -> Iterator[Attempt]:
    """Attempts on record that this download lacks, though it has one that they replaced."""
    held = {attempt.id for attempt in delivered}
    for attempt in delivered:
        own = earlier[attempt.student]
        if any(old.id == attempt.id for old in own):
            yield from (old for old in own if old.id not in held and attempt.is_before(old, None))


def _following(attempt: Attempt, others: Sequence[Attempt]) -> Attempt:
    follows = {*attempt.origin.follows, *(other.id for other in others)}
    return replace(attempt, origin=replace(attempt.origin, follows=tuple(sorted(follows))))
