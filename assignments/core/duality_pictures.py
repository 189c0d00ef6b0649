"""Pictures for the duality lab. Each is drawn with your functions, or with scikit-learn."""

import warnings
from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from sklearn.metrics import hinge_loss
from sklearn.svm import SVC

from svmkit.authoring import Array, datasets, plots

Answer = Callable[..., Any]
POINTS, LABELS = datasets.blobs(n=25, gap=3, seed=9)
POINTS = POINTS * 0.6
GRAM, PENALTY = POINTS @ POINTS.T, 2.0


def _ready_made_svm(X: Array, y: Array, C: float, steps: int = -1) -> tuple[Array, Array, float]:
    """scikit-learn's alpha, w and b, after so many steps."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it is stopped early on purpose
        model = SVC(kernel="linear", C=C, tol=1e-9, max_iter=steps).fit(X, y)
    alpha = np.zeros(len(y))
    alpha[model.support_] = abs(model.dual_coef_[0])
    return alpha, model.coef_[0], model.intercept_[0]


def _yours(
    X: Array, C: float, solve: Answer, weights: Answer, bias: Answer
) -> tuple[Array, Array, float]:
    alpha = solve(X @ X.T, LABELS, C)
    # A cap far above every alpha changes nothing, but a threshold made from it would hide them.
    cap = min(C, 10 * alpha.max())
    b = bias(_snapped(alpha, C), X @ X.T, LABELS, cap)
    return alpha, weights(alpha, X, LABELS), float(b)


def _snapped(alpha: Array, C: float) -> Array:
    return np.where(alpha < 1e-3 * alpha.max(), 0, np.where(alpha > 0.999 * C, C, alpha))


def _classifier(ax: Axes, X: Array, y: Array, w: Array, b: float) -> None:
    plots.points(ax, X, y)
    ax.margins(0.1)
    plots.boundary(ax, lambda grid: grid @ w + b, steps=40)


@plots.picture
def three_claims() -> None:
    _, axes = plt.subplots(1, 3, figsize=(10, 3.4), sharex=True, sharey=True)
    _, w, b = _ready_made_svm(POINTS, LABELS, PENALTY)
    lines = {"A": (w * [1.25, 0.7], b), "B": (w, b), "C": (w * [0.65, 0.95], 0.7 * b)}
    for ax, (name, line) in zip(axes, lines.items(), strict=True):
        _classifier(ax, POINTS, LABELS, *line)
        ax.set_title(f"Line {name}")
    plots.legend(axes[-1])


@plots.picture
def lower_bounds(lagrangian: Answer) -> None:
    y, ws = np.array([1.0, -1]), np.linspace(-0.4, 2.2, 53)
    _, ax = plt.subplots(figsize=(7.5, 3.8))
    for multiplier, colour, style in (
        (0.15, plots.BLUE, ":"),
        (0.5, plots.GREEN, "-"),
        (0.8, plots.ORANGE, "--"),
    ):
        alpha, X = np.full(2, multiplier), np.array([[1.0, 0, 0], [-1, 0, 0]])
        bill = np.array([lagrangian(X, y, w * X[0], 0.0, alpha) for w in ws])
        label = rf"$L$ at $\alpha_i = {multiplier}$: bound {bill.min():.2f}"
        ax.plot(ws, bill, style, color=colour, label=label)
        ax.plot(ws[bill.argmin()], bill.min(), "o", color=colour)
    allowed = np.linspace(1, 2.2, 20)
    ax.plot(
        allowed, allowed**2 / 2, color=plots.INK, lw=2.5, label=r"$\frac{1}{2}w^2$, where allowed"
    )
    ax.axvspan(-0.4, 1, color=plots.GREY, alpha=0.12, lw=0, label="constraints broken")
    ax.set(xlabel="$w$", ylabel="value", ylim=(0, 1.6))
    ax.set_title("Any Lagrange multipliers give a lower bound")
    plots.legend(ax)


@plots.picture
def weak_duality(dual_objective: Answer) -> None:
    rng, shares = np.random.default_rng(0), np.linspace(0, 1, 41)
    best, w, b = _ready_made_svm(POINTS, LABELS, PENALTY)
    optimum = (w**2).sum() / 2 + PENALTY * len(LABELS) * hinge_loss(LABELS, POINTS @ w + b)
    _, ax = plt.subplots(figsize=(7.5, 3.8))
    for k in range(25):
        guess = rng.random(len(LABELS)) ** 6
        for label in (-1, 1):
            guess[label == LABELS] /= guess[label == LABELS].sum()
        values = [dual_objective(s * PENALTY * guess / guess.max(), GRAM, LABELS) for s in shares]
        ax.plot(
            shares * PENALTY,
            values,
            color=plots.GREY,
            lw=0.7,
            label=None if k else "guessed multipliers",
        )
    values = [dual_objective(share * best, GRAM, LABELS) for share in shares]
    ax.plot(shares * PENALTY, values, color=plots.BLUE, lw=2.5, label="the best multipliers")
    ax.axhline(optimum, color=plots.INK, ls="--", label="primal optimum")
    top = max(optimum, values[-1])
    ax.set(xlabel="largest multiplier", ylabel=r"$D(\alpha)$", ylim=(-0.3 * top, 1.15 * top))
    ax.set_title("Weak duality: no lower bound rises above the optimum")
    plots.legend(ax)


@plots.picture
def program(dual_qp: Answer) -> None:
    order = np.argsort(LABELS[:8], kind="stable")
    X = POINTS[order] - POINTS.mean(axis=0)
    pieces = dual_qp(X @ X.T, LABELS[order], PENALTY)
    figure, axes = plt.subplots(1, 6, figsize=(10, 4.6), width_ratios=[8, 1] * 3)
    for ax, name, piece in zip(axes, "PqGhAb", pieces, strict=True):
        values = np.reshape([] if piece is None else piece, (-1, 8 if name.isupper() else 1))
        ax.set(title=f"${name}$", xticks=[], yticks=[])
        ax.spines[:].set_visible(True)
        if values.size:
            image = ax.imshow(values, cmap=plots.SIDES, vmin=-3, vmax=3)
    figure.colorbar(image, ax=axes, shrink=0.7, label="entry")


@plots.picture
def multipliers(solve_dual: Answer) -> None:
    alpha = solve_dual(GRAM, LABELS, PENALTY)
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 3.8))
    plots.points(left, POINTS, LABELS)
    sizes = 60 + 300 * alpha.clip(0, PENALTY) / PENALTY
    support = _snapped(alpha, PENALTY) > 0
    left.scatter(*POINTS[support].T, s=sizes[support], facecolors="none", edgecolors=plots.INK)
    left.set_title("A larger ring is a larger multiplier")
    left.legend()
    right.bar(range(len(alpha)), alpha, color=plots.BLUE, label="yours")
    right.plot(
        _ready_made_svm(POINTS, LABELS, PENALTY)[0], "x", color=plots.INK, label="scikit-learn's"
    )
    right.axhline(PENALTY, color=plots.GREY, ls="--", label="the cap, $C$")
    right.set(xlabel="point $i$", ylabel=r"$\alpha_i$", title=f"{support.sum()} support vectors")
    plots.legend(right)


@plots.picture
def span(recover_weights: Answer) -> None:
    X, y = np.random.default_rng(1).normal(size=(6, 20)), LABELS[:6]
    w = recover_weights(_ready_made_svm(X, y, PENALTY)[0], X, y)
    parts = abs(np.linalg.svd(X)[2] @ w)
    _, ax = plt.subplots(figsize=(7.5, 3))
    ax.stem(range(1, 21), parts, basefmt=" ")
    ax.axvspan(0.5, 6.5, color=plots.BLUE, alpha=0.12, lw=0, label="the span of the 6 points")
    ax.set(xlabel="20 directions at right angles", ylabel="size of $w$ along it")
    ax.set(
        xticks=range(1, 21),
        title=f"The representer theorem: at most {parts[6:].max():.0e} outside the span",
    )
    ax.legend()


@plots.picture
def intercepts(recover_bias: Answer) -> None:
    _, axes = plt.subplots(1, 2, figsize=(10, 3.4))
    X, y = np.array([[1.0], [2], [3], [5], [8]]), np.array([-1.0, 1, -1, 1, 1])
    for ax, C, title in zip(axes, (0.5, 0.02), ("Two free points", "No free point"), strict=True):
        alpha, w, middle = _ready_made_svm(X, y, C)
        b = float(recover_bias(_snapped(alpha, C), X @ X.T, y, C))
        bs = middle + np.linspace(-1.5, 1.5, 61) * (1 if C > 0.1 else 0.4)
        slack = [len(y) * hinge_loss(y, X @ w + each) for each in bs]
        ax.plot(bs, slack, color=plots.BLUE)
        ax.axvline(b, color=plots.RED, ls="--", label=f"your $b$ = {b:.3g}")
        ax.set(xlabel="$b$", ylabel="total slack", title=f"{title} ($C = {C}$)")
        ax.legend()


@plots.picture
def three_kinds(solve: Answer, weights: Answer, bias: Answer, C: float = PENALTY) -> None:
    alpha, w, b = _yours(POINTS, C, solve, weights, bias)
    margins, snapped = LABELS * (POINTS @ w + b), _snapped(alpha, C)
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
    _classifier(left, POINTS, LABELS, w, b)
    title, best = f"Your SVM, with $C = {C:g}$", _ready_made_svm(POINTS, LABELS, C)[1]
    if np.linalg.norm(w - best) > 0.03 * np.linalg.norm(best):
        title = f"Not the optimum at $C = {C:g}$\nDoes your solver stop too soon?"
    left.set_title(title)
    ends = min(margins.min(), 0) - 0.3, max(margins.max(), 2) + 0.3
    right.plot([ends[0], 1, 1, ends[1]], [C, C, 0, 0], color=plots.GREY, lw=1, zorder=0)
    for name, chosen, colour, marker in (
        (r"$\alpha = 0$", snapped == 0, plots.GREY, "."),
        ("free", (snapped > 0) & (snapped < C), plots.GREEN, "o"),
        ("capped", snapped == C, plots.PURPLE, "D"),
    ):
        style: Any = {"marker": marker, "facecolors": "none", "edgecolors": colour, "lw": 1.6}
        right.scatter(margins[chosen], alpha[chosen], 70, label=f"{name}: {chosen.sum()}", **style)
        if marker != ".":
            left.scatter(*POINTS[chosen].T, 140, zorder=4, **style)
    right.set(xlabel=r"functional margin $y\,f(x)$", ylabel=r"Lagrange multiplier $\alpha$")
    right.set_title("Complementary slackness")
    right.legend()


@plots.picture
def corner_cases(solve_dual: Answer) -> None:
    _, axes = plt.subplots(1, 2, figsize=(9, 3.6))
    problems = [
        ("Three points on the margin", [[0, 0], [2, 0], [2, 1.5]], [-1.0, 1, 1], 2.0),
        ("Two points on the margin", [[0.0, 0], [2, 0]], [-1.0, 1], 0.5),
    ]
    for ax, (title, rows, labels, C) in zip(axes, problems, strict=True):
        X, y = np.array(rows), np.array(labels)
        ax.set(xlim=(-1, 3.4), ylim=(-0.8, 2.2), title=f"{title} ($C = {C:g}$)")
        _classifier(ax, X, y, *_ready_made_svm(X, y, C)[1:])
        for x, alpha in zip(X, solve_dual(X @ X.T, y, C), strict=True):
            ax.text(x[0] + 0.12, x[1] + 0.08, rf"$\alpha = {round(alpha, 2) + 0:g}$")
    plots.legend(axes[1])


@plots.picture
def kkt_of_a_stopped_solver(check_kkt: Answer, steps: int = 4, tol: float = 0.02) -> None:
    _kkt(check_kkt, *_ready_made_svm(POINTS, LABELS, PENALTY, steps), tol)


@plots.picture
def kkt_of_your_solver(
    check_kkt: Answer, solve: Answer, weights: Answer, bias: Answer, tol: float = 0.02
) -> None:
    _kkt(check_kkt, *_yours(POINTS, PENALTY, solve, weights, bias), tol)


def _kkt(check: Answer, alpha: Array, w: Array, b: float, tol: float) -> None:
    """A table of every point's errors, and the points whose errors are above tol."""
    margins = LABELS * (POINTS @ w + b)
    xi = np.array([hinge_loss([1, -1], [margin, -margin]) for margin in margins])

    def error(key: str, rows: Any) -> float:
        """The least tol at which the condition holds on these rows, by bisection."""
        args = POINTS[rows], LABELS[rows], PENALTY, w, b, xi[rows], alpha[rows]
        low, high = 1e-9, 1e4
        if check(*args, low)[key]:
            return 0
        while high > 1.002 * low:
            middle = (low * high) ** 0.5
            low, high = (low, middle) if check(*args, middle)[key] else (middle, high)
        return high

    keys = "primal_feasibility", "dual_feasibility", "complementary_slackness"
    # Three copies of a point, since a lone row is easily squeezed into the wrong shape.
    errors = np.array([[error(key, [i] * 3) for key in keys] for i in range(len(alpha))])
    broken = errors.max(axis=1) > tol
    print(f"Errors by point, worst first; * is above tol = {tol:g}.")
    print("point   y   alpha     y·f   slack    primal      dual   complementary")
    for i in np.lexsort((-alpha, -errors.max(axis=1))):
        if errors[i].any() or alpha[i] > 1e-3 * PENALTY:
            cells = "".join(f"{e:9.2g}{'*' if e > tol else ' '}" for e in errors[i])
            print(f"{i:5} {LABELS[i]:+3.0f} {alpha[i]:7.3f} {margins[i]:7.3f} {xi[i]:7.3f} {cells}")
    print("Any other point has multiplier 0 and no error.")
    print(f"Stationarity, of all points together: error {error('stationarity', slice(None)):.2g}.")
    _, ax = plt.subplots(figsize=(7, 4))
    _classifier(ax, POINTS, LABELS, w, b)
    plots.ring(ax, POINTS[broken], "breaks KKT", plots.RED)
    for i in np.flatnonzero(broken):
        ax.annotate(str(i), POINTS[i], xytext=(7, 5), textcoords="offset points", zorder=5)
    ax.set_title(f"Points that break KKT by more than {tol:g}: {broken.sum()}")
    plots.legend(ax)


