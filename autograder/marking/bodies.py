"""The HTML of what a TA reads: an answer, an exercise, a student's total, or a whole submission."""

from collections.abc import Mapping

from markupsafe import Markup

from ..grading.saved_checks import saved_receipts
from ..intake.archives import Refused, suffix
from ..intake.beside import as_markdown
from ..intake.choosing import notebook_named
from ..intake.pictures import SUFFIXES, Album
from ..markdown import to_html
from ..model.doubts import MayBeOurs, PassedForStudent
from ..model.grade import TOTAL
from ..model.result import Graded, MarkedAnswer
from ..pictures import image_tag
from ..reports.written import answer_html, within_bounds
from ..templating import render
from . import pdf
from .desk import Desk

MOST_SHOWN = 500_000  # roughly characters, of one notebook
MOST_FILES = 3  # of a submission that are drawn, for each kind


def answer_body(desk: Desk, student: str, question: str) -> str:
    paper = desk.paper(student)
    result = paper.student.result
    if question == TOTAL or not isinstance(result, Graded):
        files = None if isinstance(result, Graded) else Markup(submission_body(desk, student))
        return render(
            "marking/student.html",
            student=paper.student,
            points=desk.room.release.points,
            is_total=question == TOTAL,
            files=files,
        )
    if question in result.answers:
        notebook = files_of(desk, student).get(result.notebook, b"")
        return _exercise(result.answers[question], notebook)
    if question not in result.written or not result.written[question].text:
        return '<p class="soft">No answer was found. O opens the whole notebook.</p>'
    return str(answer_html(desk.room, paper.student, result, desk.written[question]))


def files_of(desk: Desk, student: str) -> Mapping[str, bytes]:
    return desk.room.submitted_files(desk.paper(student).student.attempt)


def submission_body(desk: Desk, student: str) -> str:
    files, result = files_of(desk, student), desk.paper(student).student.result
    notebooks = [name for name in files if suffix(name) == ".ipynb"]
    if isinstance(result, Graded) and result.notebook in files:
        notebooks = [result.notebook]
    pdfs = [name for name, data in files.items() if b"%PDF" in data[:1024]]
    shown = {name: _notebook(name, files) for name in notebooks[:MOST_FILES] if name not in pdfs}
    shown |= {name: _pdf(files[name]) for name in pdfs[:MOST_FILES]}
    if not isinstance(result, Graded):
        draw = within_bounds(files)
        shown |= {name: Markup(draw(name)) for name in list(files)[:20] if suffix(name) in SUFFIXES}
    return render("marking/submission.html", student=student, files=files, shown=shown)


def _exercise(answer: MarkedAnswer, notebook: bytes) -> str:
    doubt = answer.doubt
    checks = [
        receipt for receipt in saved_receipts(notebook) if receipt.exercise == answer.mark.name
    ]
    if isinstance(doubt, PassedForStudent):
        checks.append(doubt.receipt)
    ours = "\n".join(excerpt.text for excerpt in answer.code).split()
    theirs = "\n\n".join(checks[-1].code.values()) if checks else ""
    return render(
        "marking/exercise.html",
        answer=answer,
        stopped_by=doubt.seen if isinstance(doubt, MayBeOurs) else "",
        check=checks[-1] if checks else None,
        checked_code="" if theirs.split() == ours else theirs,
        versions=doubt.versions if isinstance(doubt, PassedForStudent) else {},
    )


def _notebook(name: str, files: Mapping[str, bytes]) -> Markup:
    try:
        notebook = notebook_named(name, files)
    except Refused as refused:
        return Markup("<p>{}.</p>").format(refused)
    album = Album(notebook.beside)
    draw, parts, space = within_bounds(album.pictures), [], MOST_SHOWN
    for cell in notebook.cells:
        markdown = as_markdown(cell, album)
        parts.append(to_html(markdown, picture=draw))
        # A short text can make a long table or formula, so the HTML counts too.
        space -= len(markdown) + 200 + 10 * parts[-1].count("<")
        if space < 0:
            parts.append(
                '<p class="notice">The rest is not shown. Download the file to read it.</p>'
            )
            break
    return Markup("".join(parts))


def _pdf(data: bytes) -> Markup:
    pages = [image_tag("jpeg", page, "picture page") for page in pdf.pages(data)]
    return Markup("".join(pages)) + Markup(
        f'<p class="soft">Pages shown: {len(pages)}. If any is missing, download the file.</p>'
    )
