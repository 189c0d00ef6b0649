"""Fresh draws in `grader.check`, and the laws' frozen draws in a mark."""

import _thread
import random
import shutil
import sys
import time
from dataclasses import replace
from itertools import islice

import matplotlib.pyplot as plt
import numpy as np
import pytest

import svm_reference as reference
from autograder.kit import grader as grader_module
from autograder.kit.edition import Edition
from autograder.kit.grader import Grader
from autograder.kit.laws.drawing import draws
from autograder.kit.laws.findings import Effort
from autograder.kit.plain import encode
from autograder.release.trials import try_answer
from tests.solutions.trying import frozen
from tests.support import run

PNG = b"\x89PNG"


@pytest.fixture
def checker(monkeypatch):
    """Checks one exercise of a lab. Time is ample, so that a busy machine changes nothing."""
    monkeypatch.setattr(grader_module, "THOROUGH", Effort(drawing=60, shrinking=60))

    def make(lab, name):
        question = frozen(lab, name)
        public = [case for case in question.cases if case.public]
        edition = Edition(
            lab=lab,
            release="",
            exercises={name: replace(question, cases=public)},
            hidden={name: len(question.cases) - len(public)},
            written=[],
            libraries=["numpy", "matplotlib"],
            statement_seconds=10,
            cells=[],
            files=[],
            prompts={},
        )
        monkeypatch.setattr(Edition, "of", lambda lab: edition)
        grader = Grader(lab)

        def check(source, namespace=None):
            namespace = {} if namespace is None else namespace
            seen = {encode(call) for case in public for call in case.calls}
            namespace |= {"__name__": "__main__", "np": np}
            namespace["is_fresh"] = lambda *args: encode(list(args)) not in seen
            exec(source, namespace)
            return grader.check(name, namespace)

        return check

    return make


@pytest.fixture
def distance(checker):
    return checker("margins", "signed_distance")


RIGHT = "def signed_distance(X, w, b): return (X @ w + b) / np.hypot.reduce(w)"
WRONG_WHEN_FRESH = """
def signed_distance(X, w, b):
    distances = (X @ w + b) / np.hypot.reduce(w)
    return abs(distances) if is_fresh(X, w, b) else distances
"""


def when_fresh(statement):
    return f"""
def signed_distance(X, w, b):
    global calls
    if is_fresh(X, w, b):
        {statement}
    return (X @ w + b) / np.hypot.reduce(w)
"""


def test_a_right_answer_is_told_its_laws(distance):
    check = distance(RIGHT)
    assert check.passed_all
    assert "held on 6 fixed draws, and 200 fresh ones" in check.details
    assert "scale invariance: Multiplying w and b" in check.details
    assert not check.picture


def test_a_failure_on_a_fresh_draw_is_shrunk_stated_and_drawn(distance):
    check = distance(WRONG_WHEN_FRESH)
    assert not check.passed_all
    assert "fails on a fresh draw" in check.headline
    assert "Broken law, " in check.details
    assert len(check.inputs["X"]) == 2
    assert check.picture.startswith(PNG)
    assert "data:image/png;base64," in check._repr_html_()
    assert check.receipts[0].passed == ("all cases",)  # grading sees only the frozen draws


def test_a_wrong_answer_keeps_its_hint_and_gains_a_small_case(distance):
    check = distance("def signed_distance(X, w, b): return abs(X @ w + b) / np.hypot.reduce(w)")
    assert "the example in the docstring" in check.details
    assert "which side a point is on" in check.details
    assert "your distance is 1, but the law needs -1" in check.details
    assert check.details.count("Broken law") == 1
    assert check.inputs["b"] == -5


def test_a_counterexample_is_tried_again_until_it_is_mended(distance, monkeypatch):
    first = distance(WRONG_WHEN_FRESH)
    monkeypatch.setattr("autograder.kit.laws.fresh.DRAWS", 0)
    assert distance(WRONG_WHEN_FRESH).details == first.details
    assert distance(RIGHT).passed_all


def test_an_error_on_a_fresh_draw_is_not_called_a_broken_law(distance):
    check = distance(when_fresh("1 / 0"))
    assert not check.passed_all
    assert "ZeroDivisionError" in check.details
    assert "Broken law" not in check.details


def test_an_answer_that_fails_at_random_is_still_reported(distance):
    check = distance(when_fresh("X = X + (np.random.default_rng().random() < 0.5)"))
    assert not check.passed_all
    assert "Broken law" in check.details


def test_an_answer_that_crashes_in_public_meets_no_fresh_draw(distance):
    source = "def signed_distance(*a): assert is_fresh(*a); raise SystemExit"
    assert "exit()" not in distance(source).details


