"""The HTML pages: a student's feedback, the written answers, and the class report."""

import statistics
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import pairwise

from markupsafe import Markup

from ..course.classroom import Classroom
from ..course.memo import Memo, key_of
from ..course.rubrics import Item, Rubric, rubric_of
from ..course.settling import Settled
from ..course.student import Student
from ..kit.questions import SecretValue
from ..kit.variants import SHOWN_BELOW
from ..model.release import Release
from ..model.result import Graded, Result, Status
from ..templating import macro, markdown, render
from .shown import Shown
from .spreadsheets import is_excused
from .statistics import distribution, findings, written_figures
from .written import answer_html

MOST_ON_A_PAGE = 1000  # written answers; a browser slows down beyond this


Ticks = dict[str, list[tuple[Item, bool]]]  # by question: rubric items, and whether each was given


def feedback(room: Classroom, student: Student, result: Result, shown: Shown, ticks: Ticks) -> str:
    graded = result if isinstance(result, Graded) else Graded(notebook="", answers={}, written={})
    release = room.release
    answered = [
        w for w in release.written if w.name in graded.written and graded.written[w.name].text
    ]
    return render(
        "feedback.html",
        release=release,
        student=student,
        result=graded,
        shown=shown,
        ticks=ticks,
        prompts=_prompts(release, graded),
        written={w.name: answer_html(room, student, graded, w) for w in answered},
    )


def ticks(student: Student, rubrics: Mapping[str, Rubric], shown: Shown) -> Ticks:
    """Those that were given, and those that were missed. They tell the answer, so they can wait."""
    found: Ticks = {}
    for name, rubric in rubrics.items():
        mark = student.grade.scores[name].standing_mark
        if shown.withheld_until or not mark or not (mark.rubric_items or mark.points == 0):
            continue
        given, is_short = rubric.applied(mark.rubric_items), mark.points != mark.out_of
        found[name] = [
            (item, item in given)
            for item in rubric.items
            if item in given or (is_short and item.points > 0)
        ]
    return found


def _prompts(release: Release, graded: Graded) -> dict[str, Markup]:
    """Of the written questions, and of each choice or by-hand question that lost marks."""
    texts = {question.name: question.prompt for question in release.written}
    seen = release.variant(graded.variant) if graded.variant in release.variants else release
    for exercise in seen.exercises:
        answer = graded.answers.get(exercise.name)
        if isinstance(exercise, SecretValue) and answer and not answer.mark.passed:
            # It is the cell above the line that states its points.
            for above, line in pairwise(release.prose):
                if line.startswith(f"**`{exercise.name}`** · "):
                    texts[exercise.name] = above.replace(SHOWN_BELOW, exercise.prompt)
    return {name: _trusted_html(text) for name, text in texts.items()}


@lru_cache(4096)
def _trusted_html(text: str) -> Markup:
    return markdown(text, trusted=True)


def written(settled: Settled) -> str:
    release, answers = settled.room.release, {}
    for name in (question.name for question in release.written):
        scores = ((student, student.grade.scores[name]) for student in settled.students)
        # What has not been run has no digest of its own, and nothing to show.
        read = [
            (s, score) for s, score in scores if score.subject.answer != score.subject.submission
        ]
        answered = [(student, score) for student, score in read if score.wait or score.mark]
        answered.sort(key=lambda pair: pair[1].wait is None)
        answers[name] = [student for student, _ in answered]
    cards = settled.room.memo("cards", str)
    page = render(
        "written.html",
        release=release,
        answers=answers,
        most=MOST_ON_A_PAGE,
        card=partial(_piece, cards, macro("rows.html", "written_card")),
    )
    cards.save()
    return page


def report(settled: Settled, notices: Sequence[str], strays: Sequence[str], similar: int) -> str:
    release, students = settled.room.release, settled.students
    excused = {student.id: student for student in students if is_excused(settled, student)}
    rubrics = {w.name: rubric_of(settled.room.record, w) for w in release.written}
    totals = [s.grade.total for s in students if s.grade.total is not None]
    rows = settled.room.memo("rows", str)
    page = render(
        "report.html",
        row=partial(_piece, rows, macro("rows.html", "report_row")),
        release=release,
        students=students,
        notices=notices,
        strays=strays,
        similar=similar,
        dropped=settled.room.dropped,
        flagged=[s for s in students if s.attention],
        missing=[s for s in students if s.grade.status is Status.MISSING and s.id not in excused],
        excused=list(excused.values()),
        written=[written_figures(name, rubric, students) for name, rubric in rubrics.items()],
        awaiting=sum(len(s.grade.awaiting) for s in students),
        totals=totals,
        median=statistics.median(totals or [0]),
        counts=distribution(totals, release.possible),
        findings=findings(release, students),
    )
    rows.save()
    return page


def _piece(memo: Memo[str], draw: Callable[..., str], student: Student, *about: str) -> Markup:
    """One student's part of a class-wide page, which is drawn again only when it has changed."""
    key = key_of(student.made_from, student.id, student.name, student.file, about)
    return Markup(memo.get(key, lambda: str.__str__(draw(student, *about))))
