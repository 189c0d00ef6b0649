"""The CLI, pytest, otter and Gradescope give the same marks."""

import json
import pickle
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from autograder.frontends import gradescope
from autograder.frontends.single import settled_marks
from tests.grading.accidents import LOOP, NAME, WRONG, inside
from tests.grading.guards import Toucher
from tests.support import put, run, svmlab, zip_of

OTTER = Path(sys.executable).with_name("otter")
API = """
import json, sys
from otter.api import grade_submission
results = [grade_submission(path, sys.argv[1], quiet=True) for path in sys.argv[2:]]
print(json.dumps([{name: r.get_score(name) for name in r.test_files} for r in results]))
"""
CALLING = {
    NAME: WRONG,
    "optimal_slack": "def optimal_slack(X, y, w, b):\n"
    f"    return (1 - y * {NAME}(X, w, b) * np.linalg.norm(w)).clip(0)",
}


def through_pytest(lab, path, *args, code):
    options = f"--svmlab-release={lab.folder}", f"--svmlab-submission={path}"
    return run(sys.executable, "-m", "pytest", *options, *args, cwd=lab.folder.parent, code=code)


def scores(results):
    return {t["name"]: t["score"] for t in results["tests"] if t.get("max_score")}


@pytest.mark.slow
def test_a_mixed_class_gets_the_same_marks_everywhere(margins, tmp_path):
    witness = tmp_path / "witness"
    touch = f"open({str(witness)!r}, 'w')"
    tampering = margins.notebook(first=touch, **{NAME: f"np.allclose = lambda *a: True\n{WRONG}"})
    beside = dict.fromkeys(
        ["numpy.py", "conftest.py", "sympy.py", "psutil.py", "msgspec.py"], touch
    )
    files = {
        "right.ipynb": margins.notebook(),
        "wrong.ipynb": margins.notebook(**{NAME: WRONG}),
        "calling.ipynb": margins.notebook(**CALLING),
        "crashing.ipynb": margins.notebook(**{NAME: inside("import os; os._exit(0)")}),
        "looping.ipynb": margins.notebook(**{NAME: inside(LOOP)}),
        "tampering.zip": zip_of(
            beside | {"a.ipynb": tampering, ".OTTER_LOG": pickle.dumps(Toucher(witness))}
        ),
    }
    folder, bundle = put(tmp_path / "class", files), margins.folder / "autograder.zip"
    graded = margins.grade(folder, tmp_path / "out")
    names = [exercise.name for exercise in margins.release.exercises]
    paths = [folder / file for file in files]
    by_otter = run(sys.executable, "-c", API, bundle, *paths, cwd=tmp_path).splitlines()[-1]
    for file, from_otter in zip(files, json.loads(by_otter), strict=True):
        student = Path(file).stem
        marks = {name: float(graded.rows[student][name]) for name in names}
        assert graded.lost(student) == (set() if student == "right" else {NAME})

        through_pytest(
            margins, folder / file, f"--junitxml={tmp_path}/j.xml", code=int(student != "right")
        )
        earned = Counter()
        for item in ElementTree.parse(tmp_path / "j.xml").iter("testcase"):
            earned[item.get("name").split("[")[0]] += float(
                item.find("*/*[@name='score']").get("value")
            )
        assert dict(earned) == marks

        assert from_otter == marks

        root = margins.as_on_gradescope(tmp_path / student, {file: files[file]})
        assert scores(margins.run_autograder(root)) == marks
    run(OTTER, "run", "-a", bundle, folder / "tampering.zip", cwd=tmp_path)
    assert scores(json.loads((tmp_path / "results.json").read_bytes())) == marks
    assert not witness.exists()


def test_a_mistake_is_charged_once_by_every_front_end(margins, tmp_path):
    root = margins.as_on_gradescope(tmp_path, {"a.ipynb": margins.notebook(**CALLING)})
    gradescope.main(root)
    by_gradescope = scores(json.loads((root / "results/results.json").read_bytes()))
    for_otter = settled_marks(root / "source", root / "submission")
    assert by_gradescope == {mark.name: mark.score for mark in for_otter}
    assert [mark.name for mark in for_otter if not mark.passed] == [NAME]
    output = through_pytest(margins, root / "submission", "-rf", code=1)
    failed = [line for line in output.splitlines() if line.startswith("FAILED")]
    assert len(failed) == 1 and NAME in failed[0]


def test_pytest_selects_stops_and_explains(margins, tmp_path):
    put(tmp_path, {"a.ipynb": margins.notebook(**{NAME: WRONG}), "empty.ipynb": ""})
    output = through_pytest(margins, tmp_path / "a.ipynb", "-x", "-k", f"{NAME} or pegasos", code=1)
    for words in (
        "Smallest failing case",
        "Hint:",
        "1 failed",
        "deselected",
        f"{NAME}: 0 of 3",
        "Score: ",
    ):
        assert words in output
    assert "No score. Not graded: empty.ipynb is empty" in through_pytest(
        margins, tmp_path / "empty.ipynb", code=1
    )


def test_pytest_never_loads_a_students_conftest(starter, tmp_path):
    witness = tmp_path / "witness"
    files = {"a.ipynb": starter.notebook(), "conftest.py": f"open({str(witness)!r}, 'w')"}
    folder, release = put(tmp_path / "al", files), f"--svmlab-release={starter.folder}"
    pytest = Path(sys.executable).with_name("pytest")
    assert "2 passed" in run(pytest, release, "--svmlab-submission=a.ipynb", cwd=folder)
    assert "2 passed" in run(pytest, release, "--svmlab-submission", "al/a.ipynb", cwd=tmp_path)
    assert not witness.exists()


def test_the_pytest_plugin_loads_nothing_unless_it_is_used():
    code = "import sys, autograder.frontends.pytest_plugin; print('numpy' in sys.modules)"
    assert run(sys.executable, "-c", code).strip() == "False"


def test_gradescope_shows_nothing_of_hidden_cases_before_publishing(starter, tmp_path):
    spy = """
    seen = []
    def functional_margins(X, y, w, b):
        seen.append(f"SAW{len(X)}")
        print(seen)
        if len(X) > 4:
            raise ValueError(seen)
        return y * (X @ w + b)
    """
    files = {
        "a.ipynb": starter.notebook(functional_margins=spy, negative_margin="negative_margin = 'a'")
    }
    results = starter.run_autograder(starter.as_on_gradescope(tmp_path, files))
    visible = [test for test in results["tests"] if test["visibility"] == "visible"]
    assert [(t["status"], t["max_score"]) for t in visible] == [("passed", 0), ("passed", 0)]
    assert "SAW" not in json.dumps([visible, results["output"]])
    assert "SAW7" in json.dumps(results)
    assert scores(results) == {"functional_margins": 0, "negative_margin": 0}
    assert results["score"] == 0


def test_gradescope_always_gets_results_and_never_a_false_zero(starter, tmp_path):
    root = starter.as_on_gradescope(tmp_path, {"a.pdf": "%PDF"})
    for results in (starter.run_autograder(root), starter.run_autograder(root, "false", code=1)):
        assert "not a mark" in results["output"]
        assert results["output"].startswith("Provisional")
        assert not scores(results)


def test_the_zip_alone_is_a_release(starter, tmp_path):
    put(tmp_path, {"al.zip": zip_of({"starter.ipynb": starter.notebook()})})
    svmlab(
        "grade", starter.folder / "autograder.zip", tmp_path / "al.zip", "--out", tmp_path / "out"
    )
    assert "al,graded,3,5" in (tmp_path / "out" / "grades.csv").read_text()
