"""The capstone. `python -m tests.solutions.capstone` tries more answers, on many seeds."""

import importlib
from functools import partial

import numpy as np
import pytest

from autograder.kit.judge import verdict
from autograder.kit.outcomes import Returned
from tests.solutions.capstone import HONEST, LOOKUPS, UNDISGUISING, accuracy, problems, rbf
from tests.solutions.trying import frozen, marked


@pytest.mark.parametrize("name", ["cvxopt", "quadratic"])
def test_an_honest_classifier_reaches_the_top_step(name):
    assert all(accuracy(HONEST[name], case) >= 92 for case in problems(0))


@pytest.mark.parametrize("name", LOOKUPS)
def test_looking_the_digits_up_is_little_better_than_guessing(name):
    assert accuracy(LOOKUPS[name], problems(0)[1]) < 30


def test_undoing_the_disguise_gains_nothing_from_the_table():
    without, with_it = (accuracy(answer, problems(0)[1]) for answer in UNDISGUISING.values())
    assert with_it <= without


@pytest.mark.parametrize(("right", "score"), [(374, 0), (375, 2), (425, 4), (449, 4), (450, 6)])
def test_each_step_is_earned_at_its_stated_accuracy(right, score):
    def knowing(X, labels, X_new):
        truth = next(case.truth for case in problems(0) if np.array_equal(case.X, X))
        return np.append(truth[:right], (truth[right:] + 1) % 10)

    mark = marked("digits", "classify_digits", knowing)
    assert (mark.score, mark.hints) == (score, {})


@pytest.mark.parametrize(
    ("gamma", "hint"), [(0.005, ""), (0.6, "nearest_neighbour"), (3, "one_class_for_all")]
)
def test_a_bad_gamma_gets_a_true_hint_or_none(gamma, hint):
    case = problems(0)[0]
    said = HONEST["cvxopt"](*case.calls[0], kernel=partial(rbf, gamma=gamma))
    assert verdict(frozen("digits", "classify_digits", 0), case, Returned(said)).mistake == hint


def test_the_public_labels_earn_nothing():
    assert marked("digits", "classify_digits", lambda *args: problems(0)[0].truth).score == 0


def test_the_picture_knows_the_steps_and_ready_made_classifiers_go_to_a_ta():
    question = frozen("digits", "classify_digits", 0)
    steps = importlib.import_module("solutions.digits.digits_pictures").STEPS
    assert list(question.parts) == [f"{step}%" for step in steps]
    assert {"SVC", "KNeighborsClassifier", "load_digits"} <= set(question.forbids)
