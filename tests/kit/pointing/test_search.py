"""The edits, and the search among them."""

import ast
from textwrap import dedent

import numpy as np
import pytest

from autograder.kit.judge import Trial
from autograder.kit.outcomes import Returned
from autograder.kit.pointing.bench import Attempt, Bench
from autograder.kit.pointing.edits import Size, switches
from autograder.kit.pointing.search import find_pointers
from autograder.kit.questions import Frozen, FunctionQuestion, Judge
from autograder.kit.runs.fast import FastRun
from autograder.notebook.program import Program

INPUTS = [([1.0, -2, 4], 3.0), ([0.5, 7, -1, 2], -2.0), ([3.0, 3, -8, 1, 6], 0.25)]
QUESTION = FunctionQuestion(
    name="f",
    parts={"all": 1},
    judge=Judge("autograder.kit", "compare", "same_value"),
    cases=[
        Frozen(part="all", public=True, calls=[[np.array(x), c]], want=c * np.square(x).sum() + 1)
        for x, c in INPUTS
    ],
)


def bench_of(source):
    run = FastRun(Program([(1, "import numpy as np"), (2, dedent(source).strip())]), "f", ["numpy"])
    run.load({})
    return Bench(run, "f")


def underlined(source):
    bench = bench_of(source)
    outcomes = {
        i: Returned(bench.attempt(Attempt([None], i, case.calls, 1000, 1000))[0].value)
        for i, case in enumerate(QUESTION.cases)
    }
    pointers = find_pointers(bench_of(source), Trial.of(QUESTION, outcomes))
    return [pointer.text[pointer.start : pointer.end] for pointer in pointers]


LOOP = """
def f(x, c):
    total, i = 1, 0
    while i < len(x):
        try:
            total += c * x[i] ** 2
        except:
            pass
        i += 1
    return total
"""


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def f(x, c): return c * (x @ x) - 1", "c * (x @ x) - 1"),
        ("def f(x, c): return c * np.mean(x**2) + 1", "np.mean"),
        ("def f(x, c): return np.sum(x**2) + 1", "np.sum(x**2)"),
        ("def f(ξ, c): return c * ξ.dot(xi) + 1", "xi"),
        ("def f(x, c): c * (x @ x) + 1", "c * (x @ x) + 1"),
        ("ONE = 2\ndef f(x, c):\n    return c * (x @ x) + ONE", "2"),
        ("def sq(v): return v**3\ndef f(x, c, g=sq): return c * g(x).sum() + 1", "3"),
        ("f = lambda x, c: c / (x @ x) + 1", "c / (x @ x)"),
        (LOOP.replace("    return", "        return"), "return total"),
        (LOOP.replace("i += 1", "i *= 1"), "i *= 1"),
        (LOOP.replace("i += 1", "i += 1\n        break"), "break"),
        (
            "def f(x, c): return 1 + c * x[0] ** 2 + x[1:] @ x[1:]",
            "1 + c * x[0] ** 2 + x[1:] @ x[1:]",
        ),
        ("def f(x, c): return x @ x + c * 1", "x @ x + c * 1"),
        ("def f(x, c): return np.sum(x * c**2) + 1", "np.sum(x * c**2) + 1"),
        ("def f(x, c): return c * np.clip(x @ x, 0, 7) + 1", "np.clip(x @ x, 0, 7)"),
        ("def f(x, c): return c * x.sum() ** 2 + 1", "x.sum() ** 2"),
        (
            "def f(x, c):\n    n = x @ x\n    return c * np.tanh(x[0] - x[1]) + 1",
            "np.tanh(x[0] - x[1])",
        ),
    ],
)
def test_a_slip_is_underlined(source, expected):
    assert underlined(source)[0] == expected


def test_nothing_is_underlined_where_no_small_edit_passes():
    assert underlined("def f(x, c): return np.tanh(x[0] * c)") == []


def test_an_endless_loop_is_cut_at_the_same_step_each_time():
    bench, case = bench_of(LOOP.replace("i += 1", "i += 0")), QUESTION.cases[0]
    results = bench.attempt(Attempt([None, None], 0, case.calls, 500, 5000))
    assert [(tried.cut_short, tried.steps) for tried in results] == [(True, results[0].steps)] * 2


VARIED = """
def f(x, c, *rest, scale=None):
    found = {k: x[k] for k in range(len(x))}
    rows = [(lambda v: v * c)(x[i:]) for i in sorted(found, key=found.get)]
    for i in range(*rest, 2):
        if x[i] > 0 and not scale:
            break
        rows.append(np.sum(x[i] * c + x[i], axis=0))
    return np.std(x) + c * x[0], rows
"""


@pytest.mark.parametrize("source", [LOOP, VARIED])
def test_every_edit_compiles_and_is_then_undone(source):
    bench = bench_of(source)
    bench.attempt(Attempt([None], 0, QUESTION.cases[0].calls, 1000, 1000))
    ((i, code),) = bench.subject.codes.items()
    before = ast.dump(code.tree, include_attributes=True)
    for size in Size:
        made = list(switches(code, size, lambda node: True))
        assert made or source is LOOP
        for switch in made:
            with switch.made():
                bench.subject.compiled(i)
    assert ast.dump(code.tree, include_attributes=True) == before
