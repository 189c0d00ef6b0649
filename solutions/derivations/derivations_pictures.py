"""Pictures for the derivations lab. They know your SVM only through your own functions."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from autograder.authoring import Array, Frozen, QuadraticProgram, plots

Answer = Callable[..., Any]
POINTS = 80
# One for each of the solver's steps. A weaker spring goes further, but with more rounding error,
# so once the objectives have met, further steps would only part them again.
SPRINGS = np.geomspace(1, 1e-8, 25)
MET = 1e-7  # the gap at which they have met, as a share of the primal
CERTIFIED_STEPS = 19  # enough at the usual costs


@plots.picture
def foot() -> None:
    """A point, and the point of a plane that is nearest to it."""
    _, ax = plt.subplots(figsize=(4.6, 3))
    unit, along = np.array([0.6, 0.8]), np.array([0.8, -0.6])
    p, x, tail = np.zeros(2), 2 * unit, 1.7 * along
    ax.plot(*np.transpose([-2.2 * along, 2.8 * along]), color=plots.INK)
    ax.plot(*np.transpose([p, x]), "o--", color=plots.BLUE)
    ax.plot(*np.transpose([along, along + unit, unit]) / 5, color=plots.GREY, linewidth=1)
    ax.annotate("", tail + 1.2 * unit, tail, arrowprops={"arrowstyle": "->", "color": plots.RED})
    for label, place in (
        ("$p$", p - 0.35 * unit),
        ("$x$", x + 0.3 * unit),
        ("$r$", unit - 0.25 * along),
        ("$w$", tail + 1.45 * unit),
        ("the plane", -1.7 * along - 0.75 * unit),
    ):
        ax.annotate(label, place, ha="center", va="center", fontsize=12)
    ax.set(xlim=(-2.6, 2.8), ylim=(-1.8, 2.1), aspect="equal")
    ax.axis("off")


@plots.picture
def loss(example: Frozen | None, my_primal: Answer) -> None:
    """One point's slack, and what it pays, as its score moves."""
    svm = _known(example)
    C, margin = _as_in(svm.C, np.array([1.5])), _as_in(svm.margin, np.array([0.75]))
    scores, y = np.linspace(-1.5, 3, 91), np.ones(1)
    # The score is set through x, so that w and b cost the same all along.
    results = [my_primal(np.array([[f]]), y, C, margin, np.ones(1), 0.0) for f in scores]
    slacks, values = np.transpose([[np.ravel(part)[0] for part in pair] for pair in results])
    _, ax = plt.subplots(figsize=(7.5, 3.4))
    ax.plot(scores, values - 0.5, linewidth=2.5, label="what it pays in your SVM")
    ax.plot(scores, slacks, "--", label="its slack")
    ax.plot(scores, 1.5 * (1 - scores).clip(0), ":", color=plots.INK, label="in the lectures' SVM")
    ax.set(xlabel="its score $f$", title="One point, with y = 1, C = 1.5 and margin = 0.75")
    plots.legend(ax)


@plots.picture
def lower_bound(example: Frozen | None, my_primal: Answer, my_dual_value: Answer) -> None:
    """Both objectives, along the lines from 0 through the two optima of the first public case."""
    svm = _known(example)
    data, (w, b) = (svm.X, svm.y, svm.C, svm.margin), svm.classifier
    far, near = np.linspace(0, 1.6, 65), np.linspace(0, 1, 41)
    primal = [np.ravel(my_primal(*data, t * w, t * b)[1])[0] for t in far]
    dual = [my_dual_value(*data, t * svm.alpha) for t in near]
    _, ax = plt.subplots(figsize=(7.5, 3.4))
    ax.plot(far, primal, label="your primal, at $t$ times\nthe optimal classifier")
    ax.plot(near, dual, "--", label="your dual, at $t$ times\nthe optimal multipliers")
    ax.axhline(svm.primal, color=plots.GREY, linewidth=1, linestyle=":", label="the optimum")
    ax.set(xlabel="$t$", ylabel="objective")
    plots.legend(ax)


@dataclass(frozen=True)
class _Data:
    X: Array
    y: Array
    C: Any
    margin: Any
    is_regression: bool

    @property
    def arguments(self) -> tuple[Any, ...]:
        return self.X, self.y, self.C, self.margin


@dataclass(frozen=True)
class _Step:
    alpha: Array
    w: Array
    b: float
    xi: Array
    primal: float


@plots.picture
def meeting(
    example: Frozen | None,
    my_qp: Answer,
    my_classifier: Answer,
    my_primal: Answer,
    my_dual_value: Answer,
    *,
    cost: float = 1,
) -> None:
    """A solver's steps on real data, measured by both objectives."""
    data = _real_data(_known(example), cost)
    primal, dual, gaps = [], [], []
    for step in _steps(data, my_qp, my_classifier, my_primal):
        primal.append(step.primal)
        dual.append(my_dual_value(*data.arguments, step.alpha))
        gaps.append(abs(primal[-1] - dual[-1]))
        if gaps[-1] < MET * step.primal:
            break
    numbers = np.arange(1, len(gaps) + 1)
    _, (left, middle, right) = plt.subplots(1, 3, figsize=(11.5, 3.7))
    left.plot(numbers, primal, "o-", markersize=4, label=f"your primal: {primal[-1]:.6g}")
    left.plot(numbers, dual, "s--", markersize=4, label=f"your dual: {dual[-1]:.6g}")
    left.set(title="The two objectives")
    left.legend()
    middle.semilogy(numbers, np.maximum(gaps, 1e-12), "o-", markersize=4, color=plots.GREEN)
    middle.set(title="The gap between them")
    for ax in (left, middle):
        ax.set(xlabel="the solver's step", xticks=numbers[::3])
    _fit(right, data, step)


