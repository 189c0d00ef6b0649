"""The duality lab, tried with answers that use only what the student notebook says."""

import re

import numpy as np
import pytest
from cvxopt import matrix, solvers
from scipy.optimize import brentq

import svm_reference as reference
from tests.solutions.trying import frozen, lab, marked

KEYS = "primal_feasibility", "dual_feasibility", "stationarity", "complementary_slackness"


def standard_form(K, y, C, **changes):
    n = len(y)
    G, h = np.r_[np.eye(n), -np.eye(n)], np.r_[C * np.ones(n), np.zeros(n)]
    pieces = {"P": np.diag(y) @ K @ np.diag(y), "q": -np.ones((n, 1)), "G": G, "h": h}
    return list((pieces | {"A": y.reshape(1, -1), "b": [0]} | changes).values())


def route_a(K, y, C, **changes):
    pieces = [matrix(np.array(p, dtype=float)) for p in standard_form(K, y, C, **changes)]
    return solvers.qp(*pieces)["x"]


def route_b(K, y, C, stop=0.01, steps=5000, slip=""):
    n, beta = len(y), np.zeros(len(y))
    low, high = np.where(y > 0, 0, -C), np.where(y > 0, C, 0)
    if slip == "range":
        low, high = np.full(n, -C), np.full(n, C)
    for _ in range(steps):
        v = y - K @ beta
        i = max((k for k in range(n) if beta[k] < high[k]), key=lambda k: v[k])
        j = min((k for k in range(n) if beta[k] > low[k]), key=lambda k: v[k])
        if v[i] - v[j] < stop:
            break
        t = (v[i] - v[j]) / max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
        if slip != "clipped apart":
            t = min(t, high[i] - beta[i], beta[j] - low[j])
        beta[i], beta[j] = min(beta[i] + t, high[i]), max(beta[j] - t, low[j])
    return beta if slip == "beta" else abs(beta) if slip != "range" else beta * y


def textbook_smo(K, y, C, passes=10):
    """Random second index, a running b, and a stop after some passes without change."""
    n, alpha, b, quiet = len(y), np.zeros(len(y)), 0, 0
    while quiet < passes:
        quiet += 1
        for i in range(n):
            Ei = (alpha * y) @ K[i] + b - y[i]
            if not ((y[i] * Ei < -1e-3 and alpha[i] < C) or (y[i] * Ei > 1e-3 and alpha[i] > 0)):
                continue
            j = (i + np.random.randint(1, n)) % n
            Ej, ai, aj = (alpha * y) @ K[j] + b - y[j], alpha[i], alpha[j]
            L, H = (aj - ai, C + aj - ai) if y[i] != y[j] else (ai + aj - C, ai + aj)
            eta = K[i, i] + K[j, j] - 2 * K[i, j]
            new = min(C, H, max(0, L, aj + y[j] * (Ei - Ej) / eta)) if eta > 0 else aj
            if abs(new - aj) >= 1e-5:
                alpha[i], alpha[j], quiet = ai + y[i] * y[j] * (aj - new), new, 0
                k = i if 0 < alpha[i] < C else j
                b = y[k] - (alpha * y) @ K[k]
    return alpha


def ascent(K, y, C, project, steps=150):
    Q, alpha = K * np.outer(y, y), np.zeros(len(y))
    rate = 1 / np.linalg.norm(Q, 2)
    for _ in range(steps):
        alpha = project(alpha + rate * (1 - Q @ alpha))
    return alpha


def projected(K, y, C):
    def project(a):
        return (a + y * brentq(lambda s: (a + s * y).clip(0, C) @ y, -99, 99)).clip(0, C)

    return ascent(K, y, C, project, steps=1000)


def clip_then_shift(K, y, C):
    return ascent(K, y, C, lambda a: a.clip(0, C) - y * (a.clip(0, C) @ y) / len(y))


def bias(alpha, K, y, C, eps=1e-5, pick=np.mean, fallback=None):
    votes = np.array([y[i] - np.sum(alpha * y * K[:, i]) for i in range(len(y))])
    free = (alpha > eps) & (alpha < C - eps)
    if free.any():
        return pick(votes[free])
    return fallback(votes) if fallback else sorted(votes)[int(sum(y == 1))]


def floors_and_ceilings(alpha, K, y, C, flip=1):
    votes, side = y - K @ (alpha * y), np.where(alpha < C / 2, y, -y) * flip
    return bias(
        alpha, K, y, C, fallback=lambda _: (max(votes[side > 0]) + min(votes[side < 0])) / 2
    )