@plots.picture
def meeting(dual_objective: Answer, duality_gap: Answer) -> None:
    duals: list[float] = []
    gaps = [np.inf]
    while gaps[-1] > 1e-5 and len(duals) < 40:
        alpha, _, b = _ready_made_svm(POINTS, LABELS, PENALTY, steps=len(gaps))
        duals.append(dual_objective(alpha, GRAM, LABELS))
        gaps.append(duality_gap(alpha, b, GRAM, LABELS, PENALTY))
    steps, primals = range(1, len(gaps)), np.add(duals, gaps[1:])
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 3.6))
    left.plot(steps, primals, "s-", color=plots.ORANGE, ms=4, label="primal")
    left.plot(steps, duals, "o-", color=plots.BLUE, ms=4, label="dual")
    left.fill_between(
        steps, duals, primals, color=plots.GREY, alpha=0.15, label="the optimum is in here"
    )
    left.set(xlabel="step", ylabel="value", title=f"They meet at {duals[-1]:.4f}")
    left.legend()
    right.semilogy(steps, np.maximum(gaps[1:], 1e-9), "o-", color=plots.INK, ms=4)
    right.set(xlabel="step", ylabel="duality gap", title="The most that is left to gain")
    for ax in (left, right):
        ax.locator_params(axis="x", integer=True)


@plots.picture
def doubling(solve: Answer, weights: Answer, bias: Answer, factor: float = 1) -> None:
    _, axes = plt.subplots(1, 2, figsize=(10, 4.2))
    for ax, name, scale, C in ((axes[0], "x", 1, 0.4), (axes[1], "2x", 2, 0.4 * factor)):
        alpha, w, b = _yours(scale * POINTS, C, solve, weights, bias)
        _classifier(ax, scale * POINTS, LABELS, w, b)
        plots.ring(ax, scale * POINTS[_snapped(alpha, C) > 0], "support vector")
        ax.set_title(
            f"${name}$, with $C = {C:g}$\n"
            rf"$w = ({w[0]:.2f}, {w[1]:.2f})$,  $b = {b:.2f}$,  $\Sigma\alpha = {alpha.sum():.2f}$"
        )
    plots.legend(axes[1])
