"""What is pointed at when no one edit passes, and what is then claimed."""

from dataclasses import replace

import numpy as np
import pytest

from autograder.kit.judge import Trial
from autograder.kit.marks import Evidence
from autograder.kit.outcomes import Cause, Raised
from autograder.kit.plain import plain
from autograder.kit.pointing.search import find_pointers
from autograder.kit.questions import Frozen
from tests.kit.pointing.test_search import QUESTION, bench_of

INPUTS = [([1.0, 2], 3.0), ([0.5, 7, 1], 2.0), ([3.0, 8, 1], 0.0), ([2.0, 5, 1, 6], -2.0)]
INPUTS += [([4.0, 1, 3, 2, 9], -0.5)]


def pointed(source, right=lambda x, c: c * np.exp(x / 4).sum() + 1):
    cases = [
        Frozen(part="all", public=True, calls=[[np.array(x), c]], want=plain(right(np.array(x), c)))
        for x, c in INPUTS
    ]
    run = bench_of(source).subject.run
    outcomes = {i: run.outcome("f", plain(case.calls)) for i, case in enumerate(cases)}
    pointers = find_pointers(bench_of(source), Trial.of(replace(QUESTION, cases=cases), outcomes))
    return [(pointer.evidence, pointer.text[pointer.start : pointer.end]) for pointer in pointers]


@pytest.mark.parametrize(
    ("last_lines", "evidence", "underlined"),
    [
        (["return np.tanh(s.total() * c)"], Evidence.ERROR, "s.total"),
        (["u = c * c * s + c", "t = u / c", "return t"], Evidence.NOT_FINITE, "u / c"),
        (["if c < 0 or x[0] == 4:", "    return np.tanh(c)", "return c * s + 1 if c >= 0 else 0"],
         Evidence.ONLY_FAILURES, "return np.tanh(c)"),
        (["return abs(c) * s + 1 + np.tanh(x[4:]).sum() * x[0] ** x[1]"],
         Evidence.PARTIAL_EDIT, "abs(c)"),
        (["return np.tanh(s)"], Evidence.UNUSED, "c"),
    ],
)  # fmt: skip
def test_the_evidence_is_stated(last_lines, evidence, underlined):
    source = "\n    ".join(["def f(x, c):", "s = np.exp(x / 4).sum()", *last_lines])
    assert pointed(source)[0] == (evidence, underlined)


def test_a_slip_that_is_written_twice():
    source = "def f(x, c):\n    return np.sin(x - c), np.cos(x - c)"
    found = pointed(source, lambda x, c: (np.sin(x + c), np.cos(x + c)))
    assert found == [(Evidence.TWIN_EDITS, "x - c")]


@pytest.mark.parametrize(
    ("result", "right"),
    [
        ("first, second", lambda x, c: (2 * x, np.exp(x / 4) + c)),
        ("{'a': first, 'b': second}", lambda x, c: {"a": 2 * x, "b": np.exp(x / 4) + c}),
    ],
)
def test_only_the_lines_behind_the_wrong_item_are_pointed_at(result, right):
    source = f"""
        def f(x, c):
            first = x + x
            second = np.tanh(first * c)
            return {result}"""
    assert pointed(source, right) == [
        (Evidence.WRONG_ITEM, "second = np.tanh(first * c)"),
        (Evidence.WRONG_ITEM, "second"),
    ]


def test_a_stub_gets_no_clue():
    assert pointed("def f(x, c):\n    ...") == []


def test_nothing_is_pointed_at_when_the_cause_is_a_missing_file():
    outcomes = dict.fromkeys(range(3), Raised("There is no such file.", Cause.SYSTEM))
    bench = bench_of("def f(x, c): return c * (x @ x) + ONE")
    assert not list(find_pointers(bench, Trial.of(QUESTION, outcomes)))
