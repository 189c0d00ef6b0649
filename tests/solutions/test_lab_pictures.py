"""A picture tells the truth about the answers that it is drawn with."""

import importlib
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pytest

import svm_reference as reference
from tests.solutions.test_duality import floors_and_ceilings, route_a, route_b, using
from tests.solutions.transfer import model_answers
from tests.solutions.trying import marked


@pytest.fixture
def drawn(monkeypatch):
    def draw(lab, picture, *answers, **options):
        shown = []
        monkeypatch.setattr(plt, "show", lambda: shown.append(plt.gcf().axes))
        module = importlib.import_module(f"solutions.{lab}.{lab}_pictures")
        getattr(module, picture)(*answers, **options)
        return shown[0]

    return draw


def legend_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


@pytest.mark.parametrize("solve", [route_a, route_b])
def test_a_huge_c_draws_the_hard_margin(drawn, solve):
    answers = solve, reference.recover_weights, floors_and_ceilings
    left, right = drawn("duality", "three_kinds", *answers, C=1e4)
    assert left.get_title().startswith("Your SVM")
    assert legend_of(right)[1:] == ["free: 3", "capped: 0"]
    idle, free, _ = (kind.get_offsets()[:, 0] for kind in right.collections)
    assert np.allclose(free, 1, atol=0.02) and idle.min() > 1


def test_a_solver_that_stops_too_soon_is_not_shown_as_the_svm(drawn):
    answers = using(route_b, steps=5), reference.recover_weights, reference.recover_bias
    assert "Not the optimum" in drawn("duality", "three_kinds", *answers, C=1e4)[0].get_title()


def test_the_primal_optimum_is_not_taken_from_the_answer(drawn):
    def doubled(alpha, K, y):
        return 2 * reference.dual_objective(alpha, K, y)

    (right,), (wrong,) = (
        drawn("duality", "weak_duality", f) for f in (reference.dual_objective, doubled)
    )
    reached = right.lines[-2].get_ydata()[-1]
    for ax in (right, wrong):
        assert ax.lines[-1].get_label() == "primal optimum"
        assert ax.lines[-1].get_ydata()[0] == pytest.approx(reached, rel=1e-5)


def test_a_fixed_step_that_passes_the_check_gets_the_right_margins(drawn):
    def fixed_step(K, y, C):
        Q, alpha = K * np.outer(y, y), np.zeros(len(y))
        for _ in range(1000):
            alpha = (alpha + 0.03 * (1 - Q @ alpha)).clip(0, C)
        return alpha

    assert marked("practice", "coordinate_ascent", fixed_step, hidden=False).passed
    axes = drawn("practice", "intercepts", fixed_step)
    assert [legend_of(ax)[0][-4:] for ax in axes] == ["2.47", "2.83"]


def test_the_quadratic_kernel_shows_six_eigenvalues(drawn):
    ax = drawn("kernels", "spectra", reference.is_psd)[0]
    zero, spectrum = ax.lines
    pixels = ax.transData.transform(spectrum.get_xydata())[:, 1]
    heights = pixels - ax.transData.transform([1, zero.get_ydata()[0]])[1]
    assert (heights[:6] > 20).all() and np.allclose(heights[6:], 0, atol=0.1)


@pytest.mark.parametrize(
    ("member", "C", "margin", "cost"),
    [("hinge-penalised-C-mi", 1.0, [1.0], 1), ("tube-absent-Ci-m", [1.0], 1.0, 100)],
)
def test_the_solver_stops_just_when_the_objectives_meet(drawn, member, C, margin, cost):
    example = SimpleNamespace(loss=member.partition("-")[0], C=C, margin=margin)
    model = model_answers(member)
    answers = [model[name] for name in ("my_qp", "my_classifier", "my_primal", "my_dual_value")]
    left, middle, _ = drawn("derivations", "meeting", example, *answers, cost=cost)
    primal, gaps = left.lines[0].get_ydata(), middle.lines[0].get_ydata()
    assert (np.diff(gaps) < 0).all()
    assert gaps[-1] < 1e-7 * primal[-1] < gaps[-2]


def test_the_capstones_report_counts_the_errors(drawn):
    pictures = importlib.import_module("solutions.digits.digits_pictures")
    said = pictures.practice(3)[-1].copy()
    said[:60] = (said[:60] + 1) % 10
    ax, *errors = drawn("digits", "report", lambda *args: said.tolist(), seed=3)
    assert ax.figure.figure.get_suptitle() == "88.0% right, which reaches 2 of the 3 steps"
    assert errors[0].get_xlabel() == f"{(said[0] - 1) % 10} read as {said[0]}"
