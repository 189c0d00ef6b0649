"""Answers that a student might write from the margins notebook, and the marks that they get."""

import math

import cvxopt
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from numpy.linalg import norm
from scipy.special import expit
from sklearn.metrics import hinge_loss
from sklearn.svm import SVC

from tests.solutions.trying import frozen, lab, marked, raising


def f(X, w, b):
    return np.einsum("ij,j->i", X, w) + b


def hinges(X, y, w, b):
    m = y * f(X, w, b)
    return np.where(m >= 1, 0, 1 - m)


def over(w, b, divisor):
    return w / divisor, b / divisor


def qp(X, y, **changed):
    n, d = X.shape
    A = np.diag(y) @ np.hstack([np.ones((n, 1)), X])
    parts = {"Q": np.diag([0] + [1] * d), "p": np.zeros(d + 1), "A": A, "c": np.ones(n)}
    return tuple((parts | changed).values())


def losses(m, **changed):
    logistic = (np.log1p(np.exp(-abs(m))) - np.minimum(m, 0)) / math.log(2)
    right = {"hinge": np.fmax(1 - m, 0), "logistic": logistic, "squared": m * m - 2 * m + 1}
    return right | {"zero_one": (1 - np.sign(m)) / 2} | changed


def gradient(X, y, w, C, chosen):
    return w - C * X[chosen].T @ y[chosen], -C * y[chosen].sum()


def by_differences(X, y, w, b, C, back=1e-6):
    def P(u):
        return u[:-1] @ u[:-1] / 2 + C * hinges(X, y, u[:-1], u[-1]).sum()

    u = np.append(w, b)
    g = [(P(u + 1e-6 * e) - P(u - back * e)) / (1e-6 + back) for e in np.eye(len(u))]
    return g[:-1], g[-1]


def shared(X, y, w, b, C, at_kink):
    s = np.heaviside(1 - y * f(X, w, b), at_kink)
    return w - C * np.einsum("i,i,ij->j", s, y, X), -C * s @ y


def steps(X, y, lam, order, eta=None, start=0.0, pull=lambda x, label: label * x):
    w, history = np.full(X.shape[1], start), []
    for k in range(len(order)):
        x, label = X[order[k]], y[order[k]]
        g = lam * w if label * x.dot(w) >= 1 else lam * w - pull(x, label)
        w = w - g * (eta(k + 1) if eta else 1 / lam / (k + 1))
        history.append(w)
    return history


