"""Slips that only a special case shows. The student's own check must catch each, on any seed."""

import nbformat
import numpy as np
import pytest

from autograder.release.freeze import freeze
from autograder.release.trials import try_answer
from tests.solutions.trying import lab

SEEDS = range(3)
FREE_AND_BOUNDED = [m for m in lab("derivations").versions if "hinge-free" in m or "tube-free" in m]
SLIPS = [
    ("tube-free-C-mi", "my_classifier", "< C - 1e-6", "< C"),
    ("tube-free-C-mi", "my_classifier", "< C - 1e-6", "< C - 1e-12"),
    ("tube-free-C-mi", "my_classifier", "> 1e-6", "> margin"),
    ("tube-free-Ci-m", "my_classifier", "< C - 1e-6", "< C - alpha"),
    ("tube-free-Ci-m", "my_classifier", "< C - 1e-6", "< C - beta"),
    ("squared_hinge-free-C-mi", "my_classifier", "alpha > 1e-6", "alpha > 1"),
    ("squared_hinge-absent-Ci-m", "my_kkt", "alpha.min() >= -tol", "alpha.min() >= 0"),
    ("squared-free-Ci-m", "my_kkt", "tol=1e-6", "tol=1e-12"),
    ("squared_hinge-free-C-mi", "my_classifier", "alpha > 1e-6", "(alpha > 1e-6) & (alpha < C)"),
    ("hinge-free-Ci-m", "my_kkt", "abs(slopes).max()", "max(*abs(slopes[:-1]), slopes[-1])"),
    ("hinge-free-Ci-m", "my_kkt", "abs(slopes).max()", "max(*abs(slopes[:-1]), -slopes[-1])"),
    ("hinge-free-Ci-m", "my_kkt", "alpha * room", "alpha @ room"),
    ("squared_hinge-absent-C-mi", "my_kkt", "room.min()", "min(room.min(), xi.min())"),
    ("squared-free-Ci-m", "my_kkt", 'feasibility": True', 'feasibility": abs(alpha @ y) <= tol'),
    ("squared-free-Ci-m", "my_kkt", 'slackness": True', 'slackness": abs(alpha @ room) <= tol'),
]


def edited(member, name, old, new):
    cells = nbformat.read(member.master, 4).cells
    (source,) = (member.version.filled(c.source) for c in cells if f"def {name}(" in c.source)
    assert old in source
    namespace = {"np": np}
    exec(source.replace(old, new), namespace)
    return namespace[name]


@pytest.mark.parametrize(("member", "name", "old", "new"), SLIPS)
def test_a_public_case_catches_it(member, name, old, new):
    member = lab("derivations").as_member(member)
    for seed in SEEDS:
        question = freeze(member, name, seed).question.keeping_laws(())
        right, wrong = (try_answer(question, edited(member, name, old, to)) for to in (old, new))
        assert right.mark().score == question.points
        assert wrong.mark(hidden=False).score < question.points


@pytest.mark.parametrize("member", FREE_AND_BOUNDED)
def test_a_multiplier_is_at_a_bound_or_clear_of_it_as_the_notebook_promises(member):
    for case in freeze(lab("derivations").as_member(member), "my_classifier", 0).question.cases:
        gaps = [case.alpha]
        if member.startswith(("hinge", "tube")):
            gaps.append(case.C - case.alpha.reshape(-1, len(case.y)).sum(axis=0))
        gaps = abs(np.hstack(gaps))
        assert ((gaps < 1e-8) | (gaps > 1e-3)).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_tune_rbf_is_not_passed_by_the_flattest_pair_with_no_search(seed):
    question = freeze(lab("practice"), "tune_rbf", seed).question
    trial = try_answer(question, lambda X, y: (1, 0.05 / X.var(axis=0).sum()))
    assert trial.mark(hidden=False).score < question.points


def test_platts_least_squares_fit_fails_even_if_no_random_case_shows_it():
    question = freeze(lab("practice"), "platt_scaling", 77).question
    mistake = lab("practice").exercises["platt_scaling"].mistakes["least_squares"]
    assert not try_answer(question, mistake.function).mark(hidden=False).passed
