"""The margins lab: its reference functions, its cases and its pictures."""

import importlib
from fractions import Fraction

import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy.optimize import LinearConstraint, minimize
from sklearn.metrics import hinge_loss, log_loss
from sklearn.svm import SVC, LinearSVC

import svm_reference as reference
from autograder.kit import datasets
from tests.solutions.trying import frozen

X, y = np.array([[3.0, 4], [1, 1], [0, -1]]), np.array([1.0, 1, -1])
exact = np.vectorize(Fraction)


def test_canonical_form():
    for scale in (1e-6, 1, 50):
        w, b = reference.canonical_form(X, y, [3 * scale, 4 * scale], -5 * scale)
        assert [*w, b] == pytest.approx([1.5, 2, -2.5])


@pytest.mark.parametrize("seed", range(3))
def test_the_primal_qp_gives_scikit_learns_plane(seed):
    X, y = datasets.blobs(20, gap=7, seed=seed)
    Q, p, A, c = reference.primal_qp(X, y)
    limits = LinearConstraint(A, lb=c)
    u = minimize(lambda u: u @ Q @ u / 2 + p @ u, p, constraints=limits, tol=1e-12).x
    model = SVC(kernel="linear", C=1e4, tol=1e-9).fit(X, y)
    assert u == pytest.approx([*model.intercept_, *model.coef_[0]], abs=1e-4)


def test_margin_losses():
    m = np.array([-2, -0.1, 0.5, 3])
    losses = reference.margin_losses(m)
    for i, margin in enumerate(m):
        chance = 1 / (1 + np.exp(-margin))
        assert losses["hinge"][i] == pytest.approx(hinge_loss([1, -1], [margin, -margin]))
        nats = log_loss([1], [chance], labels=[-1, 1])
        assert losses["logistic"][i] == pytest.approx(nats / np.log(2))
    assert losses["squared"] == pytest.approx([9, 1.21, 0.25, 4])
    assert losses["zero_one"].tolist() == [1, 1, 0, 0]
    extremes = reference.margin_losses([-1000, 0, 1000])["logistic"]
    assert extremes == pytest.approx([1442.695040889, 1, 0])


def test_the_subgradient_stays_below_the_objective():
    rng = np.random.default_rng(0)
    for case in frozen("margins", "hinge_subgradient").cases:
        X, y, w, b, C = case.calls[0]
        g = np.append(*reference.hinge_subgradient(X, y, w, b, C))
        here = reference.primal_objective(X, y, w, b, C)
        for step in rng.normal(size=(40, len(g))) * np.geomspace(1e-5, 3, 40)[:, None]:
            there = reference.primal_objective(X, y, w + step[:-1], b + step[-1], C)
            assert there >= here + g @ step - 1e-10


def test_pegasos():
    rows = [[2, 1], [0, 2], [3, 0]]
    assert reference.pegasos(rows, [1, -1, 1], 2, [2, 0, 1, 0]) == pytest.approx([5 / 8, -1 / 8])
    assert reference.pegasos(rows, [1, -1, 1], 2, []).tolist() == [0, 0]
    X, y = datasets.blobs(50, gap=2.5)
    model = LinearSVC(loss="hinge", C=1 / (0.2 * 50), fit_intercept=False, random_state=0)
    order = np.tile(np.arange(50), 400)  # whole passes, which have no sampling noise
    assert reference.pegasos(X, y, 0.2, order) == pytest.approx(model.fit(X, y).coef_[0], abs=0.005)


@pytest.mark.parametrize(
    ("name", "args", "blamed"),
    [
        ("canonical_form", (X, y, [3, 4], -10), "w and b"),
        ("canonical_form", (X, y, [3, 4], -7), "w and b"),
        ("canonical_form", (X, y, [3, 4, 5], -5), "w"),
        ("primal_qp", (X, [1, 1, 1]), "y"),
        ("primal_qp", (X, [1, 0, 1]), "y"),
        ("margin_losses", ([1, np.nan],), "m"),
        ("margin_losses", ("one",), "m"),
        ("hinge_subgradient", (X, y, [3, 4], -5, 0), "C"),
        ("hinge_subgradient", (X, y, [3, 4], -5, np.inf), "C"),
        ("pegasos", (X, y, 0, [0]), "lam"),
        *[("pegasos", (X, y, 2, order), "order") for order in ([3], [-1], [0.5], [[0]], 2, "a")],
    ],
)
def test_bad_input_names_its_argument(name, args, blamed):
    with pytest.raises(ValueError, match=f"^{blamed} must"):
        getattr(reference, name)(*args)