RIGHT = {
    "signed_distance": [
        lambda X, w, b: pd.Series(f(X, w, b) / math.hypot(*w)),
        lambda X, w, b: (np.matrix(X) * np.matrix(w).T + b) / norm(w),
        lambda X, w, b: f(X, w, b) / (norm(w) + 1e-8),
        lambda X, w, b: (f(X, w, b) / norm(w)).astype(np.float32),
    ],
    "geometric_margin": [
        lambda X, y, w, b: sorted(y * f(X, w / norm(w), b / norm(w)))[0],
        lambda X, y, w, b: -np.max(-y * f(X, w, b), keepdims=True) / norm(w),
        lambda X, y, w, b: np.where(y == 1, f(X, w, b), -f(X, w, b)).min() / math.sqrt(w @ w),
    ],
    "canonical_form": [
        lambda X, y, w, b: over(w, b, abs(f(X, w, b)).min()),
        lambda X, y, w, b: over(w[:, None], np.array([b]), min(y * f(X, w, b))),
        lambda X, y, w, b: (v / min(y * f(X, w, b)) for v in (w, b)),
    ],
    "primal_qp": [
        qp,
        lambda X, y: [cvxopt.matrix(part.astype(float)) for part in qp(X, y)],
        lambda X, y: qp(X, y, Q=scipy.sparse.diags([1e-5] + [1.0] * X.shape[1])),
        lambda X, y: qp(X, y, Q=qp(X, y)[0] / 2),
        lambda X, y: qp(np.vstack([X, X]), np.append(y, y)),
        lambda X, y: qp(X[np.argsort(y)], np.sort(y)),
        lambda X, y: qp(X, y, A=qp(X, y)[2] / norm(X, axis=1)[:, None], c=1 / norm(X, axis=1)),
    ],
    "optimal_slack": [
        hinges,
        lambda X, y, w, b: 1 - np.minimum(1, y * f(X, w, b)),
        lambda X, y, w, b: (max(0, 1 - m) for m in y * f(X, w, b)),
    ],
    "primal_objective": [
        lambda X, y, w, b, C: norm(w) ** 2 / 2 + C * len(y) * hinge_loss(y, f(X, w, b)),
        lambda X, y, w, b, C: math.fsum([*(w * w / 2), *(C * hinges(X, y, w, b))]),
        lambda X, y, w, b, C: w[None] @ w[:, None] / 2 + C * norm(hinges(X, y, w, b), 1),
    ],
    "margin_losses": [
        losses,
        lambda m: losses(m, logistic=np.where(m < -30, -m / np.log(2), np.log2(1 + np.exp(-m)))),
        lambda m: {key: pd.Series(value) for key, value in losses(m, margin=m).items()},
        lambda m: losses(m, zero_one=[bool(v <= 0) for v in m]),
    ],
    "hinge_subgradient": [
        lambda X, y, w, b, C: gradient(X, y, w, C, hinges(X, y, w, b) > 0),
        lambda X, y, w, b, C: gradient(X, y, w, C, y * f(X, w, b) < 1 + 1e-9),
        lambda X, y, w, b, C: shared(X, y, w, b, C, 0.5),
        lambda X, y, w, b, C: shared(X, y, w, b, C, np.random.rand(len(y))),
        lambda X, y, w, b, C: shared(X, y, w, b, C, y > 0),
        by_differences,
    ],
    "pegasos": [
        lambda *args: steps(*args)[-1],
        lambda X, y, lam, order: steps(X * y[:, None], abs(y), lam, order)[-1].reshape(-1, 1),
        lambda X, y, lam, order: list(steps(X[order], y[order], lam, range(len(order)))[-1]),
    ],
}

