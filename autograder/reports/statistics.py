"""What the class found hard: the figures behind the report."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ..course.student import Student
from ..model.release import Release
from ..model.result import Graded, MarkedAnswer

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
    example: MarkedAnswer
    mistake: str = ""
    students: list[Student] = field(default_factory=list)


@dataclass
class Findings:
    difficulties: list[Difficulty]  # hardest first
    mistakes: list[Group]  # these two have the largest first
    unnamed: list[Group]  # by identical outputs


def distribution(totals: list[float], possible: float) -> list[int]:
    counts = [0] * BINS
    for total in totals:
        counts[min(int(BINS * total / (possible or 1) + 1e-9), BINS - 1)] += 1
    return counts


def findings(release: Release, students: list[Student]) -> Findings:
    """In one pass, since each result has to be read from disk."""
    scores, blank = defaultdict(list), Counter[str]()
    mistakes: dict[tuple[str, str], Group] = {}
    unnamed: dict[tuple[str, str], Group] = {}
    for student in students:
        result = student.result
        for name, answer in result.answers.items() if isinstance(result, Graded) else ():
            if (score := student.grade.scores.get(name)) and score.points is not None:
                scores[name].append(score.points)
            blank[name] += not answer.mark.answered
            for mistake in answer.mark.hints:
                group = mistakes.setdefault((name, mistake), Group(name, answer, mistake))
                group.students.append(student)
            if answer.outputs and not answer.mark.hints:
                group = unnamed.setdefault((name, answer.outputs), Group(name, answer))
                group.students.append(student)
    difficulties = [
        Difficulty(
            name=name,
            points=points,
            mean=sum(scores[name]) / len(scores[name]),
            full=sum(score >= points for score in scores[name]),
            blank=blank[name],
            marked=len(scores[name]),
        )
        for name, points in release.points.items()
        if scores[name] and points
    ]
    return Findings(
        difficulties=sorted(difficulties, key=lambda d: d.mean / d.points),
        mistakes=sorted(mistakes.values(), key=lambda group: -len(group.students)),
        unnamed=sorted(unnamed.values(), key=lambda group: -len(group.students)),
    )
