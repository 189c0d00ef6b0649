"""The autograder tells our faults from students', and refuses an unsafe or unfair machine."""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest

from autograder.errors import UserError
from autograder.grading.autograder import Autograder, Job
from autograder.model.result import Fault, Submission
from autograder.runner import canary, options
from tests.grading.marking import graded, verdicts
from tests.support import SVMLAB, as_bytes, leftovers, put, svmlab

NAME = "functional_margins"
DEF = f"def {NAME}(X, y, w, b):\n"
WRONG = f"{DEF}    return X @ w + b"


def test_killing_the_batch_ends_a_looping_worker(starter, tmp_path):
    loop = f"{DEF}    open('started', 'w').close()\n    while True: pass"
    put(tmp_path, {"a.ipynb": starter.notebook(**{NAME: loop}), "tmp/.keep": ""})
    command = SVMLAB, "grade", starter.folder, tmp_path / "a.ipynb", "--out", tmp_path / "out"
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path / "tmp")}) as process:
        try:
            while not list(tmp_path.glob("tmp/*/scratch/started")):
                assert process.poll() is None
                time.sleep(0.01)
        finally:
            process.kill()
    assert not leftovers(tmp_path)
    assert not list(tmp_path.glob("tmp/svmlab*"))


def test_a_spent_budget_goes_to_the_ta(starter, tmp_path):
    put(
        tmp_path,
        {
            "a.ipynb": starter.notebook(last="import time, os\nos.getpid(time.sleep(99))"),
            "c.toml": "limits.submission_seconds = 0.3",
        },
    )
    row = starter.grade(
        tmp_path / "a.ipynb", tmp_path / "out", "--config", tmp_path / "c.toml"
    ).rows["a"]
    assert row["status"].startswith("needs review")
    assert (row["total"], row[NAME]) == ("", "")


def test_a_ready_made_svm_goes_to_the_ta_but_may_be_used_elsewhere(released, tmp_path):
    lab = released("duality")
    cheat = """
    from sklearn import svm
    def fit(K, y, C): return svm.SVC(C=C, kernel="precomputed").fit(K, y)
    def solve_dual(K, y, C):
        model, alpha = fit(K, y, C), np.zeros(len(y))
        alpha[model.support_] = abs(model.dual_coef_[0])
        return alpha
    """
    compares = lab.notebook(last="from sklearn.svm import SVC\nSVC().fit(np.eye(2), [0, 1])")
    put(
        tmp_path / "class",
        {"cheat.ipynb": lab.notebook(solve_dual=cheat), "compares.ipynb": compares},
    )
    graded = lab.grade(tmp_path / "class", tmp_path / "out")
    assert graded.rows["cheat"]["status"].startswith("needs review: solve_dual: it uses SVC")
    assert not graded.lost("compares")
    assert "cheat,,solve_dual" in (graded.out / "marks.csv").read_text()


def test_a_missing_library_stops_the_batch(starter, tmp_path):
    put(tmp_path, {"a.ipynb": starter.notebook(), "c.toml": 'libraries = ["numpy", "absent"]'})
    args = (
        starter.folder,
        tmp_path / "a.ipynb",
        "--out",
        tmp_path / "out",
        "--config",
        tmp_path / "c.toml",
    )
    assert "permits absent" in svmlab("grade", *args, code=1)
    assert not (tmp_path / "out" / "grades.csv").exists()


def test_no_confinement_or_a_leaky_one_is_refused(starter, monkeypatch):
    with pytest.raises(UserError, match="can read private files"):
        Autograder(Job(starter.release, private=[Path(json.__file__)]))
    monkeypatch.setattr(options, "landlock_version", lambda: 0)
    with pytest.raises(UserError, match="--unconfined"):
        Autograder(Job(starter.release))
    with Autograder(Job(starter.release, unconfined=True)) as trusting:
        assert not verdicts(graded(trusting, starter.notebook()))


def test_a_library_that_fails_on_this_machine_costs_nobody_a_mark(starter, monkeypatch):
    crash = "import os; os.abort()"
    monkeypatch.setitem(canary.DRILLS, "scipy", crash)
    with Autograder(Job(starter.release)) as autograder:
        uses_it = as_bytes(starter.notebook(**{NAME: f"import scipy\n{WRONG} * scipy.one"}))
        result = autograder.grade(Submission("al", {"a.ipynb": uses_it}))
        assert isinstance(result, Fault)
        assert "scipy does not work in a worker" in result.reason
        assert verdicts(graded(autograder, starter.notebook(**{NAME: WRONG}))) == {NAME: "lost"}
    monkeypatch.setitem(canary.DRILLS, "numpy", "right = False")
    with pytest.raises(UserError, match="numpy computes wrong results"):
        Autograder(Job(starter.release))


def test_a_worker_may_set_its_own_affinity_as_openmp_does_but_nobody_elses(starter):
    def setting(pid):
        call = f"os.sched_setaffinity({pid}, os.sched_getaffinity(0))"
        return starter.notebook(**{NAME: f"import os\n{DEF}    {call}\n    return y * (X @ w + b)"})

    with Autograder(Job(starter.release)) as autograder:
        assert not verdicts(graded(autograder, setting(0)))
        assert verdicts(graded(autograder, setting("os.getppid()"))) == {NAME: "SYSTEM"}


def test_doctor_and_explain(starter, tmp_path):
    report = svmlab("doctor")
    assert "cannot open sockets" in report
    assert "each run in a worker: numpy, scipy, matplotlib, pandas, sklearn, cvxopt" in report
    put(tmp_path, {"al.ipynb": starter.notebook(**{NAME: WRONG})})
    output = svmlab("explain", starter.folder, tmp_path, "AL", NAME)
    for words in (
        "0 of 2",
        "return X @ w + b",
        f"Case {len(starter.release.exercises[0].cases)} (hidden",
        "returned = array([ 6., -1.,  4.])",
        "Hint:",
    ):
        assert words in output
    assert "Did you mean 'al'" in svmlab("explain", starter.folder, tmp_path, "ali", NAME, code=1)
