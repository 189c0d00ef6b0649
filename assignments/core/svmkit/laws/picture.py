"""Draw a case that breaks a law, if its points lie in the plane."""

import io
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import plots
from ..outcomes import Returned
from ..plain import Array
from .findings import Counterexample

FURTHEST = 1e6  # beyond which Matplotlib cannot tell two points of a line apart


def png(found: Counterexample) -> bytes:
    """From the arguments or facts called X, Z, y, w and b. Empty if there is nothing to draw."""
    known = found.case.facts | found.case.arguments
    clouds = {name: known[name] for name in ("X", "Z") if _is_planar(known.get(name))}
    if "X" not in clouds:
        return b""
    wrong = _raised(found)
    if (b := getattr(wrong, "b", None)) is not None and abs(b) < FURTHEST:
        known["b"] = b
    with mpl.rc_context(plots.STYLE):
        figure = Figure(figsize=(5.4, 3.2))  # not pyplot's, whose figures are the student's
        ax = figure.add_subplot()
        _points(ax, clouds, known.get("y"))
        if np.shape(known.get("w", ())) == (2,) and "b" in known:
            _line(ax, known["w"], known["b"], margins="y" in known)
        if (point := getattr(wrong, "point", None)) is not None:
            plots.ring(ax, np.array([point]), "the law breaks here", plots.RED, size=260)
        plots.legend(ax)
        image = io.BytesIO()
        figure.savefig(image, format="png", dpi=90, facecolor="white")
    return image.getvalue()


def _is_planar(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.shape[1:] == (2,) and len(value) > 0


def _points(ax: Axes, clouds: dict[str, Array], y: Any) -> None:
    for name, cloud in clouds.items():
        if name == "X" and np.shape(y) == (len(cloud),):
            plots.points(ax, cloud, y, size=50)
        else:
            colour, marker = (plots.INK, "o") if name == "X" else (plots.GREEN, "^")
            ax.scatter(cloud[:, 0], cloud[:, 1], c=colour, marker=marker, zorder=3, label=name)
    names: dict[tuple[float, float], list[str]] = {}
    for name, cloud in clouds.items():
        for i, (x1, x2) in enumerate(cloud):
            names.setdefault((x1, x2), []).append(f"{name}[{i}]" if "Z" in clouds else str(i))
    for place, here in names.items():
        label = " and ".join(here)  # with a comma, two rows' numbers would read as coordinates
        ax.annotate(label, place, xytext=(8, 7), textcoords="offset points", zorder=5)
    every = np.vstack(list(clouds.values()))
    x1, x2 = (every.min(axis=0) + every.max(axis=0)) / 2
    reach = 0.6 * np.ptp(every, axis=0).max() + 1
    ax.set(xlim=(x1 - reach, x1 + reach), ylim=(x2 - reach, x2 + reach), aspect="equal")
    ax.set(xlabel="$x_1$", ylabel="$x_2$")
    ax.grid(alpha=0.25)


def _line(ax: Axes, w: Array, b: float, *, margins: bool) -> None:
    if not w.any():
        return
    levels = [(0, "-", "$f = 0$")]
    if margins:
        levels += [(1, "--", "$f = +1$"), (-1, ":", "$f = -1$")]
    for level, style, label in levels:
        x1, x2 = (level - b) * w / (w @ w)
        further = x1 - w[1], x2 + w[0]
        ax.axline((x1, x2), further, color=plots.INK, linestyle=style, linewidth=1, label=label)


def _raised(found: Counterexample) -> object:
    """What the law's judge has to say, which may be a WrongAt."""
    if not isinstance(found.outcome, Returned):
        return None
    judge = found.question.judge_for(found.case)
    try:
        with np.errstate(all="ignore"):
            judge(found.outcome.value, found.case)
    except judge.compare.Wrong as wrong:
        return wrong
    return None
