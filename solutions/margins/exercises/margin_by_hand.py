"""Five points, of which the closest opposite pair fixes the corridor."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Answer, Array, Case, Frozen, Rng

from ..judges.margin_by_hand import judge
from ..judges.margin_by_hand_form import a_plane
from ._margin_by_hand_working import closest_pair, working

GAPS = [(1, 2), (1, 3), (2, 4)]  # each makes w and b multiples of 0.2
GRID = np.array([(x1, x2) for x1 in range(-3, 8) for x2 in range(-3, 8)], dtype=float)


def margin_by_hand(case: Frozen) -> tuple[list[float], float]:
    K = case.X @ case.X.T
    alpha = reference.solve_dual(K, case.y, np.inf)
    w = (alpha * case.y) @ case.X
    return w.round(6).tolist(), round(float(1 - np.min(case.X[case.y > 0] @ w)), 6)


exercise = Answer(margin_by_hand, points=2)
exercise.judge(judge)
exercise.format(a_plane)
exercise.working(working)


def draw(rng: Rng) -> tuple[Array, Array]:
    y = np.array([1.0, 1, 1, -1, -1])
    while True:
        gap = rng.permutation(rng.choice(GAPS)) * rng.choice([-1, 1], 2)
        negative = rng.integers(1, 4, 2)
        middle = negative + gap / 2
        scores = (GRID - middle) @ gap * 2 / (gap @ gap)
        above, below = (GRID[abs(scores - side * 2.6) < 1] for side in (1, -1))
        if min(len(above), len(below)) < 2 or abs(middle @ gap) < 2:  # the second keeps b off 0
            continue
        X = np.vstack([negative + gap, *rng.permutation(above)[:2], negative, rng.choice(below)])
        means = X[:3].mean(axis=0) - X[3:].mean(axis=0)
        if abs(means @ gap) < 0.95 * np.linalg.norm(means) * np.linalg.norm(gap):
            rows = rng.permutation(5)
            return X[rows], y[rows]


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    X, y = draw(rng)
    lines = [
        f"- class ${label:+d}$: " + ", ".join(f"$({a:g}, {b:g})$" for a, b in X[y == label])
        for label in (1, -1)
    ]
    yield Case(facts={"X": X, "y": y}, note="\n".join(lines))


@exercise.right
def from_the_closest_pair(case: Frozen) -> Any:
    p, q = closest_pair(case)
    w = 2 * (p - q) / np.sum((p - q) ** 2)
    return w.tolist(), float(-w @ (p + q) / 2)


@exercise.right
def slightly_off(case: Frozen) -> Any:
    (w1, w2), b = case.want
    return [(w1 + 0.002, w2), b - 0.002]


def scaled(case: Frozen, factor: float) -> Any:
    w, b = case.want
    return [float(factor * entry) for entry in w], float(factor * b)


@exercise.mistake("The line is right, but you made ‖w‖ equal to 1. Make the least y·f(x) equal 1.")
def unit_normal(case: Frozen) -> Any:
    return scaled(case, 1 / float(np.linalg.norm(case.want[0])))


@exercise.mistake(
    "The line is right, but w is half as long as it should be. From one edge of the corridor to "
    "the other, how much does f change?"
)
def corridor_for_margin(case: Frozen) -> Any:
    return scaled(case, 0.5)


@exercise.mistake("The line is right, but w is the whole gap between the points. Rescale it.")
def gap_for_w(case: Frozen) -> Any:
    return scaled(case, 2 / float(np.sum(np.square(case.want[0]))))


@exercise.mistake("The line is right, but the classes are swapped: w points to the positive side.")
def sides_swapped(case: Frozen) -> Any:
    return scaled(case, -1)


@exercise.mistake("w is right. Put a point from the corridor's edge into w·x + b to check b.")
def bias_sign(case: Frozen) -> Any:
    return case.want[0], -case.want[1]
