"""Ready-made SVMs, another release's notebook, and the checks that the student saved."""

import ast
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell, new_output

from autograder.grading.autograder import Autograder, Job
from tests.grading.marking import DEF, NAME, RIGHT, WRONG, graded, verdicts
from tests.support import put

FIT = """from sklearn.svm import SVC
import numpy as np
def fit(K, y, C):
    model, alpha = SVC(C=C, kernel="precomputed").fit(K, y), np.zeros(len(y))
    alpha[model.support_] = abs(model.dual_coef_[0])
    return alpha
"""
SOLVE = "def solve_dual(K, y, C):\n    return "
READY_MADE = {
    "plain": f"{FIT}{SOLVE}fit(K, y, C)",
    "imported": "from helpers import fit as solve_dual",
    "by module": f"import helpers\n{SOLVE}helpers.fit(K, y, C)",
    "imported inside": "def solve_dual(*args):\n    import helpers\n    return helpers.fit(*args)",
    "aliased": f"{FIT.replace('import SVC', 'import SVC as M').replace('= SVC', '= M')}"
    "solve_dual = fit",
    "partial": f"{FIT}from functools import partial\nsolve_dual = fit\n"
    "solve_dual = partial(solve_dual)",
    "set on a class": f"{FIT}class M: pass\nM.fit = fit\n{SOLVE}M.fit(K, y, C)",
    "in a dict": f"{FIT}ways = dict(best=fit)\n{SOLVE}ways['best'](K, y, C)",
}
PLAY = """
import sys
from IPython import InteractiveShell
sys.path[:0] = sys.argv[1:3]
shell = InteractiveShell.instance()
for cell in ["import numpy as np", "from svmkit.grader import Grader", *sys.argv[3:]]:
    result = shell.run_cell(cell, store_history=True, silent=False).result
    if hasattr(result, "headline"):
        print("HTML", repr(result._repr_html_()))
"""


def checks_shown(lab, folder, *cells):
    """The HTML of each check, from a real IPython that runs these cells."""
    setup = f"grader = Grader({lab.release.name!r})"
    command = [sys.executable, "-B", "-c", PLAY, lab.folder / "student", folder, setup, *cells]
    output = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    return [ast.literal_eval(line[5:]) for line in output.splitlines() if line.startswith("HTML ")]


def showing(notebook, html):
    outputs = [new_output("display_data", {"text/html": html})]
    notebook.cells.append(new_code_cell("pass", outputs=outputs))
    return notebook


@pytest.fixture(scope="module")
def duality(released):
    lab = released("duality")
    with Autograder(Job(lab.release)) as autograder:
        yield lab, autograder


def test_a_ready_made_svm_is_held_however_it_is_reached_and_the_check_agrees(duality, tmp_path):
    lab, autograder = duality
    for way, answer in READY_MADE.items():
        result = graded(autograder, lab.notebook(solve_dual=answer), {"helpers.py": FIT})
        assert verdicts(result) == {"solve_dual": "RuledOut"}, way
        assert "SVC" in result.answers["solve_dual"].doubt.reason
    written = lab.notebook(
        first=f"%%writefile helpers.py\n{FIT}", solve_dual=READY_MADE["imported"]
    )
    assert verdicts(graded(autograder, written)) == {"solve_dual": "RuledOut"}

    cells = [f"{answer}\ngrader.check('solve_dual')" for answer in READY_MADE.values()]
    shown = checks_shown(lab, put(tmp_path, {"helpers.py": FIT}), *cells)
    assert ["✗ solve_dual: it uses SVC" in html for html in shown] == [True] * len(cells)


def test_a_ready_made_svm_may_be_used_to_compare(duality):
    lab, autograder = duality
    own = next(c.source for c in lab.solutions.cells if "def solve_dual" in c.source)
    compares = f"{FIT}fit(np.eye(2), [-1, 1], 1)"
    own_class = f"{own}\nclass SVC:\n    fit = solve_dual\n{SOLVE}SVC.fit(K, y, C)"
    for notebook, files in (
        (lab.notebook(last=compares), {}),
        (lab.notebook(solve_dual="from helpers import solve_dual"), {"helpers.py": FIT + own}),
        (lab.notebook(solve_dual=own_class), {}),
    ):
        assert not verdicts(graded(autograder, notebook, files))


