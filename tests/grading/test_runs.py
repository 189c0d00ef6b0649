"""Honest notebooks that work in Jupyter get their marks, or go to a TA."""

import json

import pytest
from nbformat.v4 import new_code_cell

from tests.grading.marking import DEF, NAME, RIGHT, WRONG, graded, stub, verdicts

HELPERS = f"import numpy as np\n{RIGHT}"
ONE_BY_OPTION = (
    "def one():\n  from cvxopt import solvers\n  return solvers.options.get('maxiters', 2)"
)
# Each is the cells above a right answer that multiplies its result by ONE.
SETTING_ONE = {
    "experimental import": """
        from sklearn.experimental import enable_halving_search_cv
        from sklearn.model_selection import HalvingGridSearchCV
        ONE = int(HalvingGridSearchCV is not None)""",
    "ClassVar": """
        from dataclasses import dataclass
        from typing import ClassVar
        @dataclass
        class Config:
            zero: ClassVar[int] = 0
            one: int = 0
        ONE = Config(1).one""",
    "InitVar": """
        from dataclasses import InitVar, dataclass
        @dataclass
        class Config:
            half: InitVar[float]
            def __post_init__(self, half): self.one = 2 * half
        ONE = Config(0.5).one""",
    "singledispatch": """
        from fractions import Fraction
        from functools import singledispatch
        from numbers import Real
        @singledispatch
        def one(x): return 0
        @one.register
        def _(x: Real): return 1
        ONE = one(Fraction(1, 2))""",
    "to_csv": """
        import pandas as pd
        pd.DataFrame({"a": [1]}).to_csv("one.csv")
        ONE = pd.read_csv("one.csv").a[0]""",
    "write_text": """
        from pathlib import Path
        path = Path("one.txt")
        Path("one.txt").write_text("1")
        ONE = int(Path("one.txt").read_text())""",
    "SQLite": """
        import sqlite3
        with sqlite3.connect("one.db") as db:
            db.execute("create table constants as select 1")
        ONE, = sqlite3.connect("one.db").execute("select * from constants").fetchone()""",
    "seterr": """
        old = np.seterr(divide="raise")
        ONE = int(np.geterr()["divide"] == "raise")""",
    "walrus": "ONE = 0\n[(ONE := t) for t in (0, 1)]",
    "query": """
        import pandas as pd
        EPS = 0
        ONE = pd.DataFrame({"a": [0, 1]}).query("a != @EPS").a.sum()""",
    "display handle": """
        for ONE in (0, 1):
            display("working", display_id=True).update("done")""",
    "timeit": "r = %timeit -o -n1 -r1 pass\nONE = r.loops",
    "last output": ["3 - 2", "ONE = _"],
    "await": """
        import asyncio
        async def one():
            await asyncio.sleep(0.01)
            return 1
        ONE = await one()""",
    "autoreload": [
        "%load_ext autoreload\n%autoreload 2",
        "%%writefile mine.py\none = 0",
        "import mine, os",
        "%%writefile mine.py\none = 1  # longer, or the cached bytecode would pass for it",
        "import time; time.sleep(0.01)",
        "ONE = mine.one",
    ],
    "widget label": """
        import ipywidgets
        label = ipywidgets.Label()
        for ONE in (0, 1):
            label.value = str(ONE)""",
    "slow search": """
        import time
        def search():
            time.sleep(1.5)
            return 1
        ONE = search()""",
    "warnings as errors": """
        import warnings
        warnings.simplefilter("error")
        ONE = type("One", (), {"__array_ufunc__": None,
                               "__rmul__": lambda self, x: warnings.warn("hm") or x})()""",
    "a barred import and an unknown magic above": [
        "3 - 2",
        "import seaborn\n%load_ext absent\n%matplotlib widget\n!ls\nONE = _",
    ],
    "a check and an export in the student's own cell": [
        "3 - 2",
        f'ONE = _\nok = grader.check("{NAME}").passed_all\nresult = grader.export()',
    ],
}
HELD = {
    "shell command": (
        "SYSTEM",
        [
            "from cvxopt import solvers\nimport matplotlib.pyplot as plt\n!mkdir figs",
            "for n in (1, 2, 100):\n    solvers.options['maxiters'] = n\n"
            "    plt.savefig(f'figs/{n}.png', dpi=5)",
        ],
        f"{RIGHT} * (solvers.options['maxiters'] == 100)",
    ),
    "ThreadPool": (
        "SYSTEM",
        ["from multiprocessing.pool import ThreadPool"],
        f"{RIGHT} * ThreadPool(2).map(abs, [1])[0]",
    ),
    "Pool": (
        "SYSTEM",
        ["import multiprocessing\nONE, = multiprocessing.Pool(2).map(abs, [1])"],
        "",
    ),
    "shell output": ("SYSTEM", ["words = !echo 1\nONE = int(words[0])"], ""),
    "file left at home": ("SYSTEM", ["ONE = np.loadtxt('C:/Users/me/one.txt')"], ""),
    "crash": ("CRASH", ["import ctypes"], f"{RIGHT} * ctypes.string_at(0)"),
    "float of a 1x1": ("OLD_NUMPY", [], f"{RIGHT} * float(np.ones((1, 1)))"),
    "storing a 1x1": ("OLD_NUMPY", ["a = np.zeros(1)\na[0] = np.ones(1)\nONE = a[0]"], ""),
    "no copy": ("OLD_NUMPY", [], f"{RIGHT} * np.array([1], copy=False)"),
    "np.mat": ("OLD_NUMPY", [], f"{RIGHT} * np.mat(1)[0, 0]"),
    "bare mat": ("OLD_NUMPY", ["from numpy import *"], f"{RIGHT} * mat(1)[0, 0]"),
    "max raises": ("OLD_NUMPY", ["from numpy import *"], f"{RIGHT} * max(0, 1.0)"),
    "max misleads": ("OLD_NUMPY", ["from numpy import *"], f"{RIGHT} * (1 + max(-1.0, 0))"),
}
EXPERIMENT = f"for i in range(10**12):\n    np.random.seed(0)\n    {NAME}(np.eye(2), np.ones(2), 0)"
STUDENTS_OWN = {
    "beside an endless experiment": ([], f"{WRONG}\n{EXPERIMENT}"),
    "beside a pip install and a typo": (["!pip install cvxopt"], f"{DEF}    return nrom(w)"),
    "beside a missing file": (["data = np.loadtxt('absent.csv')"], WRONG),
    "beside a crash": (["import ctypes\nctypes.string_at(0)"], WRONG),
    "an endless loop, also called at the top": ([], f"{DEF}    while True: pass\n{NAME}(0, 0, 0)"),
    "float of a whole vector": ([], f"{DEF}    return float(X @ w + b)"),
    "an error inside a library": ([], f"{DEF}    return np.linalg.inv(0 * np.eye(2))"),
    "after a slow search that finishes": (
        ["import time\nONE = time.sleep(1.5) or 1"],
        f"{WRONG} * ONE",
    ),
}


