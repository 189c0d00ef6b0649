"""The kernels lab: its reference, and answers written from the student's notebook alone."""

import itertools
import math
from functools import partial

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics import pairwise
from sklearn.preprocessing import PolynomialFeatures

import svm_reference as reference
from tests.solutions.trying import marked, raising


@pytest.mark.parametrize("gamma", [1e-3, 0.1, 1, 10, 1e3])
@pytest.mark.parametrize("coef0", [-30, -1, 0, 0.5, 1, 8])
def test_the_witness_holds_for_scikit_learns_sigmoid(gamma, coef0):
    X, v = reference.sigmoid_witness(gamma, coef0)
    K = pairwise.sigmoid_kernel(X, gamma=gamma, coef0=coef0)
    assert v @ K @ v < -1e-9 * (v @ v)
    assert not reference.is_psd(K)


@pytest.mark.parametrize(("gamma", "coef0", "name"), [(0, 0, "gamma"), (1, 20, "coef0")])
def test_the_witness_names_a_bad_argument(gamma, coef0, name):
    with pytest.raises(ValueError, match=name):
        reference.sigmoid_witness(gamma, coef0)


def by_exponents(X, degree, weight=math.sqrt, constant=True):
    columns = []
    for m in itertools.product(range(degree + 1), repeat=X.shape[1]):
        if sum(m) <= degree:
            ways = math.factorial(degree) / math.prod(map(math.factorial, m))
            ways /= math.factorial(degree - sum(m)) if constant else 1
            columns.append(weight(ways) * np.prod(X**m, axis=1))
    return np.array(columns).T


def weighted_sklearn(X, degree):
    expansion = PolynomialFeatures(degree).fit(X)
    below = [math.prod(map(math.factorial, [*m, degree - sum(m)])) for m in expansion.powers_]
    return np.matrix(expansion.transform(X) * np.sqrt(math.factorial(degree) / np.array(below)))


def quadratic(X, degree):
    i, j = np.triu_indices(X.shape[1], 1)
    return np.hstack([np.ones((len(X), 1)), 2**0.5 * X, X**2, 2**0.5 * X[:, i] * X[:, j]])


@partial(raising, "to unpack")
def two_inputs_only(X, degree):
    return [[1, 2**0.5 * a, 2**0.5 * b, a * a, 2**0.5 * a * b, b * b] for a, b in X]


def from_the_gram_matrix(X, degree):
    values, vectors = np.linalg.eigh((1 + X @ X.T) ** degree)
    root = vectors * np.sqrt(values.clip(0))
    return root @ np.eye(len(X), math.comb(X.shape[1] + degree, degree))


def psd_after_rescaling(K):
    K /= np.abs(K).max() or 1
    values = np.linalg.eigh(K)[0]
    return np.abs(K - K.T).max() <= 1e-9 and values[0] >= -1e-9 * max(-values[0], values[-1])


def psd_with_loops(K):
    for i, j in itertools.product(range(len(K)), repeat=2):
        if abs(K[i][j] - K[j][i]) > 1e-9 * abs(K).max():
            return False
    values = np.linalg.eig(K)[0]
    return all(value >= -1e-9 * max(abs(values)) for value in values)


def has_cholesky(K):
    try:
        return np.linalg.cholesky(K) is not None
    except np.linalg.LinAlgError:
        return False


def least(K):
    return np.linalg.eigvalsh(K)[0]


def searched(gamma, coef0):
    while True:
        X = np.random.randn(5, 2)
        values, vectors = np.linalg.eigh(np.tanh(gamma * X @ X.T + coef0))
        if values[0] < -1e-6:
            return X, vectors[:, [0]]


def on_a_grid(gamma, coef0, pick=lambda vectors: vectors[:, 0]):
    x = np.linspace(-5, 5, 21)
    return x, pick(np.linalg.eigh(np.tanh(gamma * np.outer(x, x) + coef0))[1])