def test_another_releases_notebook_is_held_with_the_cause(autograder, margins):
    notebook = margins.notebook()
    setup = next(cell for cell in notebook.cells if "Grader(" in cell.source)
    setup.source = setup.source.replace(margins.release.id, "0a1b2c3d")
    result = graded(autograder, notebook)
    assert set(verdicts(result).values()) == {"OtherRelease"}
    assert "another release" in result.answers["margin_by_hand"].doubt.reason


def test_without_a_stamp_the_by_hand_numbers_show_the_release(autograder, margins):
    notebook = margins.notebook(margin_by_hand="margin_by_hand = [9, 9], 9")
    notebook.cells = [cell for cell in notebook.cells if "Grader(" not in cell.source]
    assert verdicts(graded(autograder, notebook)) == {"margin_by_hand": "lost"}
    prompt = next(e for e in margins.release.exercises if e.name == "margin_by_hand").prompt
    question = next(cell for cell in notebook.cells if prompt in cell.source)
    question.source = question.source.replace(prompt, prompt.replace("(", "(1"))
    assert verdicts(graded(autograder, notebook))["margin_by_hand"] == "OtherRelease"


def test_a_check_that_passed_on_the_same_code_holds_the_answer(autograder, margins, tmp_path):
    by_norm = f"{DEF}    return (X @ w + b) / norm(w)"
    by_helper = f"{DEF}    return (X @ w + b) / length(w)"
    helper = "def length(w):\n    return np.sqrt(w @ w)"
    right = next(e for e in margins.release.exercises if e.name == "slack_of_one").cases[-1].want
    other = f"slack_of_one = {'a' if right != 'a' else 'b'!r}"
    choice, check = f"slack_of_one = {right!r}", f"grader.check({NAME!r})"
    stale, plain, helped, failing, chosen = checks_shown(
        margins,
        tmp_path,
        *("from numpy.linalg import norm", by_norm, check, RIGHT, check),
        *(helper, by_helper, check, WRONG, check, choice, "grader.check('slack_of_one')"),
    )

    def outcome(html, **cells):
        return verdicts(graded(autograder, showing(margins.notebook(**cells), html)))

    held, lost = {NAME: "PassedForStudent"}, {NAME: "lost"}
    assert outcome(stale, **{NAME: by_norm}) == held  # the import's cell was deleted
    assert outcome(helped, **{NAME: by_helper}) == held  # and so was the helper's
    assert outcome(plain, **{NAME: RIGHT}, last=WRONG) == held  # an old attempt further down
    assert outcome(plain, **{NAME: RIGHT}) == {}
    assert outcome(plain, **{NAME: f"{RIGHT} * 2"}) == lost  # edited since
    assert outcome(helped, **{NAME: f"{helper} * 2\n{by_helper}"}) == lost
    assert outcome(failing, **{NAME: WRONG}) == lost
    assert outcome(chosen, slack_of_one=choice, last=other) == {"slack_of_one": "PassedForStudent"}
    assert outcome(chosen, slack_of_one=other) == {"slack_of_one": "lost"}

    answer = graded(autograder, showing(margins.notebook(**{NAME: by_norm}), stale)).answers[NAME]
    assert answer.mark.score == 0
    assert answer.doubt.receipt.code[NAME].strip() == by_norm
    assert answer.doubt.receipt.versions["numpy"] == answer.doubt.versions["numpy"]

    # Gradescope tells of a hold at once, which must not say whether a forged value is right.
    notebook = showing(margins.notebook(slack_of_one=choice, last=other), chosen)
    assert not graded(autograder, notebook).answers["slack_of_one"].doubt.in_public
    assert answer.doubt.in_public

    # On the grader's own NumPy, an old idiom failed for the student too.
    assert outcome(failing, **{NAME: f"{RIGHT} * np.mat(1)"}) == lost


@pytest.mark.parametrize("token", ["AAAA", "e30=", "W10=", "=", "x" * 999])
def test_a_damaged_receipt_is_ignored(autograder, margins, token):
    notebook = showing(margins.notebook(**{NAME: WRONG}), f"svmlab-receipt:{token}")
    assert verdicts(graded(autograder, notebook)) == {NAME: "lost"}
