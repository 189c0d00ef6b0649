"""Gradescope has no unscored state, so a score that is not a mark must say so."""

from msgspec.structs import replace

from autograder.frontends.gradescope import results
from autograder.frontends.single import grade_one
from autograder.model.doubts import OutOfTime, RuledOut
from tests.support import put
from tests.term import CHOICE, NAME


def before_publishing(found):
    return [found["output"], *(test for test in found["tests"] if test["visibility"] == "visible")]


def test_a_held_exercise_makes_the_score_provisional(starter, tmp_path):
    notebook = starter.notebook(negative_margin=f"{CHOICE} = 'a'")
    graded = grade_one(starter.release, put(tmp_path, {"a.ipynb": notebook}), [])

    def held(name, doubt):
        answers = graded.answers | {name: replace(graded.answers[name], doubt=doubt)}
        return results(replace(graded, answers=answers))

    settled = results(graded)
    assert settled["score"] == 2
    assert "Provisional" not in str(settled)

    found = held(NAME, RuledOut(("SVC",), in_public=True))
    assert found["score"] == 0
    assert found["output"].startswith("Provisional score")
    assert f"{NAME}, because it uses SVC" in found["output"]
    assert "score" not in next(test for test in found["tests"] if test["name"] == NAME)

    found = held(CHOICE, OutOfTime())  # to show this hold at once would say that (a) is wrong
    assert found["score"] == 2
    assert f"{CHOICE}, because" in found["tests"][0]["output"]
    assert before_publishing(found) == before_publishing(settled)


def test_a_failed_grading_is_within_the_spec_and_plainly_no_mark(starter, tmp_path):
    root = starter.as_on_gradescope(tmp_path, {"a.pdf": "%PDF"})
    for found in (starter.run_autograder(root), starter.run_autograder(root, "false", code=1)):
        assert found["output"].startswith("Provisional score: this 0 is not a mark.")
        assert found["score"] == 0
        assert [(test["name"], test["max_score"]) for test in found["tests"]] == [
            ("Provisional score", 0)
        ]
