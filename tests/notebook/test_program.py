"""What a notebook means, and that finding it out takes work in step with its size."""

import cProfile
import pstats

import pytest

from autograder.notebook.definitions import defined_in
from autograder.notebook.dependencies import dependencies_of
from autograder.notebook.program import Program, texts_of
from autograder.notebook.shortcuts import notes_on, takes_shortcuts
from autograder.notebook.statements import statements_in

GROWING = {
    "redefinitions": lambda n: [
        f"def f(x): return g(x) + {i}\ndef g(x): return f(x)\nf({i})" for i in range(n)
    ],
    "unclosed brackets": lambda n: ["\n".join(f"x{i} = f((" for i in range(n)) + "\n%time 1"],
    "a chain of variables": lambda n: [f"x{i + 1} = [x{i}]" for i in range(n)] + [f"f = x{n}"],
    "a chain of changes": lambda n: [f"x{i + 1} = x{i}.pop()" for i in range(n)] + ["f = x0"],
    "a chain of functions": lambda n: [f"def f{i}(): f{i + 1}(); open()\nf{i}()" for i in range(n)],
}


def calls_to_analyse(cells):
    statements_in.cache_clear()
    with cProfile.Profile() as profile:
        program = Program(enumerate(cells, 1))
        needed = set(program.needed(["f"]))
        dependencies_of("f", program, ["f"])
        takes_shortcuts(program, needed)
        notes_on(program, needed, bool)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("cells", GROWING.values(), ids=GROWING)
def test_twice_the_notebook_is_twice_the_work(cells):
    calls_to_analyse(cells(2))  # imports
    assert calls_to_analyse(cells(800)) < 2.3 * calls_to_analyse(cells(400))


def test_a_given_function_replaces_a_scratch_variable_but_not_the_students_own():
    given = "def score(): return 1"
    for own, kept in (("score = 0.9", given), ("def score(): return 2", "def score(): return 2")):
        program = Program([(1, own), (2, given)], texts_of([given]))
        assert program.statements[-1].source == kept


def test_what_a_text_seems_to_define():
    text = "a = 1\nb: int = (\nc == 2\n  d = 3\n  def e(:\nasync def f():\nclass G\n# h = 1"
    assert defined_in(text) == {"a", "b", "e", "f", "G"}


@pytest.mark.parametrize(
    ("above", "body", "suspects"),
    [
        ("tol, eps = 1e-3, 1e-8", "X + tol + eps", ()),
        ("tol = 1e-3", "tol", ("tol",)),
        ("data = load()", "X + data", ("data",)),
        ("import numpy as np", "np.pi", ()),
    ],
)
def test_a_global_is_suspected_only_where_it_may_stand_for_an_argument(above, body, suspects):
    program = Program([(1, above), (2, f"def f(X): return {body}")])
    assert dependencies_of("f", program, ["f"]).variables == suspects
