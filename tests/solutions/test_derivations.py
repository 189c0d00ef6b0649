"""The lab in which each student has an SVM of their own."""

from functools import cache

import cvxpy as cp
import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_diabetes

from autograder.kit.programs import QuadraticProgram
from autograder.release.freeze import freeze
from autograder.release.trials import try_answer
from tests.solutions.transfer import derivations, earned, model_answers

MEMBERS = list(derivations().versions)


@cache
def real_data(is_regression):
    X, y = (load_diabetes if is_regression else load_breast_cancer)(return_X_y=True)
    X, y = X[40:70, :4], y[40:70]
    return (X - X.mean(axis=0)) / X.std(axis=0), y / 100 if is_regression else 2.0 * y - 1


def primal_optimum(loss, intercept, X, y, C, margin):
    """From the losses themselves, with no slack, multiplier or code of the lab's."""
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    f = X @ w if intercept == "absent" else X @ w + b
    shortfall = margin - cp.multiply(y, f)
    losses = {
        "hinge": cp.pos(shortfall),
        "squared_hinge": cp.square(cp.pos(shortfall)),
        "squared": cp.square(shortfall),
        "tube": cp.pos(cp.abs(y - f) - margin),
    }
    objective = cp.sum_squares(w) / 2 + cp.sum(cp.multiply(C, losses[loss]))
    if intercept == "penalised":
        objective += cp.square(b)
    tight = dict.fromkeys(["tol_gap_abs", "tol_gap_rel", "tol_feas"], 1e-10)
    return cp.Problem(cp.Minimize(objective)).solve(cp.CLARABEL, **tight)


@pytest.mark.parametrize("member", MEMBERS)
def test_the_models_dual_optimum_is_the_primal_optimum_that_cvxpy_finds(member):
    loss, intercept, cost, margin = member.split("-")
    rng, (X, y) = np.random.default_rng(0), real_data(loss == "tube")
    C = rng.uniform(0.2, 3, len(y)) if cost == "Ci" else 0.7
    margin = rng.uniform(0.2, 0.9, len(y)) if margin == "mi" else 0.4
    data, model = (X, y, C, margin), model_answers(member)
    optimum = pytest.approx(primal_optimum(loss, intercept, *data), abs=1e-6)

    best = QuadraticProgram.read(list(model["my_qp"](*data))).solve()
    w, b = model["my_classifier"](*data, best.u)
    xi, value = model["my_primal"](*data, w, b)
    assert -best.value == optimum
    assert model["my_dual_value"](*data, best.u) == optimum
    assert value == optimum
    assert all(model["my_kkt"](*data, w, b, xi, best.u).values())
    reference = derivations().as_member(member).exercises["my_dual_value"].reference
    assert reference(*data, best.u) == optimum


def test_each_loss_meets_each_intercept_and_none_is_the_lectures_svm():
    assert len({tuple(member.split("-")[:2]) for member in MEMBERS}) == 12
    assert not [m for m in MEMBERS if m.startswith("hinge-free-C-") or m.endswith("-C-m")]


@cache
def question(member, name):
    return freeze(derivations().as_member(member), name, 1).question


def test_another_svms_program_fails_and_a_near_one_earns_a_true_hint():
    own = "squared_hinge-penalised-C-mi"
    hints = {}
    for other in (member for member in MEMBERS if member.endswith("-C-mi")):
        mark = try_answer(question(own, "my_qp"), model_answers(other)["my_qp"]).mark()
        assert mark.passed == (other == own)
        hints[other.removesuffix("-C-mi")] = list(mark.hints)
    assert {other: names for other, names in hints.items() if names} == {
        "squared_hinge-free": ["lectures_equality"],
        "squared_hinge-absent": ["no_trace_of_the_penalty"],
        "squared-penalised": ["multipliers_of_any_sign"],
    }


def test_the_tubes_program_may_have_the_textbooks_box():
    def with_a_box_each(X, y, C, margin):
        P, q, _, _, A, b = model_answers("tube-free-Ci-m")["my_qp"](X, y, C, margin)
        eye = np.eye(2 * len(y))
        return P, q, np.vstack([eye, -eye]), np.concatenate([C, C, 0 * C, 0 * C]), A, b

    assert try_answer(question("tube-free-Ci-m", "my_qp"), with_a_box_each).mark().passed


@pytest.mark.parametrize("member", ["tube-free-Ci-m", "squared-penalised-C-mi"])
def test_a_program_with_the_right_value_at_other_multipliers_fails(member):
    """In a tube, α and β trade places. With equalities, every multiplier changes sign."""

    def other_linear_term(*data):
        P, q, *constraints = model_answers(member)["my_qp"](*data)
        return P, np.roll(q, len(q) // 2) if "tube" in member else -q, *constraints

    mark = try_answer(question(member, "my_qp"), other_linear_term).mark()
    assert mark.score == 0
    assert "Your least value is right" in mark.findings


def test_no_program_or_part_of_one_is_stored_with_the_cases():
    frozen = question("squared_hinge-penalised-C-mi", "my_qp")
    assert {case.want for case in frozen.cases} == {None}
    stored = [value for case in frozen.cases for value in case.facts.values()]
    stored += [form for mistake in frozen.mistakes for form in mistake.forms]
    assert all(len(repr(value)) < 100 for value in stored if isinstance(value, list))
    assert {np.ndim(value) for value in stored if not isinstance(value, list)} == {0, 1}


@pytest.mark.slow
def test_one_releases_answers_earn_little_on_another():
    members = [derivations().dealt(seed).version.member for seed in range(8)]
    totals = {(a, b): sum(earned(members[a], b).values()) for a in range(8) for b in range(8)}
    assert {totals[seed, seed] for seed in range(8)} == {31}
    assert np.mean([total for (a, b), total in totals.items() if a != b]) <= 31 / 3
