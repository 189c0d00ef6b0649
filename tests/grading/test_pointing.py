"""Pointing at the line, in grading."""

from dataclasses import replace

from autograder.grading.autograder import Autograder, Job
from autograder.grading.pointing import Pointing
from autograder.reports.results_json import answer_entry
from autograder.settings import changed
from tests.grading.marking import DEF, NAME, graded, verdicts

SLIP = f"{DEF}    scores = X @ w - b\n    return scores / np.linalg.norm(w)"


def test_it_underlines_the_expression_and_never_shows_the_edit(autograder, margins):
    answer = graded(autograder, margins.notebook(signed_distance=SLIP)).answers[NAME]
    entry = answer_entry(answer, answer.mark.score)
    assert entry["score"] == 0
    assert entry["extra_data"]["lines"] == ["scores = X @ w - b"]
    assert entry["output"].endswith(
        "line 2: a small change here would pass.\n  scores = X @ w - b\n           ^^^^^^^^^"
    )
    assert "w + b" not in entry["output"]
    assert answer.public.pointers == answer.mark.pointers


def test_the_same_answer_is_searched_once_wherever_its_cell_is(autograder, margins, monkeypatch):
    slip = SLIP.replace("scores", "f")
    (first,) = (
        graded(autograder, margins.notebook(signed_distance=slip)).answers[NAME].mark.pointers
    )
    monkeypatch.setattr(Pointing, "_search", None)
    notebook = margins.notebook(first="# my notes", signed_distance=f"# mine\n{slip}")
    (second,) = graded(autograder, notebook).answers[NAME].mark.pointers
    assert (second.cell, second.line, second.text) == (first.cell + 1, first.line + 1, first.text)


def test_a_slip_that_only_hidden_cases_catch_stays_out_of_the_public_mark(autograder, margins):
    question = next(e for e in margins.release.exercises if e.name == NAME)
    bias = next(float(case.b) for case in question.cases if not case.public and case.b)
    source = f"{DEF}    if b == {bias}:\n        b = -b\n    return (X @ w + b) / np.sqrt(w @ w)"
    answer = graded(autograder, margins.notebook(signed_distance=source)).answers[NAME]
    assert answer.public.passed
    assert not answer.public.pointers
    assert "b = -b" in answer.mark.lines


def test_a_setting_turns_it_off(margins):
    settings = changed(margins.release.settings, {"point_at_lines": False}, "the test")
    with Autograder(Job(replace(margins.release, settings=settings))) as autograder:
        mark = graded(autograder, margins.notebook(signed_distance=SLIP)).answers[NAME].mark
    assert (mark.score, mark.lines) == (0, ())


def test_a_fault_in_the_search_changes_no_mark(autograder, margins, monkeypatch):
    monkeypatch.setattr(Pointing, "_search", None)
    notebook = margins.notebook(signed_distance=SLIP.replace("scores", "values"))
    assert verdicts(graded(autograder, notebook)) == {NAME: "lost"}


def test_an_edit_that_ends_its_worker_changes_no_mark(autograder, margins):
    source = f"{DEF}    import os\n    if len(X) < 0:\n        os._exit(3)\n    return X @ w"
    assert verdicts(graded(autograder, margins.notebook(signed_distance=source))) == {NAME: "lost"}
    assert not verdicts(graded(autograder, margins.notebook()))


def test_with_no_passing_edit_it_claims_only_what_it_saw(autograder, margins):
    source = f"{DEF}    scores = X.times(w) + b\n    return np.tanh(scores)"
    mark = graded(autograder, margins.notebook(signed_distance=source)).answers[NAME].mark
    assert mark.lines == ("scores = X.times(w) + b",)
    assert "line 2: the error is raised here.\n" in mark.feedback
    assert "would pass" not in mark.feedback


def test_a_missing_file_is_not_blamed_on_the_code(autograder, margins):
    source = f"{DEF}    return np.round((X @ w + b) / np.linalg.norm(w), DIGITS)"
    notebook = margins.notebook(first="DIGITS = int(open('d.txt').read())", signed_distance=source)
    mark = graded(autograder, notebook).answers[NAME].mark
    assert not mark.pointers
    assert "DIGITS was never defined" in mark.feedback and "Did you mean" not in mark.feedback
