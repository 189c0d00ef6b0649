"""similar.csv and similar.html. They are made again only when a submission that counts changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from msgspec import Struct

from ...course.classroom import Classroom
from ...course.memo import Memo, key_of
from ...course.student import Student
from ...model.release import Release
from ...model.result import Graded
from ...tables import to_csv
from ...templating import render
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


class Similar(Struct, frozen=True, kw_only=True):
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


class Profiles:
    """Each is made once, and kept beside the results."""

    def __init__(self, room: Classroom) -> None:
        self.room = room

    @cached_property
    def profiler(self) -> Profiler:
        return Profiler(self.room.release)

    @cached_property
    def memo(self) -> Memo[Profile]:
        return self.room.memo("profiles", Profile)

    def of(self, author: Student) -> Profile:
        return self.memo.get(key_of(_identity(author)), partial(self._made, author))

    def _made(self, author: Student) -> Profile:
        result = author.result
        assert isinstance(result, Graded)
        return self.profiler.profile(result)


def similar(profiles: Profiles, students: Sequence[Student]) -> Similar:
    authors = _authors(students)
    identities = [(_identity(student), student.name, student.partners) for student in authors]
    memo = profiles.room.memo("similar", Similar)
    found = memo.get(key_of(identities), partial(_compared, profiles, authors))
    memo.save()
    return found


def _compared(profiles: Profiles, authors: list[Student]) -> Similar:
    each = [profiles.of(author) for author in authors]
    profiles.memo.save()
    listed = _listed(authors, each, profiles.profiler)
    return Similar(
        csv=_csv(listed),
        html=_page(profiles.room.release, listed, len(authors)),
        notable=sum(item.pair.strength is not Strength.WEAK for item in listed),
    )


def _authors(students: Sequence[Student]) -> list[Student]:
    """One for each group, so that a group's work is neither a pair nor any less rare."""
    first: dict[frozenset[str], Student] = {}
    for student in sorted(students, key=lambda student: student.id):
        if student.outline.is_run:
            first.setdefault(frozenset([student.id, *student.partners]), student)
    return list(first.values())


def _identity(student: Student) -> tuple[str, ...]:
    attempt = student.attempt
    assert attempt
    return student.id, attempt.submission, attempt.graded_by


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
