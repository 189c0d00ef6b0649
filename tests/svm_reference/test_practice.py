"""The practice lab's reference functions, against exact values and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_wine
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svm_reference as reference
from autograder.kit import datasets

X, y = datasets.moons(40, noise=0.3)
K = rbf_kernel(X, gamma=0.7)


def test_standardise_agrees_with_scikit_learn():
    wine = load_wine().data
    train, test = reference.standardise(wine[::2], wine[1::2])
    scaler = StandardScaler().fit(wine[::2])
    assert_allclose(train, scaler.transform(wine[::2]), atol=1e-12)
    assert_allclose(test, scaler.transform(wine[1::2]), atol=1e-12)


def test_a_constant_that_is_inexact_in_binary_is_only_centred():
    train, test = reference.standardise([[0.1]] * 3, [[2.1]])
    assert not train.any()
    assert_allclose(test, [[2]])


@pytest.mark.parametrize(("C", "support"), [(10, [1 / 9, 1 / 18]), (0.1, [1 / 10, 1 / 19])])
def test_the_penalised_intercept_on_six_points(C, support):
    points = np.array([[3, 4], [1, 4], [2, 3], [6, -1], [7, -1], [5, -3]])
    alpha = reference.coordinate_ascent(points @ points.T + 1, [1, 1, 1, -1, -1, -1], C)
    assert_allclose(alpha, [0, 0, *support, 0, 0], atol=1e-10)


def test_the_linear_kernel_gives_the_ordinary_perceptron():
    oracle = Perceptron(fit_intercept=False, shuffle=False, max_iter=7, tol=None).fit(X, y)
    assert_allclose(reference.kernel_perceptron(X @ X.T, y, 7) * y @ X, oracle.coef_[0])


@pytest.mark.parametrize("targets", [y, np.sin(X[:, 0])])
def test_ridge_agrees_with_scikit_learn(targets):
    oracle = KernelRidge(alpha=0.3, kernel="precomputed").fit(K, targets)
    assert_allclose(reference.kernel_ridge(K, targets, 0.3), oracle.dual_coef_)


def test_fourier_features_approach_the_kernel_across_calls():
    first, second = (reference.random_fourier_features(A, 0.7, 40_000, 3) for A in (X[:5], X[5:9]))
    assert_allclose(first @ second.T, K[:5, 5:9], atol=0.025)
    assert_allclose((first**2).sum(axis=1), 1)


def test_nystroem_agrees_with_scikit_learn_and_ignores_repeated_landmarks():
    oracle = Nystroem(gamma=0.7, n_components=6, random_state=0).fit(X)
    rows = [*oracle.component_indices_] * 2
    features = reference.nystroem_features(K[:, rows], K[np.ix_(rows, rows)])
    assert features.shape == (40, 6)
    assert_allclose(features @ features.T, oracle.transform(X) @ oracle.transform(X).T, atol=1e-9)


@pytest.mark.parametrize("unit", [1e-8, 1, 1e8])
def test_platt_is_weighted_logistic_regression(unit):
    scores, labels = X[:31, 1], y[:31]
    targets = np.where(labels > 0, 17 / 18, 1 / 17)
    oracle = LogisticRegression(C=1e12, tol=1e-12).fit(
        np.tile(scores, 2)[:, None], np.repeat([0, 1], 31), np.r_[targets, 1 - targets]
    )
    A, B = reference.platt_scaling(unit * scores, labels)
    assert_allclose([A * unit, B], [oracle.coef_.item(), oracle.intercept_.item()], atol=1e-5)


def test_platt_with_equal_scores_gives_the_mean_target():
    A, B = reference.platt_scaling([0.1] * 3, [1, 1, -1])
    assert A == 0
    assert 1 / (1 + np.exp(B)) == pytest.approx((3 / 4 + 3 / 4 + 1 / 3) / 3)


def test_votes_agree_with_libsvm_even_on_ties():
    rng = np.random.default_rng(0)
    model = SVC(gamma=2, decision_function_shape="ovo").fit(X, np.arange(40) % 5)
    new = rng.normal(size=(300, 2))
    assert_array_equal(reference.one_vs_one(model.decision_function(new), 5), model.predict(new))


def test_tuning_follows_the_units_and_generalises():
    C, gamma = reference.tune_rbf(*datasets.rings(40))
    points, labels = datasets.rings(40)
    assert_allclose(reference.tune_rbf(1024 * points, labels), [C, gamma / 1024**2])
    assert SVC(C=C, gamma=gamma).fit(points, labels).score(*datasets.rings(seed=1)) > 0.95


@pytest.mark.parametrize(
    ("name", "args", "culprit"),
    [
        ("standardise", (X, np.ones((2, 3))), "X_test"),
        ("coordinate_ascent", (K, y, np.inf), "C"),
        ("kernel_perceptron", (K, y, 1.5), "epochs"),
        ("kernel_ridge", (K, y[1:], 1), "y"),
        ("kernel_ridge", (K, y, 0), "lam"),
        ("random_fourier_features", (X, 1, 5, 0), "n_features"),
        ("random_fourier_features", (X, 1, 4, None), "seed"),
        ("nystroem_features", (K, -K), "K_mm"),
        ("platt_scaling", (y, (y + 1) / 2), "y"),
        ("one_vs_one", (X, 3), "decisions"),
        ("tune_rbf", (X[:3], y[:3]), "y"),
    ],
)
def test_bad_input_is_named(name, args, culprit):
    with pytest.raises(ValueError, match=f"^{culprit} must"):
        getattr(reference, name)(*args)
