"""similar.csv and similar.html. They are made again only when a submission that counts changes."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from ...course.classroom import Classroom
from ...course.student import Student
from ...files import write
from ...model.release import Release
from ...model.result import Graded, Status, digest, files_digest
from ...tables import to_csv
from ...templating import TEMPLATES, render
from .comparison import Sides, side_by_side
from .profiles import Profile, Profiler
from .ranking import Pair, Ranking, Strength
from .wording import in_words

FEWEST_LISTED = 20  # pairs; weak ones fill the list up to this
MOST_SHOWN = 50  # side by side
COLUMNS = (
    "student", "other", "evidence", "score", "reasons", "student name", "other name",
    "student partners", "other partners",
)  # fmt: skip
UNRUN = (Status.MISSING, Status.NOT_GRADED, Status.FAULT)

T = TypeVar("T")


class Similar(Struct, frozen=True, kw_only=True):
    made_from: str
    csv: str
    html: str
    notable: int  # pairs whose evidence is more than weak


@dataclass(frozen=True, kw_only=True)
class Listed:
    pair: Pair
    student: Student
    other: Student
    reasons: list[str]
    sides: list[Sides]


def similar(room: Classroom, students: Sequence[Student]) -> Similar:
    folder = room.record.storage.cache(room.options.basis)
    version = _design(), sys.version, room.options.basis, room.release.digest
    authors = {digest(repr((version, _identity(s)))): s for s in _authors(students)}
    made_from = digest(repr([version, *((k, s.name, s.partners) for k, s in authors.items())]))
    earlier = _read(folder / "similar.msgpack", Similar)
    if earlier and earlier.made_from == made_from:
        return earlier
    profiler = Profiler(room.release)
    profiles = _profiles(authors, profiler, folder / "profiles.msgpack")
    listed = _listed([authors[key] for key in profiles], list(profiles.values()), profiler)
    made = Similar(
        made_from=made_from,
        csv=_csv(listed),
        html=_page(room.release, listed, len(profiles)),
        notable=sum(item.pair.strength is not Strength.WEAK for item in listed),
    )
    write(folder / "similar.msgpack", msgspec.msgpack.encode(made))
    return made


def _authors(students: Sequence[Student]) -> list[Student]:
    """One for each group, so that a group's work is neither a pair nor any less rare."""
    first: dict[frozenset[str], Student] = {}
    for student in sorted(students, key=lambda student: student.id):
        if student.attempt and student.grade.status not in UNRUN:
            first.setdefault(frozenset([student.id, *student.partners]), student)
    return list(first.values())


def _identity(student: Student) -> tuple[str, ...]:
    attempt = student.attempt
    assert attempt
    return student.id, attempt.submission, attempt.graded_by


def _profiles(authors: Mapping[str, Student], profiler: Profiler, path: Path) -> dict[str, Profile]:
    known, profiles = _read(path, dict[str, Profile]) or {}, {}
    for key, student in authors.items():
        if key in known:
            profiles[key] = known[key]
        elif isinstance(result := student.result, Graded):
            profiles[key] = profiler.profile(result)
    write(path, msgspec.msgpack.encode(profiles))
    return profiles


def _listed(authors: list[Student], profiles: list[Profile], profiler: Profiler) -> list[Listed]:
    if len(profiles) < 2:
        return []
    ranking = Ranking(profiles, profiler.topics)
    listed: list[Listed] = []
    for place, pair in enumerate(ranking.pairs()):
        if place >= FEWEST_LISTED and pair.strength is Strength.WEAK and not pair.is_direct:
            continue
        student, other = authors[pair.first], authors[pair.second]
        reasons = in_words(pair.reasons, {pair.first: student.id, pair.second: other.id})
        sides = []
        if len(listed) < MOST_SHOWN:
            left, right = student.result, other.result
            assert isinstance(left, Graded) and isinstance(right, Graded)
            sides = list(side_by_side(pair, (left, right), profiler, ranking))
        listed.append(Listed(pair=pair, student=student, other=other, reasons=reasons, sides=sides))
    return listed


def _csv(listed: list[Listed]) -> str:
    rows: list[Sequence[object]] = [COLUMNS]
    for item in listed:
        student, other = item.student, item.other
        evidence = [item.pair.strength, round(item.pair.score, 1), " ".join(item.reasons)]
        partners = [", ".join(student.partners), ", ".join(other.partners)]
        rows.append([student.id, other.id, *evidence, student.name, other.name, *partners])
    return to_csv(rows)


def _page(release: Release, listed: list[Listed], compared: int) -> str:
    shown = listed[:MOST_SHOWN]
    return render(
        "similar.html",
        release=release,
        compared=compared,
        notable=[item for item in shown if item.pair.strength is not Strength.WEAK],
        weak=[item for item in shown if item.pair.strength is Strength.WEAK],
        more=len(listed) - len(shown),
    )


def _read(path: Path, kind: type[T]) -> T | None:
    """None if it has to be made again."""
    try:
        return msgspec.msgpack.decode(path.read_bytes(), type=kind)
    except (FileNotFoundError, ValueError, msgspec.MsgspecError):
        return None


@cache
def _design() -> str:
    templates = [TEMPLATES / name for name in ("similar.html", "page.html", "parts.html")]
    paths = [*Path(__file__).parent.glob("*.py"), *templates]
    return files_digest({path.name: path.read_bytes() for path in paths})