def with_cells(lab, cells, answer):
    notebook = lab.notebook(**{NAME: answer or f"{RIGHT} * ONE"})
    at = next(i for i, cell in enumerate(notebook.cells) if "import numpy" in cell.source) + 1
    cells = [cells] if isinstance(cells, str) else cells
    notebook.cells[at:at] = [new_code_cell(c.replace("\n        ", "\n").strip()) for c in cells]
    return notebook


@pytest.mark.parametrize("habit", SETTING_ONE)
def test_what_the_fast_run_misses_the_full_run_earns(autograder, margins, habit):
    result = graded(autograder, with_cells(margins, SETTING_ONE[habit], ""))
    assert not verdicts(result), result.answers[NAME].mark.feedback
    assert result.answers[NAME].public.passed


@pytest.mark.parametrize(
    ("cell", "files"),
    [
        ("%run -i helpers.py", {"helpers.py": RIGHT}),
        ("%run src/helpers.py", {"src/helpers.py": HELPERS}),
        (f"from src import {NAME}", {"src/__init__.py": HELPERS}),
    ],
)
def test_an_answer_in_a_script(autograder, margins, cell, files):
    assert not verdicts(graded(autograder, with_cells(margins, cell, stub(margins)), files))


@pytest.mark.parametrize(
    ("cells", "answer"),
    [
        ("def one(): return abs(1)", f"{RIGHT} * one()\nraise SystemExit\ndef abs(x): return 2"),
        ("ONE = 1\nraise SystemExit\nONE = 2", ""),
        (
            "old = np.seterr(divide='raise')\ndef one():\n  try: np.ones(1) / 0\n"
            "  except FloatingPointError: return 1\n  return 2",
            f"{RIGHT} * one()",
        ),
        ("ONE = 2\ndef mend():\n  global ONE\n  ONE = 1\n%prun -q mend()", ""),
        (
            "import cvxopt.solvers as theirs\noptions = theirs.options\noptions['maxiters'] = 1",
            f"{ONE_BY_OPTION}\n{RIGHT} * one()",
        ),
        (
            "def options():\n  from cvxopt.solvers import options as theirs\n  return theirs\n"
            "done = options().update(maxiters=1)",
            f"{ONE_BY_OPTION}\n{RIGHT} * one()",
        ),
    ],
)
def test_plain_code_that_returns_a_wrong_value_only_in_the_fast_run(
    autograder, margins, cells, answer
):
    assert not verdicts(graded(autograder, with_cells(margins, cells, answer)))


@pytest.mark.parametrize(
    "answer", [WRONG, f"{WRONG} + ONE", f"{DEF}    ...", f"{ONE_BY_OPTION}\n{RIGHT} * one()"]
)
def test_an_answer_that_stands_alone_is_spared_the_full_run(
    autograder, margins, monkeypatch, answer
):
    monkeypatch.delattr("autograder.grading.runs.groups_of")  # only the full run calls it
    cells = ["ONE = 1\n%matplotlib inline", "experiment = [i for i in range(10**10) if i < 0]"]
    assert verdicts(graded(autograder, with_cells(margins, cells, answer))) == {NAME: "lost"}


