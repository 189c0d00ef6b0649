"""Exercises of shapes that the built-in labs do not have."""

from textwrap import dedent

import pandas as pd
import pytest

from autograder.authoring import Case
from autograder.release.freeze import freeze
from autograder.release.lab import load_lab
from autograder.release.pipeline import audit_exercise
from autograder.release.trials import try_answer
from tests.support import put

WARM_UP = """
from autograder.authoring import Case, Exercise
def side(score):
    return {result}
exercise = Exercise(side, points=0)
@exercise.cases
def cases(rng):
    for score in (1.0, -1.0, 3.0, -3.0):
        yield Case(score, public=abs(score) == 1)
@exercise.mistake("Look at the sign.")
def swapped(score):
    return side(-score)
"""


def lab_with(folder, result):
    put(folder, {"mine/exercises/side.py": dedent(WARM_UP).format(result=result)})
    return load_lab(str(folder / "mine"))


@pytest.mark.parametrize("shape", ["{}", "({}, score)", "[{}, 'b']", "dict(side={})"])
def test_a_warm_up_that_returns_text_passes_the_audit(shape, tmp_path):
    lab = lab_with(tmp_path, shape.format("'above' if score > 0 else 'below'"))
    report = audit_exercise(lab, "side", 0)
    assert (report.errors, report.exercise.points) == ([], 0)
    mark = try_answer(report.exercise, lab.exercises["side"].mistakes["swapped"].function).mark()
    assert not mark.passed
    assert "but it should be" in mark.feedback
    assert "Look at the sign." in mark.feedback


def test_points_can_be_given_to_a_warm_up_and_taken_from_an_exercise(tmp_path):
    assert freeze(lab_with(tmp_path, "score"), "side", 0, 3).question.points == 3
    assert freeze(load_lab("margins"), "optimal_slack", 0, 0).question.points == 0


def test_a_data_frame_is_refused_with_the_remedy():
    with pytest.raises(TypeError, match=r"DataFrame .* Pass \.to_numpy\(\)"):
        Case(pd.DataFrame({"a": [1.0]}), 2)
