"""A written answer as HTML, with its pictures."""

from collections.abc import Callable, Mapping
from functools import cache

from markupsafe import Markup

from ..course.classroom import Classroom
from ..course.student import Student
from ..intake.written import answer_and_pictures
from ..model.release import Written
from ..model.result import Graded
from ..templating import markdown

MOST_DRAWN = 10_000_000  # characters of pictures in one answer, which may repeat one many times
TOO_MANY = "<em>[More pictures than can be shown here. They are in the notebook.]</em>"


def answer_html(room: Classroom, student: Student, result: Graded, question: Written) -> Markup:
    answer = result.written[question.name]
    if not answer.has_pictures:
        return markdown(answer.text)
    from ..markdown import to_html  # late, since many runs have no Markdown to show

    pictures: Mapping[str, bytes] = {}
    if notebook := room.notebook(student.attempt, result):
        pictures = answer_and_pictures(notebook, question, room.release)[1]
    return Markup(to_html(answer.text, picture=within_bounds(pictures)))


def within_bounds(pictures: Mapping[str, bytes]) -> Callable[[str], str]:
    space = MOST_DRAWN

    @cache
    def draw(digest: str) -> str:
        from ..pictures import picture_html  # late, since most answers have none

        return picture_html(pictures, digest)

    def drawn(digest: str) -> str:
        nonlocal space
        if space < 0:
            return TOO_MANY
        space -= len(draw(digest))
        return draw(digest)

    return drawn
