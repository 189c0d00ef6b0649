"""What a download shows of the order of attempts, where they carry no dates."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta, tzinfo

from msgspec.structs import replace

from .attempts import Attempt, newest

ZONES = timedelta(hours=14)  # by which clocks that state no zone may differ


def placed(delivered: Sequence[Attempt], earlier: Mapping[str, Sequence[Attempt]]) -> list[Attempt]:
    """The attempts whose order one download settles. `earlier` is the record, by student."""
    seen = {attempt.id for own in earlier.values() for attempt in own}
    new = [attempt for attempt in delivered if attempt.id not in seen and earlier[attempt.student]]
    successors = list(_successors(delivered, earlier)) if new else []
    batches = {attempt.origin.batch for attempt in successors}
    rolled_back = {place for attempt in successors for place in attempt.origin.places}
    settled = []
    for attempt in new:
        own = earlier[attempt.student]
        replaced = [old for old in own if _has_taken_its_place(attempt, old)]
        if replaced and rolled_back.isdisjoint(attempt.origin.places):
            settled.append(_following(attempt, replaced))
        else:
            later = (old for old in own if old.origin.batch and old.origin.batch in batches)
            settled += [_following(old, [attempt]) for old in later]
    return settled


def by_arrival(attempts: Sequence[Attempt], last_seen: int, zone: tzinfo | None) -> list[Attempt]:
    """One student's new attempts that the LMS does not date, each after those that came before it.

    Where some time says that it is the older of two, they are left in doubt.
    """
    candidates = newest(attempts, zone)
    found = []
    for new in (a for a in candidates if a.id > last_seen and not a.when and not a.serials):
        before = [old for old in candidates if old.id < new.id and not _looks_older(new, old)]
        if before:
            found.append(_following(new, before))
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


def _successors(
    delivered: Sequence[Attempt], earlier: Mapping[str, Sequence[Attempt]]
) -> Iterator[Attempt]:
    """Attempts on record that this download lacks, though it has one that they replaced."""
    held = {attempt.id for attempt in delivered}
    for attempt in delivered:
        own = earlier[attempt.student]
        if any(old.id == attempt.id for old in own):
            yield from (old for old in own if old.id not in held and attempt.is_before(old, None))


def _has_taken_its_place(new: Attempt, old: Attempt) -> bool:
    """It lies where the other did, and was not saved before it."""
    if old.origin.batch:
        is_there = not set(new.origin.places).isdisjoint(old.origin.places)
    else:
        is_there = new.source == old.source or new.origin.places[0] in old.origin.places
    return is_there and not new.origin.is_saved_before(old.origin)


def _looks_older(new: Attempt, old: Attempt) -> bool:
    ours, theirs = new.origin, old.origin
    if ours.clock is theirs.clock and ours.saved and theirs.saved and ours.saved != theirs.saved:
        return ours.saved < theirs.saved
    if ours.downloaded and theirs.downloaded and ours.downloaded < theirs.downloaded:
        return True
    then = old.when or theirs.saved
    return bool(ours.saved and then and ours.saved + ZONES < then.replace(tzinfo=None))


def _following(attempt: Attempt, others: Sequence[Attempt]) -> Attempt:
    follows = {*attempt.origin.follows, *(other.id for other in others)}
    return replace(attempt, origin=replace(attempt.origin, follows=tuple(sorted(follows))))
