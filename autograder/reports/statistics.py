"""What the class found hard: the figures behind the report."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ..course.rubrics import Item, Rubric
from ..course.student import Student
from ..intake.written import BLANK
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


@dataclass
class WrittenFigures:
    name: str
    points: float
    marks: list[float]  # of those that a TA has marked
    waiting: int
    blank: int
    items: list[tuple[Item, int]]  # each with how many students have it


def written_figures(name: str, rubric: Rubric, students: list[Student]) -> WrittenFigures:
    scores = [student.grade.scores[name] for student in students]
    marks = [mark for s in scores if (mark := s.standing_mark) and mark.points is not None]
    uses = Counter(item for mark in marks for item in mark.rubric_items)
    return WrittenFigures(
        name=name,
        points=rubric.out_of,
        marks=[mark.points or 0.0 for mark in marks],
        waiting=sum(score.wait is not None for score in scores),
        blank=sum(score.subject.answer == BLANK for score in scores),
        items=[(item, uses[item.id]) for item in rubric.items],
    )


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
