from collections.abc import Iterator
from fractions import Fraction
from itertools import product

import numpy as np

from autograder.authoring import Answer, Array, Case, Frozen, Rng

from ..judges.dual_by_hand import optimal
from ..judges.dual_by_hand_form import four_numbers
from ._dual_by_hand_working import working

NORMALS = [(1, 1), (1, -1), (0.5, 0.5), (0.5, -0.5), (1, 0.5), (0.5, -1)]


def dual_by_hand(case: Frozen) -> list[float]:
    return [round(float(entry), 4) + 0.0 for entry in case.alpha]


exercise = Answer(dual_by_hand, points=2)
exercise.judge(optimal)
exercise.format(four_numbers)
exercise.working(working)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    X, y, alpha = _four_points(rng)
    table = ["| $i$ | $x_i$ | $y_i$ |", "|:-:|:-:|:-:|"]
    table += [f"| {i} | $({X[i, 0]}, {X[i, 1]})$ | ${y[i]:+.0f}$ |" for i in range(4)]
    yield Case(facts={"X": X, "y": y, "alpha": alpha}, note="\n".join(table))


def _four_points(rng: Rng) -> tuple[Array, Array, Array]:
    """Three support vectors, which makes alpha unique, and one point well beyond the margin."""
    grid = np.array(list(product(range(-2, 5), repeat=2)))
    while True:
        w, b = rng.choice(NORMALS) * rng.choice([-1, 1]), rng.choice([-2, -1, 1, 2])
        scores = grid @ w + b
        upper, lower, far = grid[scores == 1], grid[scores == -1], grid[abs(scores) == 2]
        if len(upper) < 2 or not len(lower) or not len(far):
            continue
        X = np.vstack([rng.permutation(upper)[:2], rng.choice(lower), rng.choice(far)])
        y = np.sign(X @ w + b)
        alpha = np.linalg.solve(np.vstack([X[:3].T, np.ones(3)]) * y[:3], [*w, 0])
        simple = all(abs(Fraction(a).limit_denominator(12) - a) < 1e-9 for a in alpha)
        if simple and alpha.min() > 0.1 and abs(alpha[0] - alpha[1]) > 0.1:
            order = rng.permutation(4)
            return X[order], y[order] * rng.choice([-1, 1]), np.append(alpha, 0)[order]


@exercise.right
def to_three_decimals(case: Frozen) -> list[float]:
    return [round(float(entry), 3) for entry in case.alpha]


@exercise.right
def as_a_column(case: Frozen) -> list[list[float]]:
    return [[float(entry)] for entry in case.alpha]


@exercise.mistake("Those are the products α·y. A multiplier itself is never negative.")
def times_labels(case: Frozen) -> list[float]:
    return [float(entry) for entry in case.alpha * case.y]


@exercise.mistake("The proportions are right. Does Σαyx give support vectors y·f = 1, or only ½?")
def halved(case: Frozen) -> list[float]:
    return [float(entry / 2) for entry in case.alpha]


@exercise.mistake(
    "The proportions are right, but your w is twice too long. Support vectors need y·f = 1."
)
def doubled(case: Frozen) -> list[float]:
    return [float(entry * 2) for entry in case.alpha]


@exercise.mistake("Two support vectors of one class need not share equally. Use w = Σαyx.")
def shared_equally(case: Frozen) -> list[float]:
    top = case.alpha.max()
    shared = np.where((case.alpha > 0) & (case.alpha < top), top / 2, case.alpha)
    return [float(entry) for entry in shared]
