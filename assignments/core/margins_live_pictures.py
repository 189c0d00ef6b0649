"""The margins lab's two explorers. They need none of your answers, and hold none."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.path import Path
from scipy.spatial.distance import cdist
from sklearn.svm import SVC

from svmkit.authoring import Array, datasets, plots

DPI = 100
# The losses at m = -2, -1.75, ..., 4: a table, since the formulas are yours to code.
MARGINS = np.linspace(-2, 4, 25)
LOSSES = {
    "hinge": [
        3, 2.75, 2.5, 2.25, 2, 1.75, 1.5, 1.25, 1, 0.75, 0.5, 0.25, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    ],
    "logistic": [
        3.07, 2.76, 2.45, 2.17, 1.89, 1.64, 1.41, 1.19, 1, 0.83, 0.68, 0.56, 0.45,
        0.36, 0.29, 0.23, 0.18, 0.14, 0.11, 0.09, 0.07, 0.05, 0.04, 0.03, 0.03,
    ],
    "squared": [
        9, 7.56, 6.25, 5.06, 4, 3.06, 2.25, 1.56, 1, 0.56, 0.25, 0.06, 0,
        0.06, 0.25, 0.56, 1, 1.56, 2.25, 3.06, 4, 5.06, 6.25, 7.56, 9,
    ],
}  # fmt: skip


@plots.picture
def hyperplane() -> None:
    """Turn and shift a line, against the widest corridor."""
    X, y = datasets.blobs(24, gap=5.5, seed=3)
    model = SVC(kernel="linear", C=1e4, tol=1e-8).fit(X, y)
    w, b = model.coef_[0], model.intercept_[0]
    widest = 1 / np.hypot(*w)

    figure = Figure(figsize=(6.8, 4.3))
    ax = figure.subplots()
    plots.points(ax, X, y)
    ax.axis((-4.5, 6.5, -3.8, 6.2))
    (line,) = ax.plot([], [], color=plots.INK, label="your line")
    band = Polygon(np.zeros((4, 2)), color=plots.GREEN, alpha=0.25, lw=0, label="your corridor")
    best = Polygon(_strip(w * widest, (-b - 1) * widest, (1 - b) * widest))
    best.set(fill=False, linestyle="--", edgecolor=plots.RED, label="widest corridor")
    ax.add_patch(band)
    ax.add_patch(best)
    plots.ring(ax, model.support_vectors_, "points it touches", plots.RED)
    touched = ax.collections[-1]
    errors = ax.scatter([], [], marker="x", c=plots.INK, s=60, zorder=5, label="misclassified")
    plots.legend(ax)

    def update(angle: float, offset: float, reveal: bool) -> str:
        normal = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        ends = _strip(normal, offset, offset)[:2]
        # Measured by brute force, with marks along the line.
        margin = cdist(X, np.linspace(ends[0], ends[1], 4000)).min()
        wrong = Path(_strip(normal, offset, offset + 50)).contains_points(X) != (y > 0)
        line.set_data(*ends.T)
        band.set(xy=_strip(normal, offset - margin, offset + margin), visible=not wrong.any())
        errors.set_offsets(X[wrong])
        best.set_visible(reveal)
        touched.set_visible(reveal)
        yours = f"Misclassified: {wrong.sum()}." if wrong.any() else f"Your margin: {margin:.2f}."
        return f"{yours} The largest possible margin is {widest:.2f}." if reveal else yours

    _explorer(
        figure,
        update,
        angle=widgets.FloatSlider(95, min=-30, max=110, step=1, description="angle (°)"),
        offset=widgets.FloatSlider(0.5, min=-2, max=4, step=0.02, description="offset"),
        reveal=widgets.Checkbox(False, description="show the widest corridor"),
    )


@plots.picture
def losses() -> None:
    """What each loss charges one point, as its margin changes."""
    figure = Figure(figsize=(6.8, 3.8))
    ax = figure.subplots()
    ax.plot([-2, 0, 0, 4], [1, 1, 0, 0], color=plots.GREY, linewidth=3, label="0-1")
    looks = [(plots.BLUE, "-", "o"), (plots.GREEN, "--", "s"), (plots.RED, "-.", "^")]
    dots = {}
    for (name, values), (colour, style, marker) in zip(LOSSES.items(), looks, strict=True):
        ax.plot(MARGINS, values, color=colour, linestyle=style, label=name)
        (dots[name],) = ax.plot([], [], marker, color=colour, zorder=4)
    cursor = ax.axvline(0, color=plots.INK, linewidth=0.6)
    ax.set(xlabel=r"functional margin $m = y\,f(x)$", ylabel="loss")
    ax.axis((-2.1, 4.1, -0.2, 4.5))
    plots.legend(ax)

    def update(m: float) -> str:
        i = abs(MARGINS - m).argmin()
        cursor.set_xdata([m, m])
        for name, dot in dots.items():
            dot.set_data([m], [LOSSES[name][i]])
        charges = ", ".join(f"{name} {LOSSES[name][i]:.2f}" for name in LOSSES)
        verdict = "an error" if m < 0 else "no error" if m > 0 else "a tie"
        return f"Losses: {charges}. The 0-1 loss sees {verdict}."

    slider = widgets.FloatSlider(0.5, min=-2, max=4, step=0.25, description="margin m")
    _explorer(figure, update, m=slider)


def _strip(normal: Array, start: float, end: float) -> Array:
    """The corners of a long rectangle across a unit vector, from `start` to `end` along it."""
    along = 20 * np.array([-normal[1], normal[0]])
    return np.outer([start, start, end, end], normal) + np.outer([-1, 1, 1, -1], along)


def _explorer(figure: Figure, update: Callable[..., str], **controls: Any) -> None:
    """Show the controls and the figure. Moving the same artists is far faster than replotting."""
    caption, image = widgets.Label(), widgets.Image(format="png")

    def redraw(change: object = None) -> None:
        caption.value = update(**{name: control.value for name, control in controls.items()})
        png = BytesIO()
        figure.savefig(png, format="png", dpi=DPI, pil_kwargs={"compress_level": 1})
        image.value = png.getvalue()

    redraw()
    redraw()  # the layout of equal axes settles on a second pass
    with plt.rc_context({"figure.constrained_layout.use": False}):
        figure.set_layout_engine(None)  # keep that layout, so that redraws are quick
    for control in controls.values():
        control.observe(redraw, names="value")
    image.layout.width = f"{figure.get_figwidth() * DPI:.0f}px"
    display(widgets.VBox([*controls.values(), caption, image]))
