"""One look for every picture. Colour is never the only cue: classes differ in shape too."""

import os
from base64 import b64encode
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import wraps
from io import BytesIO
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from .answers import Printed
from .edition import SOLVED
from .plain import Array, plain

# Okabe and Ito's palette, which stays distinct for colour-blind readers.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = (
    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9",
)  # fmt: skip
INK, GREY = "#222222", "#888888"
SIDES = LinearSegmentedColormap.from_list("sides", [ORANGE, "white", BLUE])
STYLE: Any = {
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE, SKY]),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "figure.constrained_layout.use": True,
    "figure.figsize": (6, 4),
    "image.cmap": "cividis",
    "legend.fontsize": 9,
    "legend.frameon": False,
}


class Waiting(Exception):
    """A picture needs an answer that is missing or does not work yet."""


def picture(draw: Callable[..., object]) -> Callable[..., None]:
    """Draw in the house style. If an answer passed in is not ready, say so in place of a traceback.

    Functions passed in return arrays, floats, lists and dicts, whatever containers they used.
    """

    @wraps(draw)
    def shown(*args: Any, **kwargs: Any) -> None:
        answers = [a.__name__ for a in (*args, *kwargs.values()) if hasattr(a, "__code__")]
        open_before = set(plt.get_fignums())
        try:
            with plt.rc_context(STYLE):
                draw(*map(_guarded, args), **{k: _guarded(v) for k, v in kwargs.items()})
                plt.show()
        except Waiting as waiting:
            if SOLVED in os.environ:
                raise
            print(f"This picture is waiting for {waiting}.")
        except Exception as error:
            if not answers or SOLVED in os.environ:
                raise
            print(
                f"This picture is waiting for {' and '.join(answers)} to pass the check. "
                f"Drawing stopped at {type(error).__name__}: {error}"
            )
        for figure in set(plt.get_fignums()) - open_before:
            plt.close(figure)

    return shown


def _guarded(answer: Any) -> Any:
    if not hasattr(answer, "__code__"):
        return answer

    @wraps(answer)
    def call(*args: Any) -> Any:
        with redirect_stdout(Printed()):
            result = plain(answer(*plain(args)))
        if result is None:
            raise Waiting(f"your {answer.__name__}")
        return _flattened(result)

    return call


def _flattened(result: Any) -> Any:
    """The checks accept a list or a column for a vector, so pictures must as well."""
    if isinstance(result, dict):
        return {key: _flattened(value) for key, value in result.items()}
    if isinstance(result, list):
        try:
            result = np.array(result, dtype=float)
        except ValueError:
            return [_flattened(item) for item in result]
    return result.squeeze()[()] if isinstance(result, np.ndarray) else result


def points(ax: Axes, X: Array, y: Array, size: float = 32) -> None:
    """The two classes, on equal and labelled axes."""
    for label, colour, marker in ((1, BLUE, "o"), (-1, ORANGE, "s")):
        x1, x2 = X[y == label].T
        ax.scatter(
            x1, x2, s=size, c=colour, marker=marker, edgecolors="white", linewidths=0.5,
            zorder=3, label=f"$y = {label:+d}$",
        )  # fmt: skip
    ax.set(xlabel="$x_1$", ylabel="$x_2$", aspect="equal")


def ring(ax: Axes, X: Array, label: str, colour: str = INK, size: float = 130) -> None:
    """Circle some of the points."""
    x1, x2 = X.T
    ax.scatter(x1, x2, s=size, facecolors="none", edgecolors=colour, zorder=4, label=label)


def boundary(ax: Axes, f: Callable[[Array], Any], *, margins: bool = True, steps: int = 80) -> None:
    """Shade the current view by the score f, with f = 0 solid and f = ±1 dashed."""
    x1, x2 = np.meshgrid(np.linspace(*ax.get_xlim(), steps), np.linspace(*ax.get_ylim(), steps))
    scores = np.reshape(f(np.column_stack([x1.ravel(), x2.ravel()])), x1.shape)
    ax.contourf(x1, x2, scores.clip(-2, 2), [-2, -1, 0, 1, 2], cmap=SIDES, alpha=0.3)
    levels, styles = ([-1, 0, 1], ["--", "-", "--"]) if margins else ([0], ["-"])
    ax.contour(x1, x2, scores, levels, colors=INK, linestyles=styles, linewidths=1.1)


def sketch(X: Array, y: Array, w: Array, b: float, names: Sequence[str]) -> str:
    """Named points on squared paper, with the corridor of a plane, as a picture in Markdown."""
    with plt.rc_context(STYLE):
        figure = Figure(figsize=(4.6, 3.6))
        ax = figure.subplots()
        points(ax, X, y, size=50)
        (left, bottom), (right, top) = X.min(axis=0) - 1, X.max(axis=0) + 1
        ax.set(xticks=np.arange(left, right + 1), yticks=np.arange(bottom, top + 1))
        ax.axis((left, right, bottom, top))
        ax.grid(linewidth=0.3)
        boundary(ax, lambda grid: grid @ w + b, steps=30)
        for name, point in zip(names, X, strict=True):
            ax.annotate(name, point, xytext=(6, 5), textcoords="offset points")
        legend(ax)
        png = BytesIO()
        figure.savefig(png, format="png", bbox_inches="tight")
    source = f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
    return f"![The points and their corridor]({source})"


def legend(ax: Axes) -> None:
    """Beside the axes, where it hides no point."""
    ax.legend(loc="upper left", bbox_to_anchor=(1.02, 1))