def kkt(slip=""):
    def check(X, y, C, w, b, xi, alpha, tol=1e-6):
        margins = y * (X.dot(w) + b)
        tol = {"fixed tol": 1e-3, "no tol": 0}.get(slip, tol)
        xi = np.maximum(0, 1 - margins) if slip == "own xi" else xi
        w = (alpha * y) @ X if slip == "own w" else w
        every = np.any if slip == "any" else np.all
        size = (lambda v: v) if slip == "no abs" else np.abs
        products = [alpha * (margins - 1 + xi), (alpha if slip == "alpha xi" else C - alpha) * xi]
        if slip == "cases":
            products = [(margins - 1 + xi)[alpha > tol], xi[alpha < C - tol]]
        balanced = size(np.sum(alpha * y)) <= tol
        report = [
            every(margins >= 1 - xi - tol) and (slip == "any sign" or every(xi >= -tol)),
            every((alpha >= -tol) & (alpha <= C + tol)) and (slip != "moved" or balanced),
            every(size(w - X.T @ (alpha * y)) <= tol) and (slip == "moved" or balanced),
            all(every(size(p) <= tol) for p in products),
        ]
        return dict(zip(KEYS, map(int, report) if slip == "ints" else report, strict=True))

    return check


def gap(alpha, b, K, y, C, slack=lambda y, f: np.maximum(0, 1 - y * f), half=0.5):
    norm = alpha @ (K * np.outer(y, y)) @ alpha
    return half * norm + C * sum(slack(y, (alpha * y) @ K + b)) - (sum(alpha) - norm / 2)


def by_hand():
    case = frozen("duality", "dual_by_hand").cases[-1]
    return reference.solve_dual(case.X @ case.X.T, case.y, np.inf), case.y


def using(function, **options):
    return lambda *args: function(*args, **options)


RIGHT = {
    "lagrangian": [
        lambda X, y, w, b, a: np.linalg.norm(w) ** 2 / 2 - np.sum(a * (y * (X @ w + b) - 1)),
        lambda X, y, w, b, a: np.array([w @ w / 2 + a.sum() - (a * y) @ (X @ w + b)]),
    ],
    "dual_objective": [
        lambda a, K, y: a.sum() - 0.5 * np.sum(np.outer(a * y, a * y) * K),
        lambda a, K, y: sum(a) - np.einsum("i,j,i,j,ij", a, a, y, y, K) / 2,
    ],
    "dual_qp": [
        standard_form,
        lambda K, y, C: standard_form(K + 1e-8 * np.eye(len(y)), y, C, A=y, b=0),
        lambda K, y, C: standard_form(K, y, C, A=y[:, None]),
        lambda K, y, C: [np.array(p).tolist() for p in standard_form(K, y, C)],
    ],
    "solve_dual": [route_a, route_b, using(route_b, stop=1e-4), textbook_smo, projected],
    "recover_weights": [
        lambda a, X, y: np.sum(a[:, None] * y[:, None] * X, axis=0),
        lambda a, X, y: [sum(a * y * column) for column in X.T],
    ],
    "recover_bias": [
        bias,
        floors_and_ceilings,
        using(bias, eps=1e-8, pick=lambda votes: votes[0]),
        using(bias, eps=1e-4, pick=np.median),
    ],
    "check_kkt": [kkt(), kkt("cases"), kkt("ints")],
    "duality_gap": [gap, lambda *args: abs(gap(*args)), lambda *args: [max(0, gap(*args))]],
}
WRONG = {
    "lagrangian": [
        lambda X, y, w, b, a: w @ w / 2 + np.sum(a * (y * (X @ w + b) - 1)),
        lambda X, y, w, b, a: w @ w / 2 + np.sum(a * np.maximum(0, 1 - y * (X @ w + b))),
        lambda X, y, w, b, a: w @ w / 2 + np.sum(a * (1 - y * (X @ w))),
    ],
    "dual_objective": [
        lambda a, K, y: a.sum() - 0.5 * a @ (K * y * y.T) @ a,
        lambda a, K, y: a.sum() - a @ (K * np.outer(y, y)) @ a,
        lambda a, K, y: a.sum() + 0.5 * a @ (K * np.outer(y, y)) @ a,
    ],
    "dual_qp": [
        lambda K, y, C: standard_form(K, y, C, q=np.ones(len(y))),
        lambda K, y, C: standard_form(K, y, C, P=K),
        lambda K, y, C: standard_form(K, y, C, P=K * y),
        lambda K, y, C: standard_form(K, y, C, h=np.repeat([0, C], len(y))),
        lambda K, y, C: standard_form(K, y, C, h=np.full_like(np.r_[y, y], C)),
        lambda K, y, C: standard_form(K, y, 1),
        lambda K, y, C: standard_form(K, y, C, b=[1]),
    ],
    "solve_dual": [
        using(route_b, slip="beta"),
        using(route_b, slip="range", steps=200),
        using(route_b, slip="clipped apart", steps=200),
        using(route_b, steps=10),
        using(route_b, stop=0.5),
        clip_then_shift,
        lambda K, y, C: ascent(K, y, C, lambda a: a.clip(0, C)),
        lambda K, y, C: ascent(K + 1, y, C, lambda a: a.clip(0, C), steps=1000),
        lambda K, y, C: route_a(K, y, C, P=K),
        lambda K, y, C: route_a(K, y, C, q=np.ones(len(y))),
        lambda K, y, C: route_a(K, y, 1),
    ],
    "recover_weights": [
        lambda a, X, y: X.T @ a,
        lambda a, X, y: np.mean((a * y)[:, None] * X, axis=0),
        lambda a, X, y: np.sum((a * y)[:, None] * X),
    ],
    "recover_bias": [
        using(bias, eps=0),
        using(bias, fallback=lambda votes: 0.0),
        using(bias, fallback=np.mean),
        using(bias, fallback=np.median),
        using(floors_and_ceilings, flip=-1),
        lambda a, K, y, C: np.mean((y - K @ (a * y))[a > 1e-5]),
        lambda a, K, y, C: (y - K @ (a * y))[a.argmax()],
        lambda *args: -bias(*args),
    ],
    "check_kkt": [
        kkt(slip)
        for slip in (
            *("fixed tol", "no tol", "own xi", "own w", "any"),
            *("no abs", "alpha xi", "any sign", "moved"),
        )
    ],
    "duality_gap": [
        using(gap, slack=lambda y, f: 1 - y * f),
        using(gap, slack=lambda y, f: np.maximum(0, 1 - f)),
        using(gap, half=1),
        lambda a, b, K, y, C: gap(a, b, K, y, 1),
        lambda *args: -gap(*args),
    ],
}


