"""The by-hand dual, worked on the four points that were drawn."""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from autograder.authoring import Frozen

WORKING = r"""
**The corridor.** In a sketch, points {i} and {j} lie on one edge of the widest corridor, and point
{k} on the other.

{sketch}

Each of the three has functional margin 1, which means that its score is its label:

$${edges}$$

Subtracting the last equation from the other two removes $b$, and leaves $w = {w}$. Any of the three
then gives $b = {b}$. Point {far} has functional margin {room}, so it has room to spare and
$\alpha_{far} = 0$.

**The multipliers.** The equality $\sum_i \alpha_i y_i = 0$ now reads
$\alpha_{k} = \alpha_{i} + \alpha_{j}$. Put that into $w = \sum_i \alpha_i y_i x_i$, and each
coordinate of $w$ gives an equation in two unknowns:

$${coordinates}$$

So $\alpha_{i} = {alpha_i}$ and $\alpha_{j} = {alpha_j}$, and their sum is $\alpha_{k} = {alpha_k}$.

**The check.** No multiplier is negative, and they add up to ${total}$. The primal value is
$\frac12 \|w\|^2 = {value}$, and the dual value is ${total} - {value} = {value}$. The two meet, so
by weak duality both are optimal, and the sketch did not mislead us.
"""


def working(case: Frozen) -> str:
    from autograder.authoring import plots  # late, since Matplotlib is slow to import

    X, y, alpha = case.X, case.y, case.alpha
    far, *pair, k = np.argsort(alpha)  # the lone support vector balances the other two
    i, j = sorted(pair)
    w = (alpha * y) @ X
    b = y[k] - w @ X[k]
    edges = [_equation([*X[n], 1], ["w_1", "w_2", "b"], y[n]) for n in (i, j, k)]
    arrows = y[i] * (X[[i, j]] - X[k])
    unknowns = [rf"\alpha_{i}", rf"\alpha_{j}"]
    coordinates = [_equation(arrows[:, axis], unknowns, w[axis]) for axis in (0, 1)]
    return WORKING.format(
        i=i,
        j=j,
        k=k,
        far=far,
        sketch=plots.sketch(X, y, w, b, names=list("0123")),
        edges=r", \qquad ".join(edges),
        w=rf"\left({_fraction(w[0])}, {_fraction(w[1])}\right)",
        b=_fraction(b),
        room=_fraction(y[far] * (w @ X[far] + b)),
        coordinates=r", \qquad ".join(coordinates),
        alpha_i=_fraction(alpha[i]),
        alpha_j=_fraction(alpha[j]),
        alpha_k=_fraction(alpha[k]),
        total=_fraction(alpha.sum()),
        value=_fraction(w @ w / 2),
    )


def _equation(coefficients: Iterable[float], unknowns: list[str], value: float) -> str:
    """As a person writes it, with no 0 or 1 in front of an unknown."""
    terms = []
    for coefficient, unknown in zip(coefficients, unknowns, strict=True):
        size = "" if abs(coefficient) == 1 else _fraction(abs(coefficient))
        if coefficient:
            terms.append(f"{'-' if coefficient < 0 else '+'} {size}{unknown}")
    return f"{' '.join(terms).removeprefix('+ ')} = {_fraction(value)}"


def _fraction(number: float) -> str:
    exact = Fraction(float(number)).limit_denominator(100)
    if exact.denominator == 1:
        return str(exact)
    sign = "-" if exact < 0 else ""
    return rf"{sign}\tfrac{{{abs(exact.numerator)}}}{{{exact.denominator}}}"
