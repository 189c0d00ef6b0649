"""What the class found hard: the figures behind the report."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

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
class WrongAlike:
    """Students whose answers to one exercise are wrong in the same way."""

    exercise: str
    mistake: str = ""
    students: list[Student] = field(default_factory=list)

    @cached_property
    def example(self) -> MarkedAnswer:
        result = self.students[0].result
        assert isinstance(result, Graded)
        return result.answers[self.exercise]


@dataclass
class Findings:
    difficulties: list[Difficulty]  # hardest first
    mistakes: list[WrongAlike]  # these two have the largest first
    unnamed: list[WrongAlike]  # by identical outputs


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
    run = [student for student in students if student.outline.is_run]
    scores = {}
    for name in (exercise.name for exercise in release.exercises):
        given = (student.grade.scores[name].points for student in run)
        scores[name] = [points for points in given if points is not None]
    blank = Counter[str]()
    mistakes: dict[tuple[str, str], WrongAlike] = {}
    unnamed: dict[tuple[str, str], WrongAlike] = {}
    for student in run:
        for name, slip in student.outline.slips.items():
            blank[name] += not slip.answered
            for mistake in slip.mistakes:
                mistakes.setdefault((name, mistake), WrongAlike(name, mistake)).students.append(
                    student
                )
            if slip.outputs and not slip.mistakes:
                unnamed.setdefault((name, slip.outputs), WrongAlike(name)).students.append(student)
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
        if scores.get(name) and points
    ]
    return Findings(
        difficulties=sorted(difficulties, key=lambda d: d.mean / d.points),
        mistakes=sorted(mistakes.values(), key=lambda group: -len(group.students)),
        unnamed=sorted(unnamed.values(), key=lambda group: -len(group.students)),
    )
