"""Who is in the class: the record's attempts and the roster's people, matched up."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from ..errors import UserError
from ..lms.directory import Directory, names_clash
from ..lms.moodle import Moodle, is_anonymous
from ..lms.roster import Roster
from ..lms.system import Person
from ..lms.systems import PLAIN, SYSTEMS
from ..tables import key
from .attempts import Attempt


class Member(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    ids: tuple[str, ...]  # all under which the record may hold something of theirs
    person: Person | None = None
    attempts: tuple[Attempt, ...] = ()  # their own, or their group's; removed ones too
    mismatch: str = ""  # why the roster has no row for them


def members_of(attempts: Sequence[Attempt], roster: Roster | None) -> list[Member]:
    """Those who submitted, by id, and then the rest of the roster."""
    by_id, by_group = defaultdict(list), defaultdict(list)
    groups = {key(person.group) for person in roster.people if person.group} if roster else set()
    for attempt in attempts:
        if attempt.system == Moodle.name and key(attempt.name) in groups:
            by_group[key(attempt.name)].append(attempt)
        else:
            by_id[attempt.student].append(attempt)
    matched, mismatches = _match(by_id, roster) if roster else ({}, {})

    ids_of = defaultdict(list)
    for id_, person in matched.items():
        ids_of[person].append(id_)
    members = [
        Member(
            id=id_,
            name=_name(own, None),
            ids=(id_,),
            attempts=tuple(own),
            mismatch=mismatches.get(id_, ""),
        )
        for id_, own in by_id.items()
        if id_ not in matched and _is_live(own)
    ]
    for person in roster.people if roster else ():
        # One person may have a file from the LMS, and one that came by email.
        ids = sorted(ids_of[person], key=lambda id_: not _is_live(by_id[id_]))
        own = [attempt for id_ in ids for attempt in by_id[id_]]
        if person.id not in by_id:
            ids.insert(len(ids) if _is_live(own) else 0, person.id)
        ids = ids or [f"{person.id} (roster)"]
        member = Member(
            id=ids[0],
            name=person.name or _name(own, person),
            ids=tuple(ids),
            person=person,
            attempts=(*own, *by_group.get(key(person.group), ())),
        )
        members.append(member)
    submitted = sorted((m for m in members if _is_live(m.attempts)), key=lambda m: m.id)
    return submitted + [member for member in members if not _is_live(member.attempts)]


def _is_live(attempts: Sequence[Attempt]) -> bool:
    return not all(attempt.removed for attempt in attempts)


def _identity(attempts: Sequence[Attempt]) -> Attempt:
    """The one that says most about whose they are."""
    return max(attempts, key=lambda a: (not a.removed, a.system != PLAIN.name, a.id))


def _name(attempts: Sequence[Attempt], person: Person | None) -> str:
    name = _identity(attempts).name if attempts else ""
    return "" if is_anonymous(name, person) else name


def _match(
    by_id: dict[str, list[Attempt]], roster: Roster
) -> tuple[dict[str, Person], dict[str, str]]:
    """Each id's person, and for the ids that have none, why not."""
    exact, loose = Directory[Person](), Directory[Person]()
    identities = {id_: _identity(own) for id_, own in by_id.items()}
    systems = {attempt.system for attempt in identities.values() if not attempt.removed}
    _require_compatible(systems, roster)
    by_id_alone = {roster.system.name} if roster.system.shares_ids else set()
    needs_loose = any(attempt.system not in by_id_alone for attempt in identities.values())
    for person in roster.people:
        exact.add(person, person.id)
        if needs_loose:
            loose.add(person, person.id, person.ids, person.name)

    matched, mismatches = {}, {}
    for id_, attempt in identities.items():
        system = SYSTEMS[attempt.system]
        if system.name in by_id_alone:
            found = exact.find([id_])  # the only evidence, since a namesake may have left
        else:
            ids = attempt.aliases if system.has_private_ids else (id_, *attempt.aliases)
            found = loose.find(ids, attempt.name or id_)
        if len(found) != 1:
            who = " and ".join(f"{person.name} ({person.id})" for person in found)
            mismatches[id_] = f"fits {who}" if found else "matches nobody"
        elif system.has_doubtful_ids and _is_another(attempt.name, found[0]):
            mismatches[id_] = f"is by {attempt.name}, but has the id of {found[0].name}"
        else:
            matched[id_] = found[0]

    # Two ids of one system are two people, whatever the roster makes of them.
    claims = Counter((p, identities[i].system) for i, p in matched.items() if _is_live(by_id[i]))
    for id_, person in list(matched.items()):
        count = claims[person, identities[id_].system]
        if count > 1 or (count and not _is_live(by_id[id_])):
            mismatches[id_] = f"is one of {count} that fit {person.name or person.id}"
            del matched[id_]
    return matched, mismatches


def _is_another(name: str, person: Person) -> bool:
    return names_clash(name, person.name) and not is_anonymous(name, person)


def _require_compatible(systems: set[str], roster: Roster) -> None:
    for system in (SYSTEMS[name] for name in sorted(systems)):
        if system.exports_roster and roster.system not in (system, PLAIN):
            raise UserError(
                f"The download is from {system.name}, but the roster is from {roster.system.name}."
            )
        by_name = system.has_private_ids and not (system.shares_ids and system is roster.system)
        if by_name and not any(person.name for person in roster.people):
            raise UserError(
                f"A {system.name} download names students only by name. Export the gradebook with "
                "First Name and Last Name."
            )
