"""The worked solutions: what they show, and that students get none of it."""

import base64
import io
import re
import shutil
import zipfile
from textwrap import dedent

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from autograder.formats.releases import open_release
from autograder.markdown import to_html
from autograder.release import otter
from autograder.release.folder import write_release
from autograder.release.lab import load_lab
from autograder.release.pipeline import draft
from autograder.release.proving.outputs import Picture, Printed
from autograder.release.solutions_page import solutions_page
from autograder.release.trials import try_answer
from autograder.release.wrapping import breakable
from autograder.settings import Settings
from autograder.templating import TEMPLATES
from tests.marking.conftest import CHROMIUM
from tests.release.selections import lab_named
from tests.support import put

WHY = "The score of every row comes from one matrix product, so no loop is needed."
BY_HAND = """
from autograder.authoring import Answer, Case
from ..judges.form import a_number
def doubled(case): return 2 * case.n
exercise = Answer(doubled, points=1)
exercise.format(a_number)
@exercise.cases
def cases(rng):
    n = int(rng.integers(1000, 9000))
    yield Case(facts={"n": n}, note=f"Double {n}.")
@exercise.working
def working(case): return f"Adding {case.n} to itself is all that it takes to get {2 * case.n}."
"""
FORM = "from autograder.authoring import number\ndef a_number(got, case): number(got, 'It')"
PICTURES = """
import io, ipywidgets
from IPython.display import Markdown, display
from PIL import Image
from autograder.authoring import plots
import numpy as np
@plots.picture
def draw(answer):
    print("before <b>")
    margins = answer(np.eye(2), np.ones(2), np.array([3.0, 4]), 0)
    plots.plt.title(f"Least margin {margins.min():g}")
def explorer():
    png = io.BytesIO()
    Image.new("RGB", (7, 5)).save(png, "png")
    display(Markdown("Typeset $x^2$"), ipywidgets.VBox([ipywidgets.Image(value=png.getvalue())]))
"""


def own_lab(folder, options=None):
    lab = shutil.copytree(
        TEMPLATES / "starter", folder / "starter", ignore=shutil.ignore_patterns("laws")
    )
    put(lab, {"exercises/doubled.py": dedent(BY_HAND), "judges/form.py": FORM})
    put(lab, {"my_pictures.py": PICTURES})
    notebook = nbformat.read(lab / "starter.ipynb", 4)
    raw = nbformat.v4.new_raw_cell
    notebook.cells.insert(6, new_markdown_cell(WHY))
    notebook.cells += [
        raw("# BEGIN QUESTION\nname: doubled"),
        new_markdown_cell("{{doubled}}"),
        raw("# BEGIN SOLUTION"),
        new_code_cell("doubled = 0  # SOLUTION"),
        raw("# END SOLUTION"),
        raw("# END QUESTION"),
        new_code_cell("import my_pictures\nmy_pictures.draw(functional_margins)"),
        new_code_cell("my_pictures.explorer()"),
    ]
    if options:
        next(c for c in notebook.cells if "margin is negative" in c.source).source = options
    nbformat.write(notebook, lab / "starter.ipynb")
    return lab


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worked")
    made = draft(load_lab(str(own_lab(folder))), 1, Settings(variants=3))
    assert made.errors == []
    write_release(made, folder / "out")
    return folder / "out"


def test_the_page_shows_what_the_answers_draw_and_students_get_no_reasoning(out):
    page = BeautifulSoup((out / "private" / "solutions.html").read_bytes(), "html.parser")
    text = page.body.get_text()
    drawn, explorer = page.select("img")
    assert drawn["alt"] == "Least margin 3"
    sizes = [
        Image.open(io.BytesIO(base64.b64decode(image["src"].partition(",")[2]))).size
        for image in (drawn, explorer)
    ]
    assert sizes[0][0] > 400 and sizes[1] == (7, 5)
    assert drawn.find_previous_sibling().get_text() == "before <b>"
    assert explorer.find_previous_sibling().select("math")
    assert not re.search(r"SOLUTION|[▼▲]|Your answer to|grader|student_id|Hand in", text)

    n = int(re.search(r"Double (\d+)", text)[1])
    working = f"Adding {n} to itself is all that it takes to get {2 * n}."
    answers = [block.get_text().strip() for block in page.select(".answer")]
    assert {WHY, f"doubled = {2 * n}", working} <= set(answers)
    assert answers[-3].startswith("Doubling")
    with zipfile.ZipFile(out / "starter-student.zip") as download:
        assert "pip install -r requirements.txt" in download.read("README.md").decode()
        handed_out = b"".join(map(download.read, download.namelist())).decode()
    assert not re.search("no loop is needed|to itself is all|does not tell the class", handed_out)


