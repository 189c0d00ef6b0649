"""Answers to the practice lab as a student might write them, from the notebook's text."""

import json
import random
from collections import Counter
from functools import cache, partial
from itertools import combinations, permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import linalg, optimize, sparse
from sklearn.kernel_approximation import RBFSampler
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import svm_reference as reference
from tests.solutions.trying import frozen, marked, raising


def with_pandas(train, test, ddof=0):
    table = pd.DataFrame(train)
    deviation = table.std(ddof=ddof).replace(0, 1)
    return [(pd.DataFrame(t) - table.mean()) / deviation for t in (train, test)]


def with_divisor(divisor):
    return lambda train, test: tuple((t - train.mean(0)) / divisor(train) for t in (train, test))


def ascent(K, y, C, sweeps=100, order=list, clip=np.clip, sign=1, keep=1):
    a = np.zeros(len(y))
    for _ in range(sweeps):
        for i in order(range(len(y))):
            a[i] = clip(keep * a[i] + sign * (1 - y[i] * np.sum(a * y * K[i])) / K[i, i], 0, C)
    return a


def all_at_once(K, y, C):
    a = np.zeros(len(y))
    for _ in range(100):
        a = np.clip(a + (1 - y * (K @ (a * y))) / np.diag(K), 0, C)
    return a


def box_qp(K, y, C):
    from cvxopt import matrix, solvers

    eye, ones = np.eye(len(y)), np.ones(len(y))
    problem = np.outer(y, y) * K, -ones, np.r_[eye, -eye], np.r_[C * ones, 0 * ones]
    return solvers.qp(*map(matrix, problem))["x"]


def perceptron(K, y, epochs, wrong=lambda f, t: f * t <= 0, reset=False, most=np.inf, stop=False):
    a = np.zeros(len(y), dtype=int)
    for _ in range(epochs):
        a *= not reset
        for i, label in enumerate(y):
            if wrong(sum(a * y * K[:, i]), label):
                a[i] = min(a[i] + 1, most)
                if stop:
                    break
    return a


