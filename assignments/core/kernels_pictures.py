"""The pictures of the kernels lab. scikit-learn does the training; your functions do the rest."""

from collections.abc import Callable
from io import BytesIO
from math import comb
from typing import Any

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import Markdown, display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.metrics import pairwise_distances, pairwise_kernels
from sklearn.svm import SVC

from svmkit.authoring import Array, datasets, plain, plots, proof

Function = Callable[..., Any]
DATA = {"rings": datasets.rings, "moons": datasets.moons, "XOR": datasets.xor}


def _scene(ax: Axes, X: Array, y: Array, f: Function, title: str, steps: int = 60) -> None:
    plots.points(ax, X, y, size=22)
    plots.boundary(ax, f, steps=steps)
    ax.set_title(title, fontsize=11)


@plots.picture
def line_and_lift() -> None:
    X, y = datasets.rings()
    _, (flat, lifted, back) = plt.subplots(1, 3, figsize=(11.5, 3.5))
    line, plane = SVC(kernel="linear").fit(X, y), SVC(kernel="linear", C=10).fit(X**2, y)
    _scene(flat, X, y, line.decision_function, f"A linear SVM: {line.score(X, y):.0%} right")
    title = f"In feature space: {plane.score(X**2, y):.0%} right"
    _scene(lifted, X**2, y, plane.decision_function, title)
    lifted.set(xlabel="$x_1^2$", ylabel="$x_2^2$")
    _scene(back, X, y, lambda P: plane.decision_function(P**2), "That line, in the input space")
    plots.legend(back)


def _kernel_scene(
    ax: Axes, X: Array, y: Array, kernel: Function, setting: float, name: str
) -> None:
    K = kernel(X, X, setting)
    svm = SVC(kernel="precomputed", C=10, max_iter=100_000).fit(K, y)
    title = f"{name}: {svm.score(K, y):.0%} right"
    _scene(ax, X, y, lambda P: svm.decision_function(kernel(P, X, setting)), title, steps=45)


@plots.picture
def degrees(poly_kernel: Function) -> None:
    X, y = datasets.moons(60)
    _, axes = plt.subplots(1, 3, figsize=(11.5, 2.9))
    for ax, degree in zip(axes, (1, 2, 3), strict=True):
        _kernel_scene(ax, X, y, poly_kernel, degree, f"degree {degree}")
    plots.legend(axes[-1])


@plots.picture
def same_machine(poly_features: Function) -> None:
    X, y = datasets.rings(60)
    lifted = poly_features(X, 2)
    explicit = SVC(kernel="linear", C=10, tol=1e-6, max_iter=100_000).fit(lifted, y)
    implicit = SVC(kernel="poly", degree=2, gamma=1, coef0=1, C=10, tol=1e-6).fit(X, y)
    figure, (left, right) = plt.subplots(1, 2, figsize=(8.5, 3.9))
    title = f"A linear SVM on your {lifted.shape[1]} features"
    _scene(left, X, y, lambda P: explicit.decision_function(poly_features(P, 2)), title)
    _scene(right, X, y, implicit.decision_function, r"The kernel $(1 + x \cdot z)^2$, no features")
    gap = abs(explicit.decision_function(lifted) - implicit.decision_function(X)).max()
    figure.suptitle(f"The two machines' scores differ by at most {gap:.1g}")
    plots.legend(right)


@plots.picture
def cost() -> None:
    sizes = np.unique(np.geomspace(1, 1000, 40).astype(int))
    _, ax = plt.subplots(figsize=(7.5, 3.8))
    for degree, style in ((5, ":"), (3, "-."), (2, "--")):
        counts = [float(comb(d + degree, degree)) for d in sizes]
        ax.loglog(sizes, counts, style, label=f"features, degree {degree}")
    ax.loglog(sizes, sizes + 1, color=plots.INK, label="kernel, any degree")
    ax.set(xlabel="input dimension $d$", ylabel="terms to add up")
    ax.set_title("The cost of one inner product in feature space")
    plots.legend(ax)


@plots.picture
def widths(rbf_kernel: Function) -> None:
    X, y = datasets.moons(60)
    order = np.lexsort((X[:, 0], -y))
    X, y = X[order], y[order]
    figure, axes = plt.subplots(2, 3, figsize=(11.5, 5.8))
    for (top, bottom), gamma in zip(axes.T, (0.05, 2, 60), strict=True):
        _kernel_scene(top, X, y, rbf_kernel, gamma, rf"$\gamma = {gamma}$")
        image = bottom.imshow(rbf_kernel(X, X, gamma), vmin=0, vmax=1)
        bottom.set(xlabel="point $j$", ylabel="point $i$", title="Gram matrix, class +1 first")
    plots.legend(axes[0, -1])
    figure.colorbar(image, ax=axes[1], label="$k(x_i, x_j)$")