@plots.picture
def certificate(
    example: Frozen | None,
    my_kkt: Answer,
    my_qp: Answer,
    my_classifier: Answer,
    my_primal: Answer,
    *,
    tol: float = 1e-4,
) -> None:
    """Which KKT conditions hold at each of the solver's steps, and the multipliers at its last."""
    data = _real_data(_known(example), 1)
    steps = list(islice(_steps(data, my_qp, my_classifier, my_primal), CERTIFIED_STEPS))
    reports = [my_kkt(*data.arguments, s.w, s.b, s.xi, s.alpha, tol) for s in steps]
    keys = ["complementary_slackness", "stationarity", "dual_feasibility", "primal_feasibility"]
    holds = np.array([[bool(report[key]) for report in reports] for key in keys])
    _, (left, right) = plt.subplots(1, 2, figsize=(11.5, 3.6), width_ratios=(3, 2))
    for where, style, label in ((holds, "o", "holds"), (~holds, "x", "fails")):
        rows, columns = np.nonzero(where)
        left.scatter(columns + 1, rows, marker=style, label=label)
    left.set_yticks(range(4), [key.replace("_", " ") for key in keys])
    left.set(xlabel="the solver's step", xticks=range(1, len(steps) + 1, 3), ylim=(-0.5, 3.5))
    left.set(title=f"Your KKT check, with tol = {tol:g}")
    plots.legend(left)
    _multipliers(right, data, steps[-1])


def _known(example: Frozen | None) -> Frozen:
    if example is None:
        raise plots.Waiting("your student id, in the first cell")
    return example


def _as_in(given: Any, values: Array) -> Any:
    """One for each point, or one for all, as the exercise's own cases have it."""
    return values if np.ndim(given) else float(values.min())


def _real_data(svm: Frozen, cost: float) -> _Data:
    from sklearn.datasets import load_breast_cancer, load_diabetes

    is_regression = svm.loss == "tube"
    X, y = (load_diabetes if is_regression else load_breast_cancer)(return_X_y=True)
    chosen = np.random.default_rng(0).choice(len(y), POINTS, replace=False)
    X, y = X[chosen], y[chosen]
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    if is_regression:
        X, y = X[:, [2]], (y - 120) / 75
        costs, margins = np.where(y > 0.5, 2.0, 1.0), 0.5 + 0.1 * X[:, 0]
    else:
        X, y = X[:, :2], np.where(y == 0, 1.0, -1.0)
        costs, margins = np.where(y > 0, 2.0, 1.0), np.where(y > 0, 1.2, 0.8)
    return _Data(X, y, _as_in(svm.C, cost * costs), _as_in(svm.margin, margins), is_regression)


def _steps(data: _Data, my_qp: Answer, my_classifier: Answer, my_primal: Answer) -> Iterator[_Step]:
    program = QuadraticProgram.read(my_qp(*data.arguments))
    count = len(data.y) * (2 if data.is_regression else 1)
    for solution in program.steps(SPRINGS):
        alpha = solution.u[:count]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # short of the optimum, no point need fix b
            w, b = my_classifier(*data.arguments, alpha)
            w, b = np.ravel(w), float(np.ravel(b)[0])
            xi, value = my_primal(*data.arguments, w, b)
        yield _Step(alpha, w, b, np.ravel(xi), float(np.ravel(value)[0]))


def _fit(ax: Axes, data: _Data, best: _Step) -> None:
    if data.is_regression:
        order = data.X[:, 0].argsort()
        x, f = data.X[order, 0], (data.X @ best.w + best.b)[order]
        width = np.broadcast_to(data.margin, order.shape)[order]
        ax.fill_between(x, f - width, f + width, color=plots.SKY, alpha=0.3, label="the tube")
        ax.plot(x, f, color=plots.INK)
        ax.scatter(data.X[:, 0], data.y, s=14)
        ax.set(xlabel="body mass index, scaled", ylabel="progress in a year, scaled")
        ax.set(title=f"Your fit to {POINTS} diabetes patients")
    else:
        plots.points(ax, data.X, data.y, size=22)
        plots.boundary(ax, lambda Z: Z @ best.w + best.b, margins=False)
        ax.set(xlabel="radius of nuclei, scaled", ylabel="texture, scaled", aspect="auto")
        ax.set(title=f"Your classifier for {POINTS} tumours")
    plots.legend(ax)


def _multipliers(ax: Axes, data: _Data, best: _Step) -> None:
    f = data.X @ best.w + best.b
    if data.is_regression:
        for own, marker, label in zip(np.split(best.alpha, 2), "o+", "αβ", strict=True):
            ax.scatter((data.y - f) / data.margin, own, s=24, marker=marker, label=label)
        ax.set(xlabel=r"error $y - f$, in half-widths $\varepsilon$")
        plots.legend(ax)
    else:
        ax.scatter(data.y * f - data.margin, best.alpha, s=16)
        ax.set(xlabel="$y f - m$: how far beyond its margin")
    for edge in (-1, 1) if data.is_regression else (0,):
        ax.axvline(edge, color=plots.GREY, linewidth=1, linestyle=":")
    ax.set(ylabel="Lagrange multiplier", title="Each point, at the last step")
