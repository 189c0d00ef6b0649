"""The rubric that an author writes beside a question."""

import shutil

import nbformat
import pytest

from autograder.errors import UserError
from autograder.release.assignment import compose
from autograder.release.lab import built_in_labs, load_lab
from autograder.settings import Settings
from autograder.templating import TEMPLATES


@pytest.fixture
def composed(tmp_path):
    def compose_with(rubric, question="why_scale", **settings):
        folder = shutil.copytree(TEMPLATES / "starter", tmp_path / "starter")
        notebook = nbformat.read(folder / "starter.ipynb", 4)
        cell = next(cell for cell in notebook.cells if f"name: {question}" in cell.source)
        cell.source = cell.source.partition("\nrubric:")[0] + f"\n{rubric}"
        nbformat.write(notebook, folder / "starter.ipynb")
        return compose(load_lab(str(folder)), Settings(**settings)).written[0]

    return compose_with


@pytest.mark.parametrize("lab", built_in_labs())
def test_each_of_our_questions_has_a_rubric_that_adds_up(lab):
    for question in compose(load_lab(lab), Settings()).written:
        assert sum(item.points for item in question.rubric) == question.points


def test_students_are_not_given_it(starter):
    [question] = starter.release.written
    files = [path for path in (starter.folder / "student").rglob("*") if path.is_file()]
    assert len(question.rubric) == 2
    assert not any(question.rubric[1].text.encode() in path.read_bytes() for path in files)


def test_it_is_scaled_with_the_question(composed):
    rubric = "rubric:\n- {points: 2, text: Right}\n- {points: -0.5, text: Sloppy}"
    assert [item.points for item in composed(rubric, points={"why_scale": 6}).rubric] == [6, -1.5]


def test_it_may_be_left_out(composed):
    assert composed("").rubric == ()


@pytest.mark.parametrize(
    "rubric, cause",
    [
        ("rubric:\n- Right", "each with `points` and `text`"),
        ("rubric:\n- {points: 1, text: Half}", "come to 1, short of the 2 points"),
        ("rubric:\n- {points: 1, text: Same}\n- {points: 1, text: Same}", "a text of its own"),
        ("rubric:\n- {points: .inf, text: All}", "must be a number"),
        ("rubric:\n- points: 2\n  text: Hinge: flat", "in single quotes"),
    ],
)
def test_a_faulty_one_is_refused_with_its_cause(composed, rubric, cause):
    with pytest.raises(UserError, match=cause):
        composed(rubric)


def test_an_exercise_has_none(composed):
    with pytest.raises(UserError, match="only a written question"):
        composed("rubric: []", "negative_margin")