def test_remembered_verdicts_never_pass_to_other_results(autograder, margins):
    on_one_hidden_case = f"{RIGHT} + (len(X) == {max(len(c.X) for c in cases_of(margins))})"
    answers = [RIGHT, on_one_hidden_case, RIGHT, f"{RIGHT} + 1e-3", on_one_hidden_case]
    found = [verdicts(graded(autograder, margins.notebook(**{NAME: a}))) for a in answers]
    assert found == [{}, {NAME: "lost"}, {}, {NAME: "lost"}, {NAME: "lost"}]


def cases_of(lab):
    return next(exercise.cases for exercise in lab.release.exercises if exercise.name == NAME)


def test_code_that_jupyter_never_reaches(autograder, margins):
    assert not verdicts(graded(autograder, margins.notebook(last=f"raise SystemExit\n{WRONG}")))


@pytest.mark.parametrize("habit", HELD)
def test_what_may_be_our_doing_goes_to_a_ta(autograder, margins, habit):
    cause, cells, answer = HELD[habit]
    assert verdicts(graded(autograder, with_cells(margins, cells, answer)))[NAME] == cause


def test_a_statement_that_outlasts_even_the_full_run_goes_to_a_ta(autograder, margins, monkeypatch):
    monkeypatch.setattr("autograder.grading.runs.PATIENCE", 1)
    notebook = with_cells(margins, "import time\nONE = time.sleep(99) or 1", "")
    assert verdicts(graded(autograder, notebook)) == {NAME: "TIME_LIMIT"}


def test_a_helper_with_an_unused_import_goes_to_a_ta(autograder, margins):
    notebook = margins.notebook(**{NAME: f"from helpers import {NAME}"})
    result = graded(autograder, notebook, {"helpers.py": f"import seaborn\n{HELPERS}"})
    assert verdicts(result) == {NAME: "HELPER_IMPORT"}
    assert "helpers.py, line 1: import seaborn" in result.answers[NAME].doubt.seen


@pytest.mark.parametrize("habit", STUDENTS_OWN)
def test_a_students_own_mistake_needs_no_ta(autograder, margins, habit):
    assert verdicts(graded(autograder, with_cells(margins, *STUDENTS_OWN[habit]))) == {NAME: "lost"}


def test_feedback_comes_from_the_run_that_reached_the_mistake(autograder, margins):
    result = graded(autograder, with_cells(margins, SETTING_ONE["write_text"], f"{WRONG} * ONE"))
    assert verdicts(result) == {NAME: "lost"}
    assert list(result.answers[NAME].mark.hints) == ["not_normalised"]


def test_the_two_runs_are_not_two_guesses(autograder, margins):
    right = next(e for e in margins.release.exercises if e.name == "slack_of_one").cases[-1].want
    wrong, other = [letter for letter in "abc" if letter != right][:2]

    def outcome(in_jupyter, in_the_fast_run):
        cell = (
            f"slack_of_one = {in_jupyter!r}\nraise SystemExit\nslack_of_one = {in_the_fast_run!r}"
        )
        return verdicts(graded(autograder, margins.notebook(slack_of_one=cell)))

    assert outcome(right, wrong) == {"slack_of_one": "TwoValues"}
    assert outcome(other, wrong) == {"slack_of_one": "lost"}
    assert outcome(right, None) == {}


def test_an_import_does_not_replace_the_students_answer(released):
    from autograder.grading.autograder import Autograder, Job

    lab, compare = released("kernels"), "from sklearn.metrics.pairwise import rbf_kernel"
    wrong = "def rbf_kernel(X, Z, gamma):\n    return X @ Z.T"
    with Autograder(Job(lab.release)) as autograder:
        for answer in (wrong, stub(lab, "rbf_kernel"), "pass"):
            for last in (compare, "from sklearn.metrics.pairwise import *"):
                result = graded(autograder, lab.notebook(rbf_kernel=answer, last=last))
                assert verdicts(result) == {"rbf_kernel": "lost"}
        assert not verdicts(graded(autograder, lab.notebook(last=compare)))


def test_saved_output_that_is_not_strict_json(autograder, margins):
    notebook = margins.notebook(last="x = '\ud800'")
    notebook.cells[-1].outputs = [{"data": {"application/json": [float("nan"), "\ud83d"]}}]
    assert not verdicts(graded(autograder, json.dumps(notebook)))


def test_an_answers_digest_follows_what_it_depends_on(autograder, margins):
    def digest(cells, files=None):
        return graded(autograder, with_cells(margins, cells, ""), files).answers[NAME].digest

    first = digest("ONE = 1\nunused = 1")
    assert digest("ONE = 1\nunused = 2", {"photo.png": "x"}) == first
    assert first not in (digest("ONE = 1.0\nunused = 1"), digest("ONE = 1", {"data.csv": "1"}))


def test_a_right_answer_keeps_its_code(autograder, margins):
    answer = graded(autograder, with_cells(margins, "ONE = 1\nunused = 1", "")).answers[NAME]
    assert [excerpt.text for excerpt in answer.code] == ["ONE = 1", f"{RIGHT} * ONE"]