def test_fresh_draws_leave_no_trace(distance, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng, log, totals = np.random.default_rng(1), ["mine"], np.zeros(2)
    namespace = {"rng": rng, "log": log, "totals": totals, "calls": 0, "plt": plt, "random": random}
    states = random.getstate(), np.random.get_state()[1].copy(), rng.bit_generator.state
    figures = plt.get_fignums()
    meddling = "calls += 1; log.append(rng.random() + np.random.rand() + random.random()); "
    meddling += "totals[0] += 1; plt.figure('mine'); X = X + 1"
    assert not distance(when_fresh(meddling), namespace).passed_all
    assert (namespace["calls"], log, totals.tolist()) == (0, ["mine"], [0, 0])
    assert (random.getstate(), rng.bit_generator.state) == (states[0], states[2])
    assert (np.random.get_state()[1] == states[1]).all()
    assert plt.get_fignums() == figures
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("statement", "words"),
    [("interrupt(); sleep(0.1)", "You stopped"), ("while True: sleep(0.01)", "a call that took")],
)
def test_fresh_draws_can_be_stopped_and_then_accuse_nobody(distance, statement, words):
    namespace = {"interrupt": _thread.interrupt_main, "sleep": time.sleep}
    check = distance(when_fresh(statement), namespace)
    assert check.passed_all
    assert words in check.details
    assert "X = [[" in check.details


def test_only_a_wrong_solver_meets_tiny_problems(checker, monkeypatch):
    monkeypatch.setattr("autograder.kit.laws.fresh.DRAWS", 20)
    solver = checker("duality", "solve_dual")
    stalls_when_tiny = "def solve_dual(K, y, C): return solve(K, y, C) * (len(y) >= 20)"
    namespace = {"solve": lambda *args: reference.solve_dual(*args)}
    assert solver(stalls_when_tiny, namespace).passed_all
    check = solver("def solve_dual(K, y, C): return solve(2 * K, y, C)", namespace)
    assert "Broken law, strong duality" in check.details
    assert "One optimum is" in check.details
    assert check.picture.startswith(PNG)


def test_a_seed_fixes_the_draws():
    question = frozen("margins", "signed_distance")

    def drawn(seed):
        return encode([case.calls for case in islice(draws(question, question.laws[0], seed), 5)])

    assert drawn(1) == drawn(1) != drawn(2)


def test_a_frozen_draw_costs_its_part_and_the_feedback_names_the_law():
    question = frozen("duality", "duality_gap")
    drawn = {encode(case.calls[0]) for case in question.cases if case.law == "zero gap"}

    def answer(*args):
        return reference.duality_gap(*args) + (encode(list(args)) in drawn)

    mark = try_answer(question, answer).mark()
    assert mark.score == 0
    assert mark.parts[0].laws == {"zero gap": False, "weak duality": True}
    assert "Broken law, zero gap: Strong duality" in mark.feedback
    assert try_answer(question.keeping_laws(()), answer).mark().passed


def test_a_blank_answer_breaks_no_law():
    mark = try_answer(frozen("duality", "duality_gap"), lambda *args: None).mark()
    assert mark.parts[0].laws == {}


STUDENT = """
import sys
sys.modules.update(autograder=None, svm_reference=None)
{first}
from svmkit.grader import Grader
def functional_margins(X, y, w, b): return {result}
check = Grader("starter").check("functional_margins")
print(check, len(check.picture) > 0)
"""


def as_a_student(starter, folder, result, first=""):
    folder = shutil.copytree(starter.folder / "student", folder / "lab")
    before = set(folder.rglob("*"))
    output = run(sys.executable, "-B", "-c", STUDENT.format(first=first, result=result), cwd=folder)
    assert set(folder.rglob("*")) == before
    return output


def test_in_a_download(starter, tmp_path):
    output = as_a_student(starter, tmp_path, "X @ w + b")
    assert "Broken law, opposite labels" in output
    assert "and again, with y = " in output
    assert output.endswith("True\n")


def test_without_hypothesis(starter, tmp_path):
    output = as_a_student(starter, tmp_path, "y * (X @ w + b)", "sys.modules['hypothesis'] = None")
    assert "passes every public check" in output
    assert "held on 3 fixed draws:" in output
    assert "pip install hypothesis" in output


def test_what_an_unfinished_answer_printed_is_shown(distance):
    assert "It printed:\n  so far" in distance("def signed_distance(*a): print('so far')").details


@pytest.mark.parametrize("b", ["0.375", "1e300", "np.nan"])
def test_any_intercept_can_be_drawn(checker, b):
    check = checker("duality", "recover_bias")(f"def recover_bias(*args): return {b}")
    assert "Broken law, KKT" in check.details
    assert check.picture.startswith(PNG)
