"""The mathematics of the reference: theorems on generated problems, and other solvers."""

import numpy as np
import pytest
from cvxopt import matrix, solvers
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.svm import SVC

import svm_reference as svm

seeds = st.integers(0, 2**32)
X3, Y3 = np.array([[0.0, 1], [4, 1], [6, 3]]), np.array([-1.0, 1, 1])


def problem(seed):
    """n from 2 to 80, with duplicates, ties and more points than dimensions."""
    rng = np.random.default_rng(seed)
    n, d = rng.integers(2, 81), rng.integers(1, 12)
    y = np.where(rng.random(n) < rng.uniform(0.1, 0.9), 1.0, -1.0)
    y[:2] = 1, -1
    X = rng.normal(size=(n, d)) * 10 ** rng.uniform(-1, 0.5) + y[:, None] * rng.choice([0, 0.5, 2])
    if rng.random() < 0.3:
        X[rng.integers(n, size=n // 2)] = X[rng.integers(n, size=n // 2)]
    return (X.round() if rng.random() < 0.15 else X), y, 10 ** rng.uniform(-2, 2)


def fitted(X, y, C):
    alpha = svm.solve_dual(X @ X.T, y, C)
    return alpha, svm.recover_weights(alpha, X, y), svm.recover_bias(alpha, X @ X.T, y, C)


def test_the_relative_gap_is_at_most_1e_10_on_a_thousand_problems():
    for seed in range(1000):
        X, y, C = problem(seed)
        K = (X @ X.T, svm.rbf_kernel(X, X, 0.3), svm.poly_kernel(X / 3, X / 3, 2))[seed % 3]
        alpha = svm.solve_dual(K, y, C)
        gap = svm.duality_gap(alpha, svm.recover_bias(alpha, K, y, C), K, y, C)
        assert 0 <= alpha.min() <= alpha.max() <= C
        assert abs(alpha @ y) <= 1e-12 * alpha.sum()
        assert abs(gap) <= 1e-10 * svm.dual_objective(alpha, K, y), seed


@given(seeds)
def test_kkt_and_strong_duality_hold_at_the_optimum(seed):
    X, y, C = problem(seed)
    alpha, w, b = fitted(X, y, C)
    assert all(svm.check_kkt(X, y, C, w, b, svm.optimal_slack(X, y, w, b), alpha).values())
    assert_allclose(svm.primal_objective(X, y, w, b, C), svm.dual_objective(alpha, X @ X.T, y))


@given(seeds)
def test_weak_duality(seed):
    (X, y, C), rng = problem(seed), np.random.default_rng(seed)
    alpha = rng.uniform(0, C, len(y))
    sums = np.where(y > 0, alpha[y > 0].sum(), alpha[y < 0].sum())
    alpha *= sums.min() / sums
    w, b = rng.normal(size=X.shape[1]), rng.normal()
    dual, primal = svm.dual_objective(alpha, X @ X.T, y), svm.primal_objective(X, y, w, b, C)
    assert dual - 1e-9 <= svm.lagrangian(X, y, w, b, alpha) <= primal + 1e-9


@given(seeds)
def test_w_lies_in_the_span_of_the_data(seed):
    (X, y, C), rng = problem(seed), np.random.default_rng(seed)
    basis = np.linalg.qr(rng.normal(size=(X.shape[1] + 3,) * 2))[0]
    _, w, b = fitted(X @ basis[3:], y, C)
    assert_allclose(basis[:3] @ w, 0, atol=1e-9)
    best = svm.primal_objective(X @ basis[3:], y, w, b, C)
    assert svm.primal_objective(X @ basis[3:], y, w + basis[0], b, C) == pytest.approx(best + 0.5)


@given(seeds)
def test_doubling_x_and_quartering_c_halves_w(seed):
    X, y, C = problem(seed)
    assert_allclose(2 * fitted(2 * X, y, C / 4)[1], fitted(X, y, C)[1], atol=1e-6)


@given(seeds)
def test_deleting_a_non_support_vector_leaves_w(seed):
    X, y, C = problem(seed)
    alpha, w, _ = fitted(X, y, C)
    assume(not alpha.all())
    keep = np.arange(len(y)) != alpha.argmin()
    assert_allclose(fitted(X[keep], y[keep], C)[1], w, atol=1e-5)


@given(seeds, st.integers(0, 5), st.integers(1, 4))
def test_the_feature_map_gives_the_kernel(seed, degree, d):
    X, Z = np.random.default_rng(seed).normal(size=(2, 5, d))
    product = svm.poly_features(X, degree) @ svm.poly_features(Z, degree).T
    assert_allclose(product, svm.poly_kernel(X, Z, degree), atol=1e-9)
    assert svm.is_psd(svm.rbf_kernel(X, X, 0.7))


@pytest.mark.parametrize("seed", range(8))
def test_it_agrees_with_libsvm_and_cvxopt(seed):
    X, y, C = problem(seed)
    K = svm.rbf_kernel(X, X, 0.4)
    alpha = svm.solve_dual(K, y, C)
    options = {"show_progress": False, "abstol": 1e-10, "reltol": 1e-10}
    theirs = solvers.qp(*map(matrix, svm.dual_qp(K, y, C)), options=options)
    assert_allclose(svm.dual_objective(alpha, K, y), -theirs["primal objective"], 1e-8)
    scores = svm.decision_function(K, alpha, y, svm.recover_bias(alpha, K, y, C))
    libsvm = SVC(C=C, kernel="precomputed", tol=1e-9).fit(K, y)
    assert_allclose(scores, libsvm.decision_function(K), atol=1e-3)


@pytest.mark.parametrize(("linear", "C"), [(False, 2), (False, np.inf), (True, 0.1), (True, 100)])
def test_large_problems_are_proved_optimal_too(linear, C):
    y = np.resize([1.0, -1, -1], 300)
    X = np.random.default_rng(0).normal(size=(300, 4)) + y[:, None] / 2
    K = X @ X.T if linear else svm.rbf_kernel(X, X, 1.5)
    alpha = svm.solve_dual(K, y, C)
    gap = svm.duality_gap(alpha, svm.recover_bias(alpha, K, y, C), K, y, C)
    assert abs(gap) <= 1e-10 * svm.dual_objective(alpha, K, y)


def test_the_hard_margin():
    alpha, w, b = fitted(X3, Y3, np.inf)
    assert_allclose([*alpha, *w, b], [1 / 8, 1 / 8, 0, 1 / 2, 0, -1], atol=1e-12)
    assert svm.geometric_margin(X3, Y3, w, b) == pytest.approx(2)


def test_xor_needs_a_kernel():
    X, y = np.array([[1.0, 1], [-1, -1], [1, -1], [-1, 1]]), np.array([1.0, 1, -1, -1])
    assert_allclose(svm.solve_dual(svm.poly_kernel(X, X, 2), y, np.inf), 1 / 8)
    for K in (X @ X.T, np.ones((4, 4))):
        with pytest.raises(svm.NotSeparableError):
            svm.solve_dual(K, y, np.inf)


def test_an_answer_that_cannot_be_proved_is_not_returned():
    X, y, _ = problem(3)
    with pytest.raises(svm.ConvergenceError):
        svm.solve_dual(1e12 * X[:, :1] @ X[:, :1].T, np.resize([1.0, -1], len(y)), 1e9)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("y", [0, 1, 1]), ("y", [1, 1, 1]), ("y", [1, -1]), ("K", np.full((3, 3), np.nan)),
        ("K", np.ones((3, 2))), ("K", -np.eye(3)), ("K", np.tri(3)), ("K", "abc"),
        ("C", 0), ("C", -1), ("C", np.nan),
    ],
)  # fmt: skip
def test_bad_input_is_named(name, value):
    with pytest.raises(ValueError, match=f"^{name} must"):
        svm.solve_dual(**{"K": X3 @ X3.T, "y": Y3, "C": 1} | {name: value})
