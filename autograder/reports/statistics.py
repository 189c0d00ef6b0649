"""What the class found hard: the figures behind the report."""

from collections import defaultdict
from dataclasses import dataclass, field

from ..course.student import Student
from ..grading.result import Answer
from ..stored import Release

BINS = 10


@dataclass
class Difficulty:
    name: str
    points: float
    mean: float
    full: int
    blank: int
    marked: int


@dataclass
class Group:
    """Students whose answers to one exercise are wrong in the same way."""

    exercise: str
    example: Answer
    mistake: str = ""
    students: list[Student] = field(default_factory=list)


def distribution(totals: list[float], possible: float) -> list[int]:
    counts = [0] * BINS
    for total in totals:
        counts[min(int(BINS * total / possible + 1e-9), BINS - 1)] += 1
    return counts


def difficulties(release: Release, students: list[Student]) -> list[Difficulty]:
    """Hardest first."""
    found = []
    for name, points in release.points.items():
        scores = [score for s in students if (score := s.scores.get(name)) is not None]
        answers = [s.result.answers[name] for s in students if name in s.result.answers]
        if answers and scores:
            full = sum(score >= points for score in scores)
            blank = sum(not answer.mark.answered for answer in answers)
            found.append(
                Difficulty(name, points, sum(scores) / len(scores), full, blank, len(scores))
            )
    return sorted(found, key=lambda d: d.mean / d.points)


def groups(students: list[Student]) -> tuple[list[Group], list[Group]]:
    """By named mistake, and the rest by identical outputs. Largest first."""
    found: dict[bool, dict[tuple[str, str], Group]] = defaultdict(dict)
    for student in students:
        for name, answer in student.result.answers.items():
            named = bool(answer.mark.hints)
            for sign in answer.mark.hints or filter(None, [answer.outputs]):
                group = found[named].setdefault((name, sign), Group(name, answer, sign * named))
                group.students.append(student)
    by_name, by_outputs = (
        sorted(found[named].values(), key=lambda group: -len(group.students))
        for named in (True, False)
    )
    return by_name, by_outputs
