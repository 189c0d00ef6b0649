"""Subtle wrong answers must lose marks on every seed, and earn no hint that misleads."""

import ast
import importlib
import inspect

import numpy as np
import pytest

import svm_reference as reference
from tests.solutions.test_duality import drawn, route_a, route_b
from tests.solutions.trying import lab, marked

SEEDS = range(4)
COMPLEMENTARY = "complementary_slackness"


def public_marks(name, answer):
    return [marked("duality", name, answer, seed, hidden=False) for seed in SEEDS]


def failed_parts(name, answer):
    marks = public_marks(name, answer)
    return {tuple(part.name for part in mark.parts if not part.passed) for mark in marks}


@pytest.mark.parametrize(
    ("key", "error"),
    [
        ("stationarity", lambda w, v, p, q: abs(np.linalg.norm(w) - np.linalg.norm(v))),
        ("stationarity", lambda w, v, p, q: abs(sum(w - v))),
        (COMPLEMENTARY, lambda w, v, p, q: max(abs(sum(p)), *abs(q))),
        (COMPLEMENTARY, lambda w, v, p, q: max(*abs(p), abs(sum(q)))),
        (COMPLEMENTARY, lambda w, v, p, q: max(*abs(p), *q)),
    ],
)
def test_kkt_errors_may_not_cancel(key, error):
    def answer(X, y, C, w, b, xi, alpha, tol=1e-6):
        products = alpha * (y * (X @ w + b) - 1 + xi), (C - alpha) * xi
        holds = error(w, (alpha * y) @ X, *products) <= tol
        holds &= key == COMPLEMENTARY or abs(alpha @ y) <= tol
        return reference.check_kkt(X, y, C, w, b, xi, alpha, tol) | {key: holds}

    assert failed_parts("check_kkt", answer) == {(key,)}


@pytest.mark.parametrize("rows", [slice(1, None), slice(-1)])
def test_a_kkt_loop_that_is_one_point_short_earns_nothing(rows):
    def answer(X, y, C, w, b, xi, alpha, tol=1e-6):
        return reference.check_kkt(X[rows], y[rows], C, w, b, xi[rows], alpha[rows], tol)

    assert not any(mark.score for mark in public_marks("check_kkt", answer))


@pytest.mark.parametrize("capped", [True, False])
@pytest.mark.parametrize("side", [1, -1])
def test_every_kind_of_point_can_bound_the_bias(capped, side):
    def answer(alpha, K, y, C):
        """The highest floor or the lowest ceiling, with one kind of point forgotten."""
        votes, at_c = y - K @ (alpha * y), alpha > C / 2
        bounds = (np.where(at_c, -y, y) == side) & (at_c == capped)
        if np.minimum(alpha, C - alpha).max() > 1e-6 * C or not bounds.any():
            return reference.recover_bias(alpha, K, y, C)
        return side * max(side * votes[bounds])

    assert failed_parts("recover_bias", answer) == {("no free support vector",)}


@pytest.mark.parametrize(
    "rows", [lambda alpha: alpha > 1e-8, lambda alpha: slice(1, None), lambda alpha: slice(-1)]
)
def test_the_gap_counts_every_points_slack(rows):
    def answer(alpha, b, K, y, C):
        beta = alpha * y
        slack = (1 - y * (K @ beta + b)).clip(0)
        return beta @ K @ beta + C * slack[rows(alpha)].sum() - alpha.sum()

    assert not any(mark.score for mark in public_marks("duality_gap", answer))


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (lambda K, y, C: route_a(K, y, C / len(y)), "cap_too_low"),
        (lambda K, y, C: route_b(K, y, C / 2), "cap_too_low"),
        (lambda K, y, C: route_a(K / 2, y, C), "half_twice"),
        (lambda K, y, C: route_b(K, y, C, steps=20), "short_of_the_top"),
        (lambda K, y, C: route_a(K + 0.1 * np.eye(len(y)), y, C), "short_of_the_top"),
    ],
)
def test_a_solver_of_another_problem_is_not_just_told_to_run_longer(answer, mistake):
    assert list(marked("duality", "solve_dual", answer).hints) == [mistake]


@pytest.mark.parametrize("name", ["solve_dual", "recover_bias"])
def test_the_pictures_wrapper_of_scikit_learn_is_no_answer(name):
    source = inspect.getsource(importlib.import_module("solutions.duality.duality_pictures"))
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    wrappers = {node.name for node in functions if "SVC(" in ast.unparse(node)}
    assert wrappers and wrappers <= set(lab("duality").exercises[name].forbids)


def test_built_bias_cases_are_optimal():
    for case in drawn("recover_bias", 2):
        alpha, K, y, C = case.calls[0]
        for b in case.facts["optimal"]:
            assert reference.duality_gap(alpha, b, K, y, C) == pytest.approx(0, abs=1e-7)


@pytest.mark.parametrize(("threshold", "passes"), [(1e-2, False), (1e-4, True)])
def test_a_small_alpha_still_counts(threshold, passes):
    def weights(alpha, X, y):
        return (alpha * y * (alpha > threshold)) @ X

    def scores(K_new, alpha, y, b):
        return K_new @ (alpha * y * (alpha > threshold)) + b

    marks = public_marks("recover_weights", weights)
    marks += [marked("kernels", "decision_function", scores, seed, hidden=False) for seed in SEEDS]
    assert {mark.passed for mark in marks} == {passes}