@plots.picture
def spectra(is_psd: Function) -> None:
    X, _ = datasets.moons(20)
    candidates = {
        r"$(1 + x \cdot z)^2$": pairwise_kernels(X, metric="poly", degree=2, gamma=1),
        "RBF": pairwise_kernels(X, metric="rbf", gamma=2),
        r"1 if $\|x - z\| < 1$, else 0": 1.0 * (pairwise_distances(X) < 1),
        r"$\tanh(x \cdot z + 1)$": pairwise_kernels(X, metric="sigmoid", gamma=1),
    }
    figure, axes = plt.subplots(1, 4, figsize=(11.5, 3.5), sharey=True)
    figure.suptitle("Mercer's condition: no eigenvalue of a Gram matrix may be clearly below 0")
    for ax, (name, K) in zip(axes, candidates.items(), strict=True):
        values = np.linalg.eigvalsh(K)[::-1]
        ax.axhline(0, color=plots.GREY, linewidth=0.8)
        ax.plot(range(1, 21), values / values[0], "o", markersize=4)
        ax.set(xlabel="eigenvalues, in order", title=f"{name}\nyour is_psd: {bool(is_psd(K))}")
        ax.text(
            0.97, 0.93, f"least: {values[-1] / values[0]:.1g}", transform=ax.transAxes, ha="right"
        )
    # Logarithmic away from 0, or a small eigenvalue could not be told from rounding.
    axes[0].set_yscale("symlog", linthresh=1e-4)
    axes[0].set(ylabel="eigenvalue / largest", ylim=(-2, 30), yticks=[-1, -0.01, 0, 0.01, 1])


def typeset(steps: Any, goal: str | None = None) -> None:
    """Show a derivation as a written proof, with the checker's verdict on each step."""
    try:
        steps = plain(steps)
    except ValueError:
        steps = None
    if steps is None:
        print("This proof is waiting for your list of steps.")
    else:
        display(Markdown(proof.typeset(steps, goal)))


@plots.picture
def witness(sigmoid_witness: Function, gamma: float = 2, coef0: float = 0.5) -> None:
    X, v = sigmoid_witness(gamma, coef0)
    v = np.ravel(v) / np.linalg.norm(v)
    K = pairwise_kernels(np.reshape(X, (len(v), -1)), metric="sigmoid", gamma=gamma, coef0=coef0)
    terms = K * np.outer(v, v)
    titles = [
        rf"$K_{{ij}} = \tanh({gamma:g}\,x_i \cdot x_j {coef0:+g})$",
        rf"$v_i K_{{ij}} v_j / \|v\|^2$, which add up to {terms.sum():.2g}",
    ]
    figure, axes = plt.subplots(1, 2, figsize=(8.5, 3.4))
    for ax, matrix, title in zip(axes, (K, terms), titles, strict=True):
        reach = abs(matrix).max()
        image = ax.imshow(matrix, cmap=plots.SIDES, vmin=-reach, vmax=reach, alpha=0.55)
        figure.colorbar(image, ax=ax)
        ax.set(xlabel="point $j$", ylabel="point $i$", title=title)
        ax.locator_params(integer=True)
        if len(v) <= 6:
            for (i, j), entry in np.ndenumerate(matrix):
                ax.text(j, i, f"{entry:.2f}", ha="center", va="center")


@plots.picture
def scores(decision_function: Function) -> None:
    _, (left, right) = plt.subplots(1, 2, figsize=(10.5, 3.6), width_ratios=(1, 1.6))

    def draw(ax: Axes, X: Array, y: Array, alpha: Array, b: float, title: str, **k: Any) -> None:
        _scene(
            ax, X, y, lambda P: decision_function(pairwise_kernels(P, X, **k), alpha, y, b), title
        )
        plots.ring(ax, X[alpha > 0], "support vector", size=90)

    X, y = np.array([[1.0, 1], [-1, -1], [1, -1], [-1, 1]]), np.array([1.0, 1, -1, -1])
    left.set(xlim=(-2, 2), ylim=(-2, 2))
    title = r"XOR, $(1 + x \cdot z)^2$, every $\alpha_i = 1/8$"
    draw(left, X, y, np.full(4, 1 / 8), 0.0, title, metric="poly", degree=2, gamma=1)
    X, y = datasets.moons(60)
    svm, alpha = SVC(gamma=2, C=10).fit(X, y), np.zeros(len(y))
    alpha[svm.support_] = abs(svm.dual_coef_[0])
    title = f"Moons, RBF: {len(svm.support_)} of {len(y)} points make the score"
    draw(right, X, y, alpha, svm.intercept_[0], title, metric="rbf", gamma=2)
    plots.legend(right)