RIGHT = {
    "poly_kernel": [
        lambda X, Z, p: pairwise.polynomial_kernel(X, Z, p, gamma=1, coef0=1),
        lambda X, Z, p: np.power(np.einsum("id,jd->ij", X, Z) + 1, p).tolist(),
        lambda X, Z, p: np.array([(Z @ x + 1) ** p for x in X]),
    ],
    "poly_features": [by_exponents, weighted_sklearn, lambda X, p: -by_exponents(X, p)[:, ::-1]],
    "rbf_kernel": [
        lambda X, Z, gamma: np.exp(-gamma * cdist(X, Z) ** 2),
        lambda X, Z, gamma: pairwise.rbf_kernel(X, Z, gamma),
        lambda X, Z, gamma: [[math.e ** (-gamma * math.dist(x, z) ** 2) for z in Z] for x in X],
    ],
    "is_psd": [psd_after_rescaling, psd_with_loops, lambda K: int(psd_with_loops(K))],
    "sigmoid_witness": [
        searched,
        on_a_grid,
        lambda gamma, coef0: ([[0.5 / gamma**0.5, 0], [50, 0]], (1e-6, -1e-6)),
    ],
    "decision_function": [
        lambda K, alpha, y, b: np.einsum("ji,i,i->j", K, alpha, y) + b,
        lambda K, alpha, y, b: [np.dot(row * y, alpha) + b for row in K],
        lambda K, alpha, y, b: K[:, alpha > 1e-8] @ (y * alpha)[alpha > 1e-8] + b,
    ],
}
WRONG = {
    "poly_kernel": [
        lambda X, Z, p: np.dot(X, Z.T) ** p + 1,
        lambda X, Z, p: pairwise.polynomial_kernel(X, Z, p),
        raising("matmul", lambda X, Z, p: (1 + X @ Z) ** p),
        lambda X, Z, p: [[(1 + x @ z) ** p for x in X] for z in Z],
        lambda X, Z, p: (1 + X @ Z.T) * p,
    ],
    "poly_features": [
        lambda X, p: PolynomialFeatures(p).fit_transform(X),
        lambda X, p: by_exponents(X, p, weight=float),
        lambda X, p: by_exponents(X, p, constant=False),
        lambda X, p: by_exponents(X, p).T,
        quadratic,
        two_inputs_only,
        from_the_gram_matrix,
    ],
    "rbf_kernel": [
        lambda X, Z, gamma: np.exp(-gamma * cdist(X, Z)),
        lambda X, Z, gamma: np.exp(-cdist(X, Z, "sqeuclidean") / (2 * gamma**2)),
        lambda X, Z, gamma: np.exp(-((gamma * cdist(X, Z)) ** 2)),
        lambda X, Z, gamma: np.exp(-gamma * cdist(X, Z)) ** 2,
        raising("broadcast", lambda X, Z, gamma: np.exp(-gamma * np.linalg.norm(X - Z) ** 2)),
        lambda X, Z, gamma: np.exp(gamma * cdist(X, Z) ** 2),
    ],
    "is_psd": [
        lambda K: np.all(np.linalg.eigvals(K) >= 0),
        lambda K: np.allclose(K, K.T) and least(K) > -1e-9,
        lambda K: np.array_equal(K, K.T) and least(K) >= 0,
        lambda K: least(K) >= -1e-9 * abs(np.linalg.eigvalsh(K)).max(),
        lambda K: abs(K - K.T).max() < 1e-9 * abs(K).max() and psd_with_loops(K),
        lambda K: abs(K - K.T).max() <= 1e-9 * abs(K).max() and least(K) >= 1e-9 * abs(K).max(),
        has_cholesky,
    ],
    "sigmoid_witness": [
        lambda gamma, coef0: ([[1], [2]], [1, -1]),
        lambda gamma, coef0: (np.zeros((1, 2)), np.ones(1)),
        lambda gamma, coef0: on_a_grid(gamma, coef0, lambda vectors: vectors[0]),
        lambda gamma, coef0: on_a_grid(gamma, coef0)[::-1],
        lambda gamma, coef0: ([[0.1], [100]], [1, 1]),
    ],
    "decision_function": [
        lambda K, alpha, y, b: np.sign((K * alpha * y).sum(1) + b),
        lambda K, alpha, y, b: K.dot(alpha) + b,
        raising("matmul", lambda K, alpha, y, b: K.T @ (alpha * y) + b),
        lambda K, alpha, y, b: np.sum(K * alpha * y) + b,
        raising("broadcast", lambda K, alpha, y, b: K @ alpha * y + b),
    ],
}


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("name", RIGHT)
def test_right_answers_get_full_marks(name, seed):
    for answer in RIGHT[name]:
        mark = marked("kernels", name, answer, seed)
        assert mark.passed, mark.feedback


@pytest.mark.parametrize("name", WRONG)
def test_wrong_answers_fail_in_public_and_most_are_named(name):
    assert not any(marked("kernels", name, answer, hidden=False).passed for answer in WRONG[name])
    named = [bool(marked("kernels", name, answer).hints) for answer in WRONG[name]]
    assert sum(named) >= len(named) / 2, named


def test_a_quadratic_map_earns_its_part_only_in_every_dimension():
    assert marked("kernels", "poly_features", quadratic).score == 2
    assert marked("kernels", "poly_features", two_inputs_only).score == 0


def test_the_narrow_kernel_question_agrees_with_the_solver():
    alpha = reference.solve_dual(np.eye(4), [1, -1, -1, -1], 10)
    assert alpha == pytest.approx([3 / 2, 1 / 2, 1 / 2, 1 / 2])
    assert marked("kernels", "narrow_kernel", "b").passed


def test_a_forgotten_factorial_of_the_constant_is_named():
    mark = marked("kernels", "poly_features", lambda X, p: by_exponents(X, p, constant=False))
    assert list(mark.hints) == ["picks_of_the_constant_ignored"]


def test_each_witness_hint_says_which_failure_it_is_for():
    def half_harmless(gamma, coef0):
        return [[1], [2 if coef0 < 0 else 1]], [1, -1]

    mark = marked("kernels", "sigmoid_witness", half_harmless)
    assert "No v can work" in mark.findings
    assert "These points would do" in mark.findings
    assert "Where no v can work" in mark.hints["harmless_points"]
    assert "Where the points would do" in mark.hints["wrong_direction"]
