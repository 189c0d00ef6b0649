"""The pictures of the practice lab. Each is drawn with your functions and scikit-learn.

The data ships with scikit-learn, from the UCI Machine Learning Repository: Breast Cancer Wisconsin
(Diagnostic), by W. H. Wolberg, W. N. Street and O. L. Mangasarian, and Optical Recognition of
Handwritten Digits, by E. Alpaydin and C. Kaynak.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.decomposition import PCA
from sklearn.kernel_approximation import RBFSampler
from sklearn.metrics import pairwise_kernels
from sklearn.model_selection import cross_val_predict, train_test_split
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from autograder.authoring import Array, plots

Answer = Callable[..., Any]
GAMMA = 1 / 30  # one over the number of features
C_POWERS, GAMMA_POWERS = np.arange(-2, 5), np.arange(-5, 3)


@cache
def biopsies(scaled: bool = True) -> tuple[Array, Array, Array, Array]:
    """X_train, X_test, y_train, y_test. The label +1 is malignant."""
    X, benign = load_breast_cancer(return_X_y=True)
    y = 1.0 - 2 * benign
    train, test = train_test_split(np.arange(len(y)), train_size=300, stratify=y, random_state=0)
    if scaled:
        X = StandardScaler().fit(X[train]).transform(X)
    return X[train], X[test], y[train], y[test]


def _gram(X: Array) -> Any:
    return pairwise_kernels(X, metric="rbf", gamma=GAMMA)


@plots.picture
def units() -> None:
    spreads, names = biopsies(False)[0].std(axis=0), load_breast_cancer().feature_names
    order = np.argsort(-spreads)
    ax = plt.subplots(figsize=(9, 3.8))[1]
    ax.bar(names[order], spreads[order], log=True)
    ax.set(ylabel="standard deviation", title="Thirty measurements, each in its own units")
    plt.setp(ax.get_xticklabels(), rotation=55, ha="right", rotation_mode="anchor", fontsize=8)


@plots.picture
def scaling(standardise: Answer) -> None:
    *raw, y_train, y_test = biopsies(False)
    tables = {"your standardise": standardise(*raw), "unscaled": raw}
    gammas, ax = np.logspace(-8, 1, 19), plt.subplots(figsize=(7.5, 3.6))[1]
    for (name, (train, test)), style in zip(tables.items(), ("o-", "s--"), strict=True):
        right = [SVC(C=10, gamma=g).fit(train, y_train).score(test, y_test) for g in gammas]
        ax.semilogx(gammas, right, style, label=f"{name}: at best {max(right):.1%}")
    ax.axvline(GAMMA, color=plots.GREY, linestyle=":", label=r"$\gamma = 1/d$")
    ax.set(xlabel=r"$\gamma$", ylabel="test accuracy", title="An RBF SVM with $C = 10$")
    plots.legend(ax)


@cache
def _accuracies() -> Array:
    """(2, C, gamma): on the training rows and on the test rows."""
    X_train, X_test, y_train, y_test = biopsies()
    table = np.zeros((2, len(C_POWERS), len(GAMMA_POWERS)))
    for i, j in np.ndindex(table.shape[1:]):
        model = SVC(C=10.0 ** C_POWERS[i], gamma=10.0 ** GAMMA_POWERS[j]).fit(X_train, y_train)
        table[:, i, j] = model.score(X_train, y_train), model.score(X_test, y_test)
    return table


def _heat_map(ax: Axes, table: Array, title: str, shift: int = 0) -> None:
    ax.pcolormesh(GAMMA_POWERS + shift, C_POWERS, table, vmin=0.85, vmax=1)
    for height, row in zip(C_POWERS.tolist(), table, strict=True):
        for across, share in zip((GAMMA_POWERS + shift).tolist(), row, strict=True):
            ink = "white" if share < 0.93 else plots.INK
            ax.text(across, height, f"{100 * share:.0f}", ha="center", va="center", color=ink)
    ax.set(xlabel=r"$\log_{10}\gamma$", ylabel=r"$\log_{10} C$", title=title)
    ax.set_xticks(GAMMA_POWERS + shift)


@plots.picture
def heat_maps() -> None:
    axes = plt.subplots(1, 2, figsize=(9, 3.8))[1]
    for ax, table, rows in zip(axes, _accuracies(), ("training", "test"), strict=True):
        _heat_map(ax, table, f"Accuracy on the {rows} rows (%)")


@plots.picture
def your_choice(tune_rbf: Answer) -> None:
    X_train, X_test, y_train, y_test = biopsies()
    for ax, unit in zip(plt.subplots(1, 2, figsize=(9, 3.8))[1], (1, 100), strict=True):
        C, gamma = map(float, tune_rbf(unit * X_train, y_train))
        model = SVC(C=C, gamma=gamma, max_iter=10**6).fit(unit * X_train, y_train)
        title = f"Features × {unit}: your pair (ringed) tests at "
        title += f"{model.score(unit * X_test, y_test):.1%}"
        _heat_map(ax, _accuracies()[1], title, shift=-2 * round(np.log10(unit)))
        ax.plot(*np.log10([gamma, C]), "o", ms=22, mfc="none", mec=plots.RED, mew=3)


@plots.picture
def intercepts(coordinate_ascent: Answer) -> None:
    X, y = np.array([[3.0, 4], [1, 4], [2, 3], [6, -1], [7, -1], [5, -3]]), np.repeat([1.0, -1], 3)
    ends = np.array([-9.0, 9])
    for ax, points in zip(plt.subplots(1, 2, figsize=(9, 4.6))[1], (X, X - X.mean(0)), strict=True):
        padded = np.column_stack([points, np.ones(6)])
        K = padded @ padded.T
        # The same problem in other units, where a step of fixed size does not overshoot.
        alpha = coordinate_ascent(K / K.max(), y, 10 * K.max())
        # No alpha reaches C here, so the support vectors lie on the margin and pin the plane.
        support = alpha > 0.01 * alpha.max()
        yours = np.linalg.lstsq(padded[support], y[support])[0]
        if abs(np.min(padded @ yours * y) - 1) > 0.05:
            raise plots.Waiting("a coordinate_ascent that converges on these six points")
        free = SVC(kernel="linear", C=10, tol=1e-8).fit(points, y)
        planes = {
            "free $b$ (scikit-learn)": (np.append(free.coef_, free.intercept_), plots.INK, "--"),
            "penalised $b$ (yours)": (yours, plots.GREEN, "-"),
        }
        for name, ((w1, w2, b), colour, style) in reversed(planes.items()):
            line, label = -(w1 * ends + b) / w2, f"{name}: margin {1 / np.hypot(w1, w2):.2f}"
            ax.plot(ends, line, style, color=colour, label=label)
            ax.fill_between(ends, line - 1 / w2, line + 1 / w2, color=colour, alpha=0.1, lw=0)
        plots.points(ax, points, y, size=50)
        ax.plot(0, 0, "+", color=plots.RED, ms=13, mew=2, label="the origin")
        centre = points.mean(axis=0)
        ax.set(xlim=centre[0] + [-5.5, 5.5], ylim=centre[1] + [-4.8, 4.2])
        ax.set_title("Six points" if points is X else "The same points, centred")
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=2)


@plots.picture
def mistakes_by_epoch(kernel_perceptron: Answer) -> None:
    X, _, y, _ = biopsies()
    X, y, epochs = X[:120], y[:120], np.arange(1, 11)
    ax = plt.subplots(figsize=(7.5, 3.2))[1]
    kernels = {
        "RBF, all 30 features": _gram(X) + 1,
        "linear, the first 2 features": X[:, :2] @ X[:, :2].T + 1,
    }
    for (name, K), style in zip(kernels.items(), ("o-", "s--"), strict=True):
        totals = [np.sum(kernel_perceptron(K, y, int(count))) for count in epochs]
        ax.plot(epochs, np.diff(totals, prepend=0), style, label=name)
    ax.set(xlabel="epoch", ylabel="mistakes in that epoch", title="120 biopsies", xticks=epochs)
    plots.legend(ax)


@plots.picture
def coefficients(kernel_perceptron: Answer, kernel_ridge: Answer) -> None:
    X, _, y, _ = biopsies()
    K = _gram(X) + 1
    svm, signed = SVC(kernel="precomputed", C=3).fit(K, y), np.zeros(len(y))
    signed[svm.support_] = svm.dual_coef_[0]
    machines = {
        "Your perceptron": y * kernel_perceptron(K, y, 10),
        "Your ridge": kernel_ridge(K, y, 0.3),
        "SVM": signed,
    }
    scores = svm.decision_function(K)
    axes = plt.subplots(1, 3, figsize=(10, 3.4), sharey=True)[1]
    for ax, (name, weights) in zip(axes, machines.items(), strict=True):
        used = abs(weights) > 1e-9
        ax.axvspan(-1, 1, color=plots.GREY, alpha=0.15, lw=0, label="SVM's corridor")
        ax.plot(scores[~used], weights[~used], "|", color=plots.GREY, label="zero")
        for side, colour, marker in ((1, plots.BLUE, "o"), (-1, plots.ORANGE, "s")):
            rows, label = used & (y == side), "malignant" if side > 0 else "benign"
            ax.plot(scores[rows], weights[rows], marker, color=colour, ms=3.5, label=label)
        ax.set(xlabel="the SVM's score $f(x_i)$", title=f"{name} keeps {used.sum()} of {len(y)}")
    axes[0].set_ylabel("coefficient of $k(x_i, x)$")
    plots.legend(axes[2])


def _error_curve(ax: Axes, counts: list[int], maps: list[Any], style: str, label: str) -> None:
    K = _gram(biopsies()[0])
    tables = (np.reshape(features, (len(K), -1)) for features in maps)
    errors = [np.sqrt(np.mean((np.inner(table, table) - K) ** 2)) for table in tables]
    ax.loglog(counts, errors, style, label=label)
    ax.set(xlabel="number of features", ylabel="root-mean-square error in $K$")
    ax.set_title("The Gram matrix of the 300 training biopsies")


@plots.picture
def fourier_error(random_fourier_features: Answer) -> None:
    X, counts = biopsies()[0], [2**k for k in range(2, 13)]
    ax = plt.subplots(figsize=(7.5, 3.6))[1]
    maps = [random_fourier_features(X, GAMMA, count, count) for count in counts]
    _error_curve(ax, counts, maps, "o-", "your random features")
    ax.loglog(counts, np.power(counts, -0.5), ":", color=plots.INK, label=r"$1/\sqrt{D}$")
    plots.legend(ax)


@plots.picture
def nystroem_error(nystroem_features: Answer) -> None:
    X, counts = biopsies()[0], [2**k for k in range(2, 9)]
    K, ax = _gram(X), plt.subplots(figsize=(7.5, 3.6))[1]
    maps = [nystroem_features(K[:, :m], K[:m, :m]) for m in counts]
    _error_curve(ax, counts, maps, "o-", "your Nyström features")
    maps = [
        RBFSampler(gamma=GAMMA, n_components=m, random_state=m).fit_transform(X) for m in counts
    ]
    _error_curve(ax, counts, maps, "s--", "random Fourier features\n(scikit-learn)")
    plots.legend(ax)


@plots.picture
def calibration(platt_scaling: Answer) -> None:
    X_train, X_test, y_train, y_test = biopsies()
    weak, svm = [0, 1], SVC(C=0.1, gamma=0.05)  # mean radius and texture
    unseen = cross_val_predict(svm, X_train[:, weak], y_train, method="decision_function")
    A, B = platt_scaling(unseen, y_train)
    scores = svm.fit(X_train[:, weak], y_train).decision_function(X_test[:, weak])
    left, right = plt.subplots(1, 2, figsize=(9, 4))[1]
    left.plot(scores, y_test > 0, "|", color=plots.GREY, label="test biopsies")
    right.plot([0, 1], [0, 1], ":", color=plots.GREY, label="perfect")
    order = np.argsort(scores)
    groups = np.array_split(order, 6)
    for slope, offset, marker, line, name in (
        (A, B, "o", "-", f"yours: $A = {A:.2f}$, $B = {B:.2f}$"),
        (-1, 0, "s", "--", "not fitted: $A = -1$, $B = 0$"),
    ):
        chance = 1 / (1 + np.exp(slope * scores + offset))
        left.plot(scores[order], chance[order], line, label=name)
        said, seen = np.transpose([(chance[g].mean(), np.mean(y_test[g] > 0)) for g in groups])
        right.plot(said, seen, marker + line, label=name.partition(":")[0])
    left.set(xlabel="score $f(x)$", ylabel="probability of malignant", title="From score to chance")
    right.set(xlabel="mean predicted probability", ylabel="share that was malignant")
    right.set_title("Calibration: the test rows in six equal groups")
    left.legend(loc="lower right", bbox_to_anchor=(1.02, 0.06))
    right.legend()


@plots.picture
def many_classes(one_vs_one: Answer) -> None:
    X, digit = load_digits(return_X_y=True)
    X_train, X_test, known, truth = train_test_split(X / 16, digit, train_size=800, random_state=0)

    def predictions(rows: Array, classes: Array, new: Array) -> list[Any]:
        pairs = SVC(kernel="linear", decision_function_shape="ovo").fit(rows, classes)
        rest = OneVsRestClassifier(SVC(kernel="linear")).fit(rows, classes)
        return [one_vs_one(pairs.decision_function(new), len(pairs.classes_)), rest.predict(new)]

    right = [np.mean(said == truth) for said in predictions(X_train, known, X_test)]
    flat, few = PCA(2).fit_transform(X_train[known < 4]), known[known < 4]
    x1, x2 = np.meshgrid(*np.linspace(flat.min(axis=0) - 0.2, flat.max(axis=0) + 0.2, 140).T)
    regions = predictions(flat, few, np.column_stack([x1.ravel(), x2.ravel()]))
    colours = [plots.BLUE, plots.ORANGE, plots.GREEN, plots.PURPLE]
    titles = (
        f"Your one-vs-one\nAll ten digits: 45 machines, {right[0]:.1%} right",
        f"One-vs-rest\nAll ten digits: 10 machines, {right[1]:.1%} right",
    )
    axes = plt.subplots(1, 2, figsize=(9, 4.2), sharey=True)[1]
    for ax, region, title in zip(axes, regions, titles, strict=True):
        shades = ListedColormap(colours)
        ax.pcolormesh(x1, x2, region.reshape(x1.shape), cmap=shades, vmin=0, vmax=3, alpha=0.25)
        for k, marker in enumerate("os^D"):
            ax.plot(*flat[few == k].T, marker, color=colours[k], ms=3.5, label=f"digit {k}")
        ax.set(xlabel="first principal component", title=title)
    axes[0].set_ylabel("second principal component")
    plots.legend(axes[1])