WRONG = {
    "signed_distance": [
        lambda X, w, b: abs(f(X, w, b) / norm(w)),
        lambda X, w, b: f(X, w, b) / sum(w**2),
        lambda X, w, b: f(X, w / norm(w), b),
        lambda X, w, b: X @ w + b / norm(w),
        lambda X, w, b: -f(X, w, b) / norm(w),
        lambda X, w, b: f(X, w, b) / norm(X, axis=1),
        lambda X, w, b: (X[:, 0] * w[0] + X[:, 1] * w[1] + b) / norm(w),
    ],
    "geometric_margin": [
        lambda X, y, w, b: min(y * f(X, w, b)),
        lambda X, y, w, b: abs(f(X, w, b) / norm(w)).min(),
        lambda X, y, w, b: abs(min(y * f(X, w, b))) / norm(w),
        lambda X, y, w, b: np.mean(y * f(X, w, b)) / norm(w),
        lambda X, y, w, b: min(y * f(X, w, b), key=abs) / norm(w),
        lambda X, y, w, b: min(f(X, w, b)[y > 0]) / norm(w),
        lambda X, y, w, b: 2 / norm(w),
    ],
    "canonical_form": [
        lambda X, y, w, b: (w / min(y * f(X, w, b)), b),
        lambda X, y, w, b: over(w, b, norm(w)),
        lambda X, y, w, b: over(w, b, max(y * f(X, w, b))),
        lambda X, y, w, b: over(w, b, min(y * f(X, w, b)))[::-1],
        lambda X, y, w, b: over(w, b, min(f(X, w, b)[y > 0])),
    ],
    "primal_qp": [
        lambda X, y: qp(X, y, Q=np.identity(X.shape[1] + 1)),
        lambda X, y: qp(X, y, A=np.c_[y[:, None] * X, y]),
        lambda X, y: qp(X, y, A=np.c_[np.ones(len(y)), y[:, None] * X]),
        lambda X, y: qp(X, y, A=-qp(X, y)[2], c=-np.ones(len(y))),
        lambda X, y: qp(X, y, c=y),
        lambda X, y: qp(X, y, c=-np.ones(len(y))),
        lambda X, y: qp(X, y, A=qp(X, y)[2].T),
        lambda X, y: qp(X, y, Q=np.eye(X.shape[1])),
        lambda X, y: qp(X[:-1], y[:-1]),
    ],
    "optimal_slack": [
        lambda X, y, w, b: np.max(1 - y * f(X, w, b), 0),
        lambda X, y, w, b: hinges(X, y, w / norm(w), b / norm(w)),
        lambda X, y, w, b: hinges(X, y, w, b) / norm(w),
        lambda X, y, w, b: np.minimum(0, 1 - y * f(X, w, b)),
        lambda X, y, w, b: hinges(X, y, w, b) * (y * f(X, w, b) < 0),
        lambda X, y, w, b: hinges(X, y[:, None], w, b),
        lambda X, y, w, b: np.maximum(0, 1 - y * X.dot(w) + b),
    ],
    "primal_objective": [
        lambda X, y, w, b, C: w @ w / 2 + C * hinge_loss(y, f(X, w, b)),
        lambda X, y, w, b, C: 0.5 * norm(w) + C * sum(hinges(X, y, w, b)),
        lambda X, y, w, b, C: C * w @ w / 2 + sum(hinges(X, y, w, b)),
        lambda X, y, w, b, C: w @ w / 2 + C * max(0, sum(1 - y * f(X, w, b))),
        lambda X, y, w, b, C: w @ w / 2 + C * hinges(X, y, w, b),
        lambda X, y, w, b, C: sum(w @ w / 2 + C * hinges(X, y, w, b)),
        lambda X, y, w, b, C: (w @ w + 2 * sum(hinges(X, y, w, b))) / 2,
    ],
    "margin_losses": [
        lambda m: losses(m, logistic=np.log(1 + np.exp(-m))),
        lambda m: losses(m, logistic=-np.log2(expit(m))),
        lambda m: losses(m, logistic=-np.log2(expit(m) + 1e-15)),
        raising("Overflow", lambda m: losses(m, logistic=[math.log2(1 + math.exp(-v)) for v in m])),
        lambda m: losses(m, logistic=np.logaddexp2(0, -m)),
        lambda m: losses(m, logistic=np.logaddexp(1, -m) / np.log(2)),
        lambda m: losses(m, squared=1 - m**2),
        lambda m: losses(m, zero_one=np.heaviside(m, 0), hinge=np.fmax(-m, 0)),
    ],
    "hinge_subgradient": [
        lambda X, y, w, b, C: gradient(X, y, w, C / len(y), y * f(X, w, b) <= 1),
        lambda X, y, w, b, C: gradient(X, y, w, 1, y * f(X, w, b) < 1),
        lambda X, y, w, b, C: gradient(X, y, w, C, y * f(X, w, b) > 1),
        lambda X, y, w, b, C: gradient(X, y, w, C, f(X, w, b) < 1),
        lambda X, y, w, b, C: gradient(X, y, 2 * w, C, y * f(X, w, b) < 1),
        lambda X, y, w, b, C: (shared(X, y, w, b, C, 1)[0], shared(X, y, w, b, C, 0)[1]),
        lambda X, y, w, b, C: (shared(X, y, w, b, C, 0)[0], b + shared(X, y, w, b, C, 0)[1]),
        lambda X, y, w, b, C: shared(X, y, w, b, C, np.nan),
        lambda *args: by_differences(*args, back=0),
    ],
    "pegasos": [
        lambda X, y, lam, order: steps(X, y, lam, order, eta=lambda t: 1 / lam)[-1],
        lambda X, y, lam, order: steps(X, y, lam, order, eta=lambda t: 1 / lam * t)[-1],
        lambda X, y, lam, order: steps(X, y, lam, order, eta=lambda t: 1 / (lam * (t + 1)))[-1],
        lambda X, y, lam, order: steps(X, y, lam, order, pull=lambda x, label: x)[-1],
        lambda X, y, lam, order: steps(X, y, lam, np.arange(len(X)))[-1],
        lambda *args: np.mean(steps(*args), axis=0),
        lambda *args: steps(*args, start=1.0)[-1],
        lambda *args: steps(*args)[0],
    ],
}


