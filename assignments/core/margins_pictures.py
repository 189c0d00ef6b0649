"""Pictures for the margins lab. Each is drawn with a function of yours, or with scikit-learn."""

from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from scipy.optimize import LinearConstraint, minimize
from sklearn.metrics import hinge_loss
from sklearn.svm import SVC

from svmkit.authoring import Array, datasets, plots

Answer = Callable[..., Any]
APART = datasets.blobs(24, gap=5.5, seed=3)
OVERLAPPING = datasets.blobs(40, gap=2.6, seed=4)
VIEW = (-4.5, 6.5, -3.8, 6.2)


@plots.picture
def distances(signed_distance: Answer) -> None:
    (X, y), w, b = APART, np.array([1.2, 0.5]), -1.5
    walks = {scale: signed_distance(X, scale * w, scale * b) for scale in (1, 10)}
    figure, axes = _panels(2)
    for ax, (scale, r) in zip(axes, walks.items(), strict=True):
        _scene(ax, X, y, f"w = ({scale * w[0]:g}, {scale * w[1]:g}), b = {scale * b:g}")
        _line(ax, w, b, label="$f(x) = 0$")
        _stalks(ax, X, X - np.outer(r, w / np.hypot(*w)), "your distance")
    _legend(figure)


@plots.picture
def margin_landscape(geometric_margin: Answer) -> None:
    X, y = APART
    angles, offsets = np.linspace(-30, 110, 71), np.linspace(-2, 4, 61)
    normals = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    margins = np.array([[geometric_margin(X, y, w, -at) for w in normals] for at in offsets])
    row, column = np.unravel_index(margins.argmax(), margins.shape)
    w, b, best = normals[column], -offsets[row], margins.max()
    figure, (left, right) = _panels(2)
    figure.colorbar(left.contourf(angles, offsets, margins, 14), label="your geometric margin")
    left.contour(angles, offsets, margins, [0], colors=plots.INK, linewidths=1)
    left.plot(angles[column], -b, "*", color=plots.INK, markersize=11)
    left.set(xlabel="angle (degrees)", ylabel="offset", title="Lines inside the loop separate")
    _scene(right, X, y, f"The starred line: margin {best:.2f}")
    for shift, style in ((0, "-"), (best, "--"), (-best, "--")):
        _line(right, w, b + shift, linestyle=style)
    plots.legend(right)


@plots.picture
def rescaled(canonical_form: Answer) -> None:
    (X, y), given = APART, (np.array([2.4, 1.2]), -3.0)
    planes = {"As given": given, "Your canonical form": canonical_form(X, y, *given)}
    figure, axes = _panels(2)
    for ax, (name, (w, b)) in zip(axes, planes.items(), strict=True):
        _scene(ax, X, y, f"{name}\nw = ({w[0]:.2f}, {w[1]:.2f}), b = {b:.2f}")
        _corridor(ax, w, b)
    _legend(figure)


@plots.picture
def hard_margin(primal_qp: Answer) -> None:
    problems = {"The widest corridor": APART, "With one stray point": _with_stray()}
    solutions = [_solved(*primal_qp(X, y)) for X, y in problems.values()]
    figure, axes = _panels(2)
    for ax, (name, (X, y)), u in zip(axes, problems.items(), solutions, strict=True):
        _scene(ax, X, y, f"{name}: margin {1 / np.hypot(*u[1:]):.2f}")
        _corridor(ax, u[1:], u[0])
        plots.ring(ax, X[np.isclose(abs(X @ u[1:] + u[0]), 1, atol=1e-3)], "on the edge")
    _legend(figure)


@plots.picture
def slacks(optimal_slack: Answer) -> None:
    X, y = OVERLAPPING
    w, b = _fitted(X, y, 0.1)
    xi = optimal_slack(X, y, w, b)
    figure, (ax,) = _panels(1, (6.4, 4.4))
    _scene(ax, X, y, f"{np.sum(xi > 1e-6)} of {len(y)} points need slack, {xi.sum():.2f} in all")
    ax.axis((-3.5, 5.5, -3.5, 4.5))
    _corridor(ax, w, b)
    _stalks(ax, X, X + np.outer(xi * y, w / (w @ w)), "your slack")
    plots.ring(ax, X[xi > 1], "slack above 1")
    _legend(figure)


@plots.picture
def prices(primal_objective: Answer) -> None:
    X, y = _with_stray()
    planes = {C: _fitted(X, y, C) for C in (0.01, 0.3, 50.0)}
    costs = {C: [primal_objective(X, y, *plane, C) for plane in planes.values()] for C in planes}
    figure, axes = _panels(3, (10.5, 4))
    for ax, (C, (w, b)) in zip(axes, planes.items(), strict=True):
        _scene(ax, X, y, f"C = {C:g}: corridor {2 / np.hypot(*w):.2f} wide")
        _corridor(ax, w, b)
        left, middle, right = costs[C]
        bill = f"At C = {C:g}, the planes cost\n{left:.2f}, {middle:.2f} and {right:.2f}"
        ax.set_xlabel(f"$x_1$\n{bill}")
    _legend(figure)


@plots.picture
def easy_points(margin_losses: Answer) -> None:
    X, y = APART
    far = np.random.default_rng(0).normal([19, -3], 0.9, (12, 2))
    more = np.vstack([X, far]), np.append(y, np.ones(len(far)))

    def fit(loss: str, X: Array, y: Array) -> tuple[Array, float]:
        def cost(u: Array) -> Any:
            return u[:2] @ u[:2] + np.sum(margin_losses(y * (X @ u[:2] + u[2]))[loss])

        u = _lowest(cost, [0.5, 0.4, -0.7])
        return u[:2], u[2]

    fits = {name: (fit(name, X, y), fit(name, *more)) for name in ("hinge", "logistic", "squared")}
    figure, axes = _panels(3, (11, 2.6))
    for ax, (name, (before, after)) in zip(axes, fits.items(), strict=True):
        _scene(ax, *more, f"{name} loss", size=20)
        ax.axis((-5, 22, -8, 9))
        _line(ax, *before, color=plots.SKY, linewidth=4, label="without the far group")
        _line(ax, *after, label="with the far group")
    _legend(figure)