KERNELS: dict[str, dict[str, Any]] = {
    "linear": {"kernel": "linear"},
    "degree 2": {"kernel": "poly", "degree": 2, "coef0": 1},
    "degree 3": {"kernel": "poly", "degree": 3, "coef0": 1},
    "RBF": {"kernel": "rbf"},
}


def explorer() -> None:
    """Choose the data, the kernel, gamma and C."""
    data = ipywidgets.ToggleButtons(options=list(DATA), value="moons")
    kernel = ipywidgets.ToggleButtons(options=list(KERNELS), value="RBF")
    gamma = ipywidgets.FloatLogSlider(1, min=-2, max=2.5, step=0.25, description="gamma")
    C = ipywidgets.FloatLogSlider(1, min=-2, max=2, step=0.25, description="C")
    image = ipywidgets.Image(format="png", layout={"width": "680px", "max_width": "100%"})
    # One figure with a fixed layout, so that a redraw pays only for what changed.
    with plt.rc_context(plots.STYLE):
        figure = Figure(figsize=(6.8, 4.6))
        figure.set_layout_engine("none")
        ax = figure.add_axes((0.09, 0.11, 0.66, 0.8))
    ax.set(xlim=(-2.3, 2.3), ylim=(-2.3, 2.3), xticks=[-2, 0, 2], yticks=[-2, 0, 2])

    def redraw(change: object = None) -> None:
        gamma.disabled = kernel.value != "RBF"
        X, y = DATA[data.value](80, noise=0.5 if data.value == "XOR" else 0.25)
        fresh = DATA[data.value](400, noise=0.5 if data.value == "XOR" else 0.25, seed=1)
        width = 1 if gamma.disabled else gamma.value
        svm = SVC(C=C.value, gamma=width, **KERNELS[kernel.value]).fit(X, y)
        for drawn in list(ax.collections):
            drawn.remove()
        title = (
            f"training {svm.score(X, y):.0%}, new points {svm.score(*fresh):.0%}, "
            f"{len(svm.support_)} support vectors"
        )
        _scene(ax, X, y, svm.decision_function, title, steps=70)
        plots.ring(ax, X[svm.support_], "support vector", plots.GREY, size=70)
        if not ax.get_legend():
            with plt.rc_context(plots.STYLE):
                plots.legend(ax)
        png = BytesIO()
        figure.savefig(png, format="png", dpi=100, pil_kwargs={"compress_level": 1})
        image.value = png.getvalue()

    for control in (data, kernel, gamma, C):
        control.observe(redraw, "value")
    gamma.continuous_update = C.continuous_update = False
    redraw()
    display(ipywidgets.VBox([data, kernel, ipywidgets.HBox([gamma, C]), image]))


@plots.picture
def leave_one_out() -> None:
    X, y = datasets.moons(50, noise=0.25)
    gammas, errors, supports = np.geomspace(0.001, 1000, 10), [], []
    for gamma in gammas:
        svm = SVC(gamma=gamma, C=10)
        supports.append(len(svm.fit(X, y).support_))
        wrong = 0
        for i in range(len(y)):  # every point, since the bound is what we are testing
            svm.fit(np.delete(X, i, axis=0), np.delete(y, i))
            wrong += svm.predict(X[[i]])[0] != y[i]
        errors.append(wrong)
    _, ax = plt.subplots(figsize=(7.5, 3.8))
    ax.semilogx(gammas, supports, "s--", label="support vectors")
    ax.semilogx(gammas, errors, "o-", label="leave-one-out errors")
    held = sum(e <= s for e, s in zip(errors, supports, strict=True))
    ax.set(xlabel=r"$\gamma$", ylabel=f"points, out of {len(y)}", ylim=(0, len(y) + 2))
    ax.set_title(f"Moons, RBF, $C = 10$: the bound held at {held} of {len(gammas)} settings")
    plots.legend(ax)