def test_reasons_follow_their_options_when_those_are_shuffled(tmp_path):
    lab, letters = load_lab(str(own_lab(tmp_path))), set()
    for seed in (4, 5, 6):
        solved = draft(lab, seed, Settings(variants=2, exercises=["negative_margin"])).notebooks
        text = "\n".join(cell.source for cell in solved.solutions.cells)
        right = re.search(r"\((.)\)\*\* misclassified", text)[1]
        assert f"({right}) is right.** The product" in text
        assert re.findall(r"\((.)\) is (?:right|wrong)", text) == ["a", "b"]
        assert "is wrong.** A point of the class" in text
        letters.add(right)
    assert letters == {"a", "b"}


def test_reasoning_among_the_students_files_is_a_leak(tmp_path, monkeypatch):
    lab = own_lab(tmp_path)
    put(lab, {"files/notes.txt": WHY.replace(", ", ",\n")})
    assert draft(load_lab(str(lab)), 1).leaks == [
        f"files/notes.txt holds the worked solutions' line “{WHY[:40]}…”"
    ]

    def without_stripping(cells, assign=otter.assign):
        solutions = assign(cells)[1]
        return nbformat.from_dict(solutions), solutions

    monkeypatch.setattr(otter, "assign", without_stripping)
    leaks = "\n".join(leak for leak in draft(load_lab(str(lab)), 1).leaks if "notebook" in leak)
    assert all(start in leaks for start in ("The score of", "Adding", "The product", "Doubling"))


@pytest.mark.parametrize(
    ("options", "accepted"),
    [
        ("- **(a)** one\n- **(b)** two\n- **(c)** three", "abc"),
        ("Is it (a) one, (b) two or (c) three?", "abc"),
        ("A. one, B. two, C. three", "abcd"),
    ],
)
def test_the_check_takes_every_letter_on_offer_even_one_with_no_hint(tmp_path, options, accepted):
    lab = load_lab(str(own_lab(tmp_path, options)))
    (question,) = draft(lab, 1, Settings(exercises=["negative_margin"])).release.exercises
    passing = [x for x in "abcd" if try_answer(question, x).mark(hidden=False).passed]
    assert "".join(passing) == accepted


def test_a_formula_breaks_between_terms_and_loses_no_symbol():
    html = to_html(r"$$a = -(b + c) - d \quad x \ge 0$$", trusted=True)
    clauses = BeautifulSoup(breakable(html), "html.parser").select(".displayed .clause")
    assert [[term.get_text() for term in clause.select("math")] for clause in clauses] == [
        ["a", "=−(b+c)", "−d"],
        ["x", "≥0"],
    ]
    html = to_html(r"$\displaystyle \left(" + " + ".join(["abc"] * 9) + r"\right)$", trusted=True)
    terms = BeautifulSoup(breakable(html), "html.parser").select("math[displaystyle=true]")
    assert [term.get_text() for term in terms] == ["(abc+abc+abc+abc+abc", "+abc+abc+abc+abc)"]
    cases = r"$$\begin{cases} 1 & \text{if it is inside} \\ 0 & \text{otherwise} \end{cases}$$"
    assert 'stretchy="false"' not in breakable(to_html(cases, trusted=True))


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_the_page_does_not_scroll_sideways_on_a_phone(out):
    """With the longest code, formulas and tables of the labs, and a wide picture."""
    from playwright.sync_api import sync_playwright

    masters = [nbformat.read(lab_named(name).master, 4) for name in ("duality", "kernels")]
    notebook = new_notebook()
    notebook.cells = [cell for master in masters for cell in master.cells]
    png = io.BytesIO()
    Image.new("RGB", (1200, 300)).save(png, "png")
    outputs = {1: [Picture(base64.b64encode(png.getvalue()).decode()), Printed("0.123 " * 40)]}
    with sync_playwright() as running:
        browser = running.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 360, "height": 640})
        page.set_content(solutions_page(open_release(out), notebook, outputs))
        scrolling = page.evaluate(
            """[...document.querySelectorAll("html, .prose, pre, p")]
            .filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent.slice(0, 60))"""
        )
    assert scrolling == []