@plots.picture
def descent(hinge_subgradient: Answer) -> None:
    (X, y), C = OVERLAPPING, 0.1
    path = np.zeros((3001, 3))
    for t in range(1, len(path)):
        u = path[t - 1]
        path[t] = u - np.append(*hinge_subgradient(X, y, u[:2], u[2], C)) / t
    best = np.append(*_fitted(X, y, C))
    figure, (left, right) = _panels(2, (10.5, 3.8))
    _scene(left, X, y, f"The boundary, with C = {C:g}")
    left.axis((-3.5, 5.5, -3.5, 4.5))
    _line(left, best[:2], best[2], color=plots.SKY, linewidth=5, label="exact optimum")
    for t, style in ((2, ":"), (5, "--"), (3000, "-")):
        _line(left, path[t, :2], path[t, 2], linestyle=style, label=f"after {t} steps")
    right.loglog(range(1, len(path)), np.linalg.norm(path[1:] - best, axis=1), linewidth=0.8)
    right.set(xlabel="step $t$", ylabel="distance of $(w, b)$ from the optimum", title="Closing in")
    _legend(figure)


@plots.picture
def pegasos_runs(pegasos: Answer) -> None:
    (X, y), lam = datasets.blobs(200, gap=2.6), 0.1
    X = X - X.mean(axis=0)  # with no bias, the boundary passes through the origin
    visits = np.geomspace(10, 10_000, 19).astype(int)
    orders = np.random.default_rng(0).integers(len(y), size=(3, visits[-1]))
    runs = np.array([[pegasos(X, y, lam, order[:t]) for t in visits] for order in orders])
    best = _lowest(lambda w: lam * w @ w / 2 + hinge_loss(y, X @ w), [1, 1])
    figure, (left, right) = _panels(2, (10.5, 3.8))
    for number, (run, marker) in enumerate(zip(runs, "os^", strict=True), 1):
        style: Any = {"marker": marker, "markersize": 3.5, "linewidth": 0.9}
        left.plot(*run.T, label=f"run {number}", **style)
        right.loglog(visits, np.linalg.norm(run - best, axis=1), **style)
    left.plot(*best, "*", color=plots.INK, markersize=12, label="exact optimum")
    left.set(xlabel="$w_1$", ylabel="$w_2$", title=f"The weights, with λ = {lam:g}")
    right.set(xlabel="visits", ylabel="distance of $w$ from the optimum", title="Closing in")
    _legend(figure)


def _with_stray() -> tuple[Array, Array]:
    X, y = APART
    return np.vstack([X, [0.8, -0.1]]), np.append(y, 1)


def _fitted(X: Array, y: Array, C: float) -> tuple[Array, float]:
    model = SVC(kernel="linear", C=C, tol=1e-8).fit(X, y)
    return model.coef_[0], float(model.intercept_[0])


def _lowest(cost: Callable[[Array], Any], start: list[float]) -> Array:
    """A minimiser that needs no derivatives, for two or three unknowns."""
    settings = {"xatol": 1e-5, "fatol": 1e-8}
    return np.asarray(minimize(cost, start, method="Nelder-Mead", options=settings).x)


def _solved(Q: Array, p: Array, A: Array, c: Array) -> Array:
    result = minimize(
        lambda u: u @ Q @ u / 2 + p @ u,
        np.zeros(len(p)),
        constraints=LinearConstraint(A, lb=c),
        method="SLSQP",
        tol=1e-9,
    )
    if not result.success or np.allclose(result.x[1:], 0):
        raise plots.Waiting("a primal_qp whose solution is a plane")
    return np.asarray(result.x)


def _panels(count: int, size: tuple[float, float] = (9.6, 3.9)) -> tuple[Figure, Any]:
    figure, axes = plt.subplots(1, count, figsize=size, squeeze=False)
    return figure, axes[0]


def _scene(ax: Axes, X: Array, y: Array, title: str, size: float = 32) -> None:
    plots.points(ax, X, y, size)
    ax.axis(VIEW)
    ax.set_title(title)


def _line(ax: Axes, w: Array, b: float, **style: Any) -> None:
    if not np.any(w):
        return  # a zero w has no boundary
    foot = -b * w / (w @ w)
    ends = foot + np.outer([-50, 50], [-w[1], w[0]]) / np.hypot(*w)
    plain: Any = {"color": plots.INK, "linewidth": 1.2}
    ax.plot(*ends.T, **plain | style)


def _corridor(ax: Axes, w: Array, b: float) -> None:
    plots.boundary(ax, lambda grid: grid @ w + b, steps=30)
    ax.plot([], [], "-", color=plots.INK, linewidth=1.1, label="$f(x) = 0$")
    ax.plot([], [], "--", color=plots.INK, linewidth=1.1, label=r"$f(x) = \pm 1$")


def _stalks(ax: Axes, starts: Array, ends: Array, label: str) -> None:
    stalks = list(np.stack([starts, ends], axis=1))
    ax.add_collection(LineCollection(stalks, colors=plots.GREEN, linewidths=1.2, label=label))


def _legend(figure: Figure) -> None:
    """One legend for all the panels, taken from the first."""
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right center")