def fourier(X, gamma, D, seed, std=lambda g: (2 * g) ** 0.5, top=2, second=np.sin, fresh=False):
    state = np.random.RandomState(seed)
    W, other = state.normal(0, std(gamma), (2, D // 2, X.shape[1]))
    return np.sqrt(top / D) * np.c_[np.cos(X @ W.T), second(X @ (other if fresh else W).T)]


def unseeded_phases(X, gamma, D, seed):
    W = np.random.default_rng(seed).normal(0, np.sqrt(2 * gamma), (X.shape[1], D))
    return np.sqrt(2 / D) * np.cos(X @ W + np.random.uniform(0, 2 * np.pi, D))


def by_eigenvalues(weigh, decompose=np.linalg.eigh):
    def answer(K_nm, K_mm):
        values, U = decompose(K_mm)
        return K_nm @ U @ np.diag(weigh(values))

    return answer


def targets(y):
    return np.array([(sum(y == 1) + 1) / (sum(y == 1) + 2) if t == 1 else 1 / (sum(y == -1) + 2)
                     for t in y])  # fmt: skip


def descent(f, y, steps=1000, rate=0.3, aim=targets, sign=1):
    t, pair = aim(y), np.zeros(2)
    for _ in range(steps):
        slope = sign * (t - 1 / (1 + np.exp(sign * (pair[0] * f + pair[1]))))
        pair -= rate * np.array([slope @ f, slope.sum()]) / len(y)
    return pair


def simplex(f, y, loss=lambda t, p: -t @ np.log(p) - (1 - t) @ np.log(1 - p)):
    t = targets(y)
    return optimize.fmin(lambda v: loss(t, 1 / (1 + np.exp(v[0] * f + v[1]))), [-1, 1])


def logistic(f, y):
    model = LogisticRegression().fit(f[:, None], y)
    return -model.coef_[0], -model.intercept_


def voting(decisions, k, pairs=combinations, pick=lambda c: min(c, key=lambda i: (-c[i], i))):
    ballots = (zip(row, pairs(range(k), 2), strict=False) for row in decisions)
    return [pick(Counter(pair[int(f < 0)] for f, pair in ballot)) for ballot in ballots]


def search(
    X,
    y,
    gammas,
    Cs=(1, 100),
):
    def held_out(C, gamma):
        return SVC(C=C, gamma=gamma).fit(X[::2], y[::2]).score(X[1::2], y[1::2])

    return max(((C, g) for C in Cs for g in gammas), key=lambda pair: held_out(*pair))


def ridged(K, lam):
    return K + np.diag([lam] * len(K))


RIGHT = {
    "standardise": [
        with_pandas,
        with_divisor(lambda t: np.where(t.std(0) < 1e-12, 1, t.std(0))),
        with_divisor(lambda t: np.sqrt((t**2).mean(0) - t.mean(0) ** 2) + (np.ptp(t, axis=0) == 0)),
    ],
    "tune_rbf": [
        lambda X, y: search(X, y, np.logspace(-2, 2, 5) / X.var()),
        lambda X, y: np.array(search(X, y, np.logspace(-6, 6, 7), Cs=[10])),
    ],
    "coordinate_ascent": [
        partial(ascent, sweeps=30),
        partial(ascent, sweeps=50, order=lambda rows: random.choices(rows, k=len(rows))),
        box_qp,
    ],
    "kernel_perceptron": [
        perceptron,
        lambda *args: perceptron(*args, wrong=lambda f, t: np.sign(f) != t)[:, None],
    ],
    "kernel_ridge": [
        lambda K, y, lam: linalg.cho_solve(linalg.cho_factor(ridged(K, lam)), y),
        lambda K, y, lam: sparse.linalg.cg(ridged(K, lam), y)[0],
        lambda K, y, lam: list(np.linalg.pinv(ridged(K, lam)) @ y),
    ],
    "random_fourier_features": [
        fourier,
        partial(fourier, fresh=True),  # sines with frequencies of their own are unbiased too
        lambda *args: fourier(*args).astype(np.float32),
        lambda X, g, D, s: RBFSampler(gamma=g, n_components=D, random_state=s).fit_transform(X),
    ],
    "nystroem_features": [
        by_eigenvalues(lambda s: [v**-0.5 if v > 1e-10 * max(s) else 0 for v in s], np.linalg.eig),
        by_eigenvalues(lambda s: np.maximum(s, 1e-12) ** -0.5),
        lambda K_nm, K_mm: K_nm @ (s := linalg.svd(linalg.pinv(K_mm)))[0] * np.sqrt(s[1]),
    ],
    "platt_scaling": [descent, simplex],
    "one_vs_one": [voting, lambda *args: np.array(voting(*args), dtype=float)[:, None]],
}
WRONG = {
    "standardise": [
        partial(with_pandas, ddof=1),
        with_divisor(lambda t: t.std(0) + 1e-8),
        with_divisor(lambda t: t.std(0)),
        with_divisor(lambda t: np.ptp(t, axis=0).clip(1)),
        lambda train, test: (with_pandas(train, test)[0], test),
    ],
    "tune_rbf": [
        lambda X, y: (1, 1 / X.shape[1]),
        lambda X, y: search(X, y, [0.01, 0.1, 1, 10]),
        lambda X, y: search(X / X.std(0), y, [0.1, 1]),
        lambda X, y: search(X, y, [X.var(), 10 * X.var()]),
        lambda X, y: search(X, y, [1 / X.var()])[::-1],
    ],
    "coordinate_ascent": [
        partial(ascent, sweeps=1),
        partial(ascent, sweeps=10, clip=lambda a, low, high: max(a, low)),
        partial(ascent, sweeps=10, sign=-1),
        partial(ascent, sweeps=10, keep=0),
        lambda K, y, C: ascent(K + 1, y, C, sweeps=20),
        all_at_once,
    ],
    "kernel_perceptron": [
        partial(perceptron, wrong=lambda f, t: f * t < 0),
        partial(perceptron, wrong=lambda f, t: (1 if f > 0 else -1) != t),
        partial(perceptron, reset=True),
        partial(perceptron, most=1),
        partial(perceptron, stop=True),
    ],
    "kernel_ridge": [
        lambda K, y, lam: np.linalg.inv(ridged(K, lam * len(y))) @ y,
        lambda K, y, lam: np.linalg.pinv(K + lam) @ y,
        lambda K, y, lam: np.linalg.inv(ridged(K, lam)) * y,
        lambda K, y, lam: np.linalg.solve(ridged(K * np.outer(y, y), lam), y),
    ],
    "random_fourier_features": [
        partial(fourier, std=lambda g: 2 * g),
        partial(fourier, std=lambda g: (2 * g) ** -0.5),
        partial(fourier, top=1),
        partial(fourier, second=np.cos),
        lambda X, g, D, seed: fourier(X, g, 2 * D, seed),
        lambda X, g, D, seed: fourier(X, g, D, 0),
        unseeded_phases,
    ],
    "nystroem_features": [
        by_eigenvalues(lambda s: s**-0.5),
        by_eigenvalues(lambda s: np.where(s > 1e-10, 1 / s, 0)),
        by_eigenvalues(lambda s: np.sqrt(abs(s))),
        raising("definite", lambda K_nm, K_mm: K_nm @ np.linalg.inv(np.linalg.cholesky(K_mm)).T),
        lambda K_nm, K_mm: K_nm @ np.sqrt(abs(np.linalg.pinv(K_mm))),
    ],
    "platt_scaling": [
        partial(descent, steps=300, aim=lambda y: y > 0),
        partial(descent, steps=300, sign=-1),
        partial(descent, steps=100, rate=0.01),
        partial(simplex, loss=lambda t, p: np.sum((t - p) ** 2)),
        logistic,
    ],
    "one_vs_one": [
        partial(voting, pick=lambda c: c.most_common(1)[0][0]),
        partial(voting, pick=lambda c: max(c, key=lambda i: (c[i], i))),
        partial(voting, pairs=permutations),
        lambda decisions, k: voting(-decisions, k),
        lambda decisions, k: decisions.argmax(axis=1),
    ],
}


def numbered(answers):
    return [(name, i) for name in answers for i in range(len(answers[name]))]


@cache
def wrong_mark(name, i):
    return marked("practice", name, WRONG[name][i])


@pytest.mark.parametrize(("name", "i"), numbered(RIGHT))
def test_a_right_answer_gets_full_marks(name, i):
    mark = marked("practice", name, RIGHT[name][i])
    assert mark.passed, mark.feedback


@pytest.mark.parametrize(("name", "i"), numbered(WRONG))
def test_a_wrong_answer_loses_marks(name, i):
    assert not wrong_mark(name, i).passed


@pytest.mark.parametrize("name", WRONG)
def test_at_least_half_of_the_wrong_answers_get_a_hint(name):
    assert np.mean([bool(wrong_mark(name, i).hints) for i in range(len(WRONG[name]))]) >= 0.5


@pytest.mark.filterwarnings("ignore:Solver terminated early")
def test_no_fixed_pair_passes_tuning():
    exercise = frozen("practice", "tune_rbf")
    public = [case for case in exercise.cases if case.public]
    for C in (1, 1e3, 1e8):
        for gamma in np.logspace(-5, 5, 11):
            model = SVC(C=C, gamma=gamma, max_iter=100_000)
            assert min(model.fit(c.X, c.y).score(c.X_held, c.y_held) for c in public) < 0.8


@pytest.mark.parametrize("pair", [(1e308, 1e-9), (1e308, 1e308), (5e-324, 5e-324), (0, 1), (1, -1)])
def test_an_absurd_pair_is_just_wrong(pair):
    assert marked("practice", "tune_rbf", lambda X, y: pair).score == 0


@pytest.mark.parametrize("seed", range(3))
def test_a_floor_under_the_deviation_is_caught_and_an_epsilon_is_not(seed):
    floor = with_divisor(lambda t: np.maximum(t.std(0), 1))
    epsilon = with_divisor(lambda t: np.where(t.std(0) == 0, 1, t.std(0) + 1e-7))
    assert "small_deviations_raised" in marked("practice", "standardise", floor, seed, False).hints
    assert marked("practice", "standardise", epsilon, seed).passed


@pytest.mark.parametrize("seed", range(3))
def test_a_coarse_cut_off_is_caught_and_jitter_is_not(seed):
    coarse = by_eigenvalues(lambda s: np.where(s > 1e-2, s, np.inf) ** -0.5)
    jitter = by_eigenvalues(lambda s: (s + 1e-6) ** -0.5)
    assert "cuts_too_much" in marked("practice", "nystroem_features", coarse, seed, False).hints
    assert marked("practice", "nystroem_features", jitter, seed).passed


def test_a_fixed_cut_off_is_right_since_no_eigenvalue_is_tiny():
    answer = by_eigenvalues(lambda s: np.where(s > 1e-10, s, np.inf) ** -0.5)
    assert marked("practice", "nystroem_features", answer).passed


def test_frequencies_drawn_for_each_row_are_not_said_to_have_the_wrong_spread():
    def answer(X, gamma, D, seed):
        rng = np.random.default_rng(seed)
        angles = np.array([rng.normal(0, np.sqrt(2 * gamma), (D // 2, len(x))) @ x for x in X])
        return np.hstack([np.cos(angles), np.sin(angles)]) * np.sqrt(2 / D)

    assert list(marked("practice", "random_fourier_features", answer).hints) == ["seed_unused"]


@pytest.mark.parametrize("divisor", [lambda waves: len(waves) ** 0.5, np.linalg.norm])
def test_a_factor_that_depends_on_the_rows_is_blamed_on_neither_phases_nor_seed(divisor):
    def answer(X, gamma, D, seed):
        waves = reference.random_fourier_features(X, gamma, D, seed)
        return waves / divisor(waves)

    for hidden in (False, True):
        (hint,) = marked("practice", "random_fourier_features", answer, 0, hidden).hints.values()
        assert "If they agree, a row's features depend on the other rows" in hint


def test_a_blow_up_in_a_column_that_varies_is_not_blamed_on_the_constant_one():
    def answer(train, test):
        centre, deviation = train.mean(0), np.where(train.std(0) == 0, 1, train.std(0))
        return (train - centre) / deviation, (test - centre) * deviation

    mark = marked("practice", "standardise", answer, seed=2)
    assert (mark.score, mark.hints) == (0, {})


def test_phases_from_a_normal_distribution_are_caught():
    def answer(X, gamma, D, seed):
        rng = np.random.default_rng(seed)
        W = rng.normal(0, np.sqrt(2 * gamma), (X.shape[1], D))
        return np.sqrt(2 / D) * np.cos(X @ W + rng.normal(size=D))

    assert not marked("practice", "random_fourier_features", answer, hidden=False).passed


def test_missing_labels_are_named_after_any_number_of_sweeps():
    mark = marked("practice", "coordinate_ascent", lambda K, y, C: ascent(K, y * y, C, sweeps=10))
    assert list(mark.hints) == ["labels_missing"]


@pytest.mark.parametrize(
    ("name", "answer", "cause"),
    [
        ("coordinate_ascent", partial(ascent, sweeps=2, clip=lambda *a: int(np.clip(*a))), "integ"),
        ("platt_scaling", partial(descent, steps=300, aim=lambda y: targets(y).clip(0.5)), "targ"),
        ("random_fourier_features", lambda X, *a: fourier(X - X.mean(0), *a), "other rows"),
    ],
)
def test_a_hint_for_a_symptom_names_each_likely_cause(name, answer, cause):
    assert cause in "".join(marked("practice", name, answer).hints.values())


def solution_cells():
    path = Path(__file__).parents[2] / "solutions/practice/practice.ipynb"
    return ["".join(cell["source"]) for cell in json.loads(path.read_text("utf-8"))["cells"]]


def test_the_huge_gamma_question_agrees_with_the_solver_and_answers_no_other_lab():
    y = np.array([1.0, 1, -1, -1, -1])
    alpha = reference.solve_dual(np.eye(5), y, 10)
    assert alpha == pytest.approx(np.array([6, 6, 4, 4, 4]) / 5)
    assert reference.recover_bias(alpha, np.eye(5), y, 10) == pytest.approx(-1 / 5)
    text = "".join(solution_cells())
    assert r"(c)** $\alpha = (6/5, 6/5, 4/5, 4/5, 4/5)$, and the score is $-1/5$" in text
    assert "(3/2, 1/2, 1/2, 1/2)" not in text  # the answer to narrow_kernel


def test_the_model_search_stops_at_a_perfect_pair(monkeypatch):
    names, fits, fit = {"np": np}, [], SVC.fit
    exec(next(cell for cell in solution_cells() if "def tune_rbf" in cell), names)
    monkeypatch.setattr(SVC, "fit", lambda *args: fits.append(1) or fit(*args))
    for case in frozen("practice", "tune_rbf").cases:
        names["tune_rbf"](case.X, case.y)
    assert len(fits) <= 48  # the whole grid takes 144


def test_platt_cases_have_no_valley_too_flat_for_plain_gradient_descent():
    for seed in range(2005, 2012):
        assert marked("practice", "platt_scaling", lambda f, y: descent(f, y, 300), seed).passed
