"""The by-hand plane, worked on the five points that were drawn."""

from typing import Any

import numpy as np

from autograder.authoring import Array, Frozen

WORKING = r"""
The closest pair of opposite classes is the positive point $p = {p}$ and the negative point
$q = {q}$. The arrow between them is $p - q = {gap}$, whose squared length is {square}.

{sketch}

**The weights.** A corridor at right angles to that arrow has $w = s \, (p - q)$. From $q$ to $p$
the score must rise by 2, so $w \cdot (p - q) = {square} s = 2$. That gives $s = {scale}$ and
$w = {w}$.

**The bias.** We need $f(p) = 1$, and $w \cdot p = {score}$, so $b = {b}$.

**The check.** Every functional margin is at least 1, so no point falls inside the corridor:

| $x_i$ | $y_i$ | $y_i f(x_i)$ |
|:-:|:-:|:-:|
{rows}

The geometric margin is $1 / \|w\| \approx {margin}$. That is half the distance from $q$ to $p$, so
no other plane can do better.
"""


def closest_pair(case: Frozen) -> tuple[Array, Array]:
    pairs = [(p, q) for p in case.X[case.y > 0] for q in case.X[case.y < 0]]
    return min(pairs, key=lambda pair: float(np.linalg.norm(pair[0] - pair[1])))


def working(case: Frozen) -> str:
    from autograder.authoring import plots  # late, since Matplotlib is slow to import

    (p, q), (w, b) = closest_pair(case), case.want
    gap, square = _written(*p - q), _written((p - q) @ (p - q))
    names = [{tuple(p): "$p$", tuple(q): "$q$"}.get(tuple(x), "") for x in case.X]
    rows = [
        f"| ${_written(*x)}$ | ${y:+g}$ | ${_written(y * (x @ w + b))}$ |"
        for x, y in zip(case.X, case.y, strict=True)
    ]
    return WORKING.format(
        p=_written(*p),
        q=_written(*q),
        gap=gap,
        square=square,
        scale=_written(2 / ((p - q) @ (p - q))),
        w=_written(*w),
        score=_written(p @ w),
        b=_written(b),
        rows="\n".join(rows),
        margin=f"{1 / np.linalg.norm(w):.2f}",
        sketch=plots.sketch(case.X, case.y, w, b, names),
    )


def _written(*numbers: Any) -> str:
    """One number, or a point."""
    text = ", ".join(f"{round(number, 6) + 0:g}" for number in numbers)
    return text if len(numbers) == 1 else f"({text})"