def numbered(answers):
    return [(name, i) for name in answers for i in range(len(answers[name]))]


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.parametrize(("name", "i"), numbered(RIGHT))
def test_a_right_answer_gets_full_marks(name, i):
    for seed in range(3):
        mark = marked("margins", name, RIGHT[name][i], seed)
        assert mark.passed, mark.feedback


@pytest.mark.parametrize(("name", "i"), numbered(WRONG))
def test_a_wrong_answer_fails_even_the_public_check(name, i):
    for seed in range(3):
        assert not marked("margins", name, WRONG[name][i], seed, hidden=False).passed


@pytest.mark.parametrize("name", WRONG)
def test_at_least_half_of_the_wrong_answers_get_a_named_mistake(name):
    named = [bool(marked("margins", name, answer).hints) for answer in WRONG[name]]
    assert 2 * sum(named) >= len(named)


@pytest.mark.parametrize("at_kink", [-1, -0.001, 1.001, 2])
def test_a_share_outside_0_to_1_loses_only_the_kink(at_kink):
    mark = marked("margins", "hinge_subgradient", lambda *args: shared(*args, at_kink))
    assert [part.name for part in mark.parts if not part.passed] == ["on the kink"]


def test_each_loss_is_marked_on_its_own():
    mark = marked("margins", "margin_losses", lambda m: {"hinge": losses(m)["hinge"]})
    assert [part.name for part in mark.parts if part.passed] == ["hinge"]


@pytest.mark.parametrize("seed", range(5))
def test_by_hand(seed):
    case = frozen("margins", "margin_by_hand", seed).cases[-1]
    model = SVC(kernel="linear", C=1e4, tol=1e-9).fit(case.X, case.y)
    w, b = model.coef_[0], model.intercept_[0]
    assert np.allclose(5 * np.append(w, b), np.round(5 * np.append(w, b)), atol=1e-3)
    for answer in ((w, b), (tuple(w.round(2)), round(b, 2)), [w[:, None], [b]]):
        assert marked("margins", "margin_by_hand", answer, seed).passed
    for answer in (over(w, b, norm(w)), (w / 2, b / 2), (-w, -b), (w, -b)):
        mark = marked("margins", "margin_by_hand", answer, seed)
        assert mark.hints and not mark.score
    for answer in ((w, 0), (w[::-1], b), (w, b + 0.2)):
        assert not marked("margins", "margin_by_hand", answer, seed).score
        assert marked("margins", "margin_by_hand", answer, seed, hidden=False).passed


@pytest.mark.parametrize(
    ("name", "right"), [("slack_of_one", "c"), ("not_a_bound", "b"), ("matching_price", "a")]
)
def test_choices(name, right):
    for letter in "abcd":
        mark = marked("margins", name, f"({letter.upper()})")
        assert (mark.passed, bool(mark.hints)) == (letter == right, letter != right)


def test_every_function_exercise_is_tried():
    functions = {
        name for name in lab("margins").exercises if frozen("margins", name).cases[0].calls
    }
    assert functions == set(RIGHT) == set(WRONG)
