"""Slips that random cases catch only by luck must lose marks on every seed."""

import math

import numpy as np
import pytest

from tests.solutions.trying import frozen, marked, raising

SEEDS = range(12)
SHORT_LOOPS = [slice(1, None), slice(-1)]


def distances(X, y, w, b):
    return y * (X @ w + b) / np.linalg.norm(w)


def public_marks(name, answer):
    return [marked("margins", name, answer, seed, hidden=False) for seed in SEEDS]


@pytest.mark.parametrize("rows", SHORT_LOOPS)
def test_a_loop_that_is_one_point_short_earns_nothing(rows):
    def canonical(X, y, w, b):
        least = min((y * (X @ w + b))[rows])
        return w / least, b / least

    for name, answer in {
        "geometric_margin": lambda *args: min(distances(*args)[rows]),
        "canonical_form": canonical,
        "primal_objective": lambda X, y, w, b, C: (
            w @ w / 2 + C * (1 - y * (X @ w + b))[rows].clip(0).sum()
        ),
    }.items():
        assert not any(mark.score for mark in public_marks(name, answer)), name


def test_a_running_minimum_may_not_start_at_one():
    marks = public_marks("geometric_margin", lambda *args: min(1, *distances(*args)))
    assert not any(mark.passed for mark in marks)


@pytest.mark.parametrize("which", [0, -1])
def test_not_just_any_misclassified_point_will_do(which):
    def answer(*args):
        margins = distances(*args)
        return margins[margins < 0][which] if margins.min() < 0 else margins.min()

    assert {mark.score for mark in public_marks("geometric_margin", answer)} == {1.5}


@pytest.mark.parametrize(
    ("logistic", "advice"),
    [
        (lambda m: -m if m < -30 else math.log2(1 + math.exp(-m)), "base 2"),
        (lambda m: math.log2(1 + math.exp(-m)), "exp(1000)"),
        (lambda m: math.log2(1 + math.exp(min(-m, 700))), "no cap"),
    ],
)
def test_the_hint_for_huge_margins_covers_each_cause(logistic, advice):
    def answer(m):
        others = {"hinge": (1 - m).clip(0), "squared": (1 - m) ** 2, "zero_one": m < 0}
        return others | {"logistic": [logistic(each) for each in m]}

    mark = marked("margins", "margin_losses", raising("OverflowError", answer))
    assert advice in mark.hints["wrong_for_huge_margins"]


def test_a_rounded_mistake_by_hand_is_still_named():
    u = np.append(*frozen("margins", "margin_by_hand").cases[-1].want)
    u = (u / np.hypot(*u[:2])).round(2)
    assert list(marked("margins", "margin_by_hand", (u[:2], u[2])).hints) == ["unit_normal"]