@pytest.mark.parametrize("seed", range(5))
def test_kinks_are_exact_and_other_points_are_clear_of_them(seed):
    for case in frozen("margins", "hinge_subgradient", seed).keeping_laws(()).cases:
        margins = exact(case.y) * (exact(case.X) @ exact(case.w) + Fraction(case.b))
        assert np.flatnonzero(margins == 1).tolist() == case.kinks.tolist()
        assert (case.part == "on the kink") == (1 in margins)
        assert all(abs(m - 1) > 0.01 for m in margins if m != 1)


@pytest.mark.parametrize("seed", range(5))
def test_no_pegasos_visit_lands_on_margin_one(seed):
    for case in frozen("margins", "pegasos", seed).cases:
        for t, i in enumerate(case.order):
            w = reference.pegasos(case.X, case.y, case.lam, case.order[:t])
            assert abs(case.y[i] * case.X[i] @ w - 1) > 0.009


@pytest.mark.parametrize(
    ("picture", "name"),
    [
        ("distances", "signed_distance"),
        ("margin_landscape", "geometric_margin"),
        ("rescaled", "canonical_form"),
        ("hard_margin", "primal_qp"),
        ("slacks", "optimal_slack"),
        ("prices", "primal_objective"),
        ("easy_points", "margin_losses"),
        ("descent", "hinge_subgradient"),
        ("pegasos_runs", "pegasos"),
    ],
)
def test_a_picture_draws_with_an_answer_and_waits_without(picture, name, monkeypatch, capsys):
    draw = getattr(importlib.import_module("solutions.margins.margins_pictures"), picture)
    shown = []
    monkeypatch.setattr(plt, "show", lambda: shown.append(plt.gcf().axes))
    draw(getattr(reference, name))
    assert shown[0] and not capsys.readouterr().out
    draw(lambda *args: ...)
    assert "waiting" in capsys.readouterr().out


@pytest.fixture
def explore(monkeypatch):
    """Opens an explorer, and returns its widgets."""
    module, shown = importlib.import_module("solutions.margins.margins_live_pictures"), []
    monkeypatch.setattr(module, "display", shown.append)
    monkeypatch.setattr(plt, "show", lambda: None)
    return lambda name: getattr(module, name)() or shown[-1].children


def test_the_hyperplane_explorer_measures_the_margin(explore):
    angle, offset, reveal, caption, image = explore("hyperplane")
    X, y = importlib.import_module("solutions.margins.margins_pictures").APART
    before = image.value
    angle.value, offset.value, reveal.value = 45, 1, True
    margin = reference.geometric_margin(X, y, [1, 1], -np.sqrt(2))
    alpha = reference.solve_dual(X @ X.T, y, np.inf)
    assert f"Your margin: {margin:.2f}." in caption.value
    assert f"is {alpha.sum() ** -0.5:.2f}." in caption.value
    assert image.value != before
    offset.value = 4
    assert f"Misclassified: {np.sum(y * (X.sum(axis=1) - 4 * np.sqrt(2)) < 0)}." in caption.value


def test_the_loss_explorer_agrees_with_the_reference(explore):
    slider, caption, _ = explore("losses")
    slider.value = -1.5
    assert "hinge 2.50, logistic 2.45, squared 6.25" in caption.value
    module = importlib.import_module("solutions.margins.margins_live_pictures")
    for name, table in module.LOSSES.items():
        assert table == pytest.approx(reference.margin_losses(module.MARGINS)[name], abs=0.0051)
