"""Laws as an author writes them, and as a release stores and revises them."""

import shutil
import sys
from textwrap import dedent

import pytest

from autograder.errors import UserError
from autograder.kit.edition import Edition
from autograder.release.audit import audit
from autograder.release.freeze import freeze
from autograder.release.lab import load_lab
from autograder.release.pipeline import draft
from autograder.release.revise import revise, same
from autograder.templating import TEMPLATES
from tests.manual.pages import DOCS
from tests.support import put, run

NAME = "functional_margins"
LAWS = f"laws/{NAME}.py"


@pytest.fixture
def lab(tmp_path):
    return shutil.copytree(TEMPLATES / "starter", tmp_path / "starter")


def edit(lab, old, new):
    text = (lab / LAWS).read_text()
    assert old in text
    put(lab, {LAWS: text.replace(old, new)})


def errors_of(lab, name=NAME):
    try:
        loaded = load_lab(str(lab))
        return "\n".join(audit(loaded.exercises[name], freeze(loaded, name, 0)).errors)
    except UserError as error:
        return str(error)


def test_the_documented_law_is_under_ten_lines_and_works(lab):
    exercise, law = (DOCS[page].first_block("python") for page in ("authors", "laws"))
    assert len([line for line in law.splitlines() if line]) < 10
    put(lab, {"exercises/squared_hinge.py": exercise, "laws/squared_hinge.py": law})
    assert errors_of(lab, "squared_hinge") == ""
    assert len(freeze(load_lab(str(lab)), "squared_hinge", 0).question.laws) == 1


def test_laws_leave_the_other_cases_as_they_were(lab):
    with_laws = freeze(load_lab(str(lab)), NAME, 5).question
    shutil.rmtree(lab / "laws")
    without = freeze(load_lab(str(lab)), NAME, 5).question
    assert [case.law for case in with_laws.cases].count("opposite labels") == 3
    assert same(*(list(map(vars, q.keeping_laws(()).cases)) for q in (with_laws, without)), 0)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("-first", "first", "fails on a fresh draw"),
        ('"""Giving a point the other label negates its margin."""', "", "needs a docstring"),
        ("@law(flipped)", "", "states no law"),
        ("@law(flipped)", "@law(flipped, part='al cases')", "all cases"),
        ("@law(flipped)", "@law(flipped, frozen=0)", "at least one frozen draw"),
        ("from typing", "import hypothesis\nfrom typing", "uses Hypothesis as it loads"),
        ("def flipped", "N = small.points()\ndef flipped", "uses Hypothesis as it loads"),
        ("from typing", "import svm_reference\nfrom typing", "which students do not have"),
        ("from typing", f"from ..exercises.{NAME} import cases\nfrom typing", "can import only"),
        ("array(got[0], case.y.shape)", "array(got[0][:], case.y.shape)", "the judge raises"),
    ],
)
def test_a_faulty_law_stops_the_release(lab, old, new, message):
    edit(lab, old, new)
    assert message in errors_of(lab)


def test_a_misspelt_file_is_noticed_and_a_deleted_exercises_is_not(lab):
    (lab / LAWS).rename(lab / "laws/functional_margin.py")
    assert NAME in errors_of(lab)
    (lab / "laws/functional_margin.py").rename(lab / "laws/gone.py")
    assert errors_of(lab) == ""


def test_a_law_that_holds_the_formula_is_a_leak(lab):
    formula = "    return [label * (np.dot(w, x) + b) for x, label in zip(X, y, strict=True)]"
    edit(lab, "@law(flipped)", f"def want(X, y, w, b):\n{formula}\n@law(flipped)")
    assert any(LAWS in leak for leak in draft(load_lab(str(lab)), 1).leaks)


def test_a_revision_adds_no_law_and_announces_a_changed_one(lab):
    def release():
        return draft(load_lab(str(lab)), 1).release

    first = release()
    assert revise(first, first)[1] == ["No exercise changed."]
    edit(lab, "0.01", "0.02")
    assert revise(release(), first)[1] == [f"Changed: {NAME}"]

    shutil.rmtree(lab / "laws")
    lawless = release()
    revised, changes = revise(first, lawless)
    assert changes == ["No exercise changed.", f"Left out, as new laws of {NAME}: opposite labels"]
    assert revised.exercises[0].cases is lawless.exercises[0].cases
    students = Edition.decoded(revised.kit["svmkit/starter.json"]).exercises[NAME]
    assert (students.laws, len(students.cases)) == ([], 2)


def test_pytest_names_the_laws_and_grading_needs_no_hypothesis(starter, tmp_path):
    wrong = f"def {NAME}(X, y, w, b): return X @ w + b"
    put(tmp_path, {"a.ipynb": starter.notebook(**{NAME: wrong})})
    script = """
    import sys, pytest
    status = pytest.main(["-p", "no:hypothesispytest", "-k", "opposite_labels", *sys.argv[1:]])
    print("Imported:", "hypothesis" in sys.modules)
    sys.exit(status)
    """
    options = f"--svmlab-release={starter.folder}", "--svmlab-submission=a.ipynb"
    output = run(sys.executable, "-c", dedent(script), *options, cwd=tmp_path, code=1)
    assert "Imported: False" in output
    assert "1 failed, 1 deselected" in output
    assert "Broken law, opposite labels: Giving a point" in output
    assert "opposite labels: broken" in output