def each(answers):
    return [(name, i) for name in answers for i in range(len(answers[name]))]


@pytest.mark.parametrize(("name", "i"), each(RIGHT))
def test_right_answers_get_full_marks(name, i):
    mark = marked("duality", name, RIGHT[name][i])
    assert mark.passed, mark.feedback


@pytest.mark.parametrize("name", WRONG)
def test_public_cases_catch_wrong_answers_and_name_half(name):
    marks = [marked("duality", name, answer, hidden=False) for answer in WRONG[name]]
    assert [i for i, mark in enumerate(marks) if mark.passed] == []
    assert 2 * sum(bool(mark.hints) for mark in marks) >= len(marks)


def test_by_hand_accepts_rounding_and_names_slips():
    alpha, y = by_hand()
    for answer in (list(alpha), tuple(alpha.round(2)), np.floor(100 * alpha + 1e-6) / 100):
        assert marked("duality", "dual_by_hand", answer).passed
    for answer, name in ((alpha * y, "times_labels"), (alpha / 2, "halved")):
        assert list(marked("duality", "dual_by_hand", answer).hints) == [name]
    assert not marked("duality", "dual_by_hand", np.roll(alpha, 1)).passed


def test_the_usual_recipe_for_b_loses_only_its_own_part():
    mark = marked("duality", "recover_bias", using(bias, fallback=lambda votes: 0.0))
    assert (mark.score, list(mark.hints)) == (3, ["needs_a_free_vector"])


def drawn(name, seeds):
    generator = lab("duality").exercises[name].generator
    return [case for seed in range(seeds) for case in generator(np.random.default_rng(seed))]


def test_by_hand_answers_are_the_hard_margin_optimum():
    for case in drawn("dual_by_hand", 30):
        X, y = case.facts["X"], case.facts["y"]
        assert reference.solve_dual(X @ X.T, y, np.inf) == pytest.approx(case.facts["alpha"])


def test_kkt_cases_stay_a_factor_of_100_clear_of_tol():
    for case in drawn("check_kkt", 30):
        *args, tol = [*case.calls[0], 1e-6][:8]
        assert reference.check_kkt(*args, tol / 100) == reference.check_kkt(*args, tol * 100)


def test_each_kkt_clause_breaks_its_own_key_alone():
    for case in drawn("check_kkt", 10):
        if ", by " in case.note:
            broken = {
                key for key, holds in reference.check_kkt(*case.calls[0]).items() if not holds
            }
            also = {"primal_feasibility"} if re.search(r"ξ\)? < 0", case.note) else set()
            assert broken == {case.part} | also


def test_bias_cases_keep_the_promised_distance_from_the_bounds():
    for case in drawn("recover_bias", 5):
        alpha, _, _, C = case.calls[0]
        room = np.minimum(alpha, C - alpha) / C
        assert ((abs(room) <= 1e-10) | (room >= 1e-3)).all()
        assert (room >= 1e-3).any() == (case.part == "free support vectors")


def test_the_solver_family():
    cases = frozen("duality", "solve_dual").cases
    assert sum(not case.law for case in cases) == 12
    for case in cases:
        assert 20 <= len(case.y) <= 40
        assert np.diag(case.K).mean() == pytest.approx(1)
        assert case.largest == case.C  # as the notebook says
        assert np.ravel(route_a(case.K, case.y, case.C)).sum() == pytest.approx(
            case.centre.sum(), 1e-3
        )
