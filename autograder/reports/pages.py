"""The HTML pages: a student's feedback, the written answers, and the class report."""

import statistics
from collections.abc import Sequence

from ..course.settling import Settled
from ..course.student import Student
from ..model.release import Release
from ..model.result import Graded, Result, Status
from ..templating import render
from .shown import Shown
from .statistics import distribution, findings

MOST_ON_A_PAGE = 1000  # written answers; a browser slows down beyond this


def feedback(release: Release, student: Student, result: Result, shown: Shown) -> str:
    graded = result if isinstance(result, Graded) else Graded(notebook="", answers={}, written={})
    return render("feedback.html", release=release, student=student, result=graded, shown=shown)


def written(settled: Settled) -> str:
    release, answers = settled.room.release, {}
    for name in (question.name for question in release.written):
        scores = ((student, student.grade.scores[name]) for student in settled.students)
        # What has not been run has no digest of its own, and nothing to show.
        read = [
            (s, score) for s, score in scores if score.subject.answer != score.subject.submission
        ]
        answered = [(student, score) for student, score in read if score.wait or score.mark]
        answers[name] = sorted(answered, key=lambda pair: pair[1].wait is None)
    return render("written.html", release=release, answers=answers, most=MOST_ON_A_PAGE)


def report(settled: Settled, notices: Sequence[str], strays: Sequence[str]) -> str:
    release, students = settled.room.release, settled.students
    totals = [s.grade.total for s in students if s.grade.total is not None]
    return render(
        "report.html",
        release=release,
        students=students,
        notices=notices,
        strays=strays,
        dropped=settled.room.dropped,
        flagged=[s for s in students if s.attention],
        missing=[s for s in students if s.grade.status is Status.MISSING],
        awaiting=sum(len(s.grade.awaiting) for s in students),
        totals=totals,
        median=statistics.median(totals or [0]),
        counts=distribution(totals, release.possible),
        findings=findings(release, students),
    )
