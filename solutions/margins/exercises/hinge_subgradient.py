"""The subgradients are `corner + shares @ edges`, with a share from 0 to 1 for each kink."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import (
    Array,
    Case,
    Exercise,
    Rng,
)

from ..judges.hinge_subgradient import judge
from ._planes import Scene, exact_scene, worked_example

SMOOTH, KINK = "off the kink", "on the kink"
exercise = Exercise(reference.hinge_subgradient, points={SMOOTH: 2, KINK: 1})
exercise.judge(judge)


def case_for(given: Scene, C: float, public: bool = False, note: str = "") -> Case:
    X, y, w, b = given
    kinks = np.flatnonzero(y * (X @ w + b) == 1)
    edges = -C * np.column_stack([y[:, None] * X, y])[kinks]
    facts = {"kinks": kinks, "edges": edges, "inverse": np.linalg.pinv(edges)}
    part = KINK if kinks.size else SMOOTH
    return Case(*given, C, part=part, public=public, note=note, facts=facts)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield case_for(worked_example(-5, 0.0625), 3.0, True, "every point is inside the corridor")
    yield case_for(worked_example(-9, 0.125), 4.0, True, "the example in the docstring")
    yield case_for(worked_example(-4, 0.125), 4.0, True, "point 2 has y·f = 1")
    yield case_for(exact_scene(rng, [1.5, 2, 3.25, 2.5], 3), 2.5, True, "no point needs slack")
    others = [-1.5, 0.25, 2.5, 63 / 64, 65 / 64, -0.25, 4]
    for n, d, C in ((5, 2, 0.25), (3, 4, 2.5), (7, 3, 10.0)):
        yield case_for(exact_scene(rng, others[:n], d), C, public=n == 5)
    # An odd number of kinks, so that their labels cannot cancel in grad_b.
    for kinks, n, d, C in ((3, 3, 3, 0.5), (1, 5, 2, 3.0), (3, 7, 4, 0.75), (3, 0, 5, 2.0)):
        yield case_for(exact_scene(rng, [1] * kinks + others[:n], d), C, public=n <= 3)


def with_shares(X: Array, y: Array, w: Array, C: float, shares: Any) -> Any:
    return w - C * (shares * y) @ X, -C * np.sum(shares * y)


@exercise.right
def kinks_counted(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    grad_w, grad_b = w.copy(), 0.0
    for x, label in zip(X, y, strict=True):
        if label * (np.dot(w, x) + b) <= 1:
            grad_w -= C * label * x
            grad_b -= C * label
    return grad_w, grad_b


@exercise.right
def a_different_share_for_each_kink(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, C, np.heaviside(1 - y * (X @ w + b), np.linspace(0, 1, len(y))))


@exercise.mistake("You average over the points. This objective adds their hinges up.")
def mean_for_sum(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, C / len(y), y * (X @ w + b) < 1)


@exercise.mistake("Only the last point counts. Does your loop add, or overwrite?")
def last_point_only(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X[-1:], y[-1:], w, C, y[-1] * (X[-1] @ w + b) < 1)


@exercise.mistake("That is the hinges' share alone. The objective has another term.")
def regulariser_missing(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, 0 * w, C, y * (X @ w + b) < 1)


@exercise.mistake("The gradient of ½‖w‖² enters once, not once for each point.")
def regulariser_repeated(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, len(y) * w, C, y * (X @ w + b) < 1)


@exercise.mistake(
    "The hinges' share has the wrong sign, in grad_w and in grad_b. A hinge falls as the margin "
    "grows."
)
def hinge_sign(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, -C, y * (X @ w + b) < 1)


@exercise.mistake("Points inside the corridor pull too, even when they are classified correctly.")
def misclassified_only(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, C, y * (X @ w + b) < 0)


@exercise.mistake("grad_w is right. C multiplies the hinges, so it is in their slope along b too.")
def bias_without_price(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    grad_w, grad_b = with_shares(X, y, w, C, y * (X @ w + b) < 1)
    return grad_w, grad_b / C


@exercise.mistake(
    "Only points on the kink go wrong. Each may count with a share from 0 to 1, the same in "
    "grad_w and grad_b. Look for < in one place and <= in another, or a 0/0.",
    by_pattern=True,
)
def kink_counted_for_bias_only(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    margins = y * (X @ w + b)
    return with_shares(X, y, w, C, margins < 1)[0], with_shares(X, y, w, C, margins <= 1)[1]


@exercise.mistake("Your result does not depend on C, which multiplies every hinge.")
def price_ignored(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, 1, y * (X @ w + b) < 1)


@exercise.mistake("Whether a point pulls depends on its margin y·f(x), not on its score alone.")
def tested_without_label(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, C, X @ w + b < 1)


@exercise.mistake("The derivative of ‖w‖² is 2w, but the objective has half of that.")
def half_forgotten(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, 2 * w, C, y * (X @ w + b) < 1)


@exercise.mistake(
    "grad_w is right, and grad_b has the wrong sign. Does raising b help a positive point?"
)
def bias_sign(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    grad_w, grad_b = with_shares(X, y, w, C, y * (X @ w + b) < 1)
    return grad_w, -grad_b


@exercise.mistake("grad_b is right. In grad_w, the hinges' share has the wrong sign.")
def weights_sign(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    grad_w, grad_b = with_shares(X, y, w, C, y * (X @ w + b) < 1)
    return 2 * w - grad_w, grad_b


@exercise.mistake("grad_w is right, but your grad_b has b itself in it. The objective has no ½b².")
def bias_penalised(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    grad_w, grad_b = with_shares(X, y, w, C, y * (X @ w + b) < 1)
    return grad_w, grad_b + b


@exercise.mistake("You add the same number to every entry of grad_w. Sum over the points only.")
def summed_over_features(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    grad_w, grad_b = with_shares(X, y, w, C, y * (X @ w + b) < 1)
    return w + np.sum(grad_w - w), grad_b


@exercise.mistake(
    "The points beyond the corridor pull, and the others do not. Where is a hinge flat?"
)
def wrong_points_pull(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, C, y * (X @ w + b) > 1)


@exercise.mistake(
    "You weight each point by its loss. A hinge has the same slope however high it is."
)
def weighted_by_loss(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, C, np.maximum(0, 1 - y * (X @ w + b)))


@exercise.mistake(
    "Later points are tested against your running gradient. `grad_w = w` makes no copy."
)
def weights_overwritten(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    grad_b = 0.0
    for x, label in zip(X, y, strict=True):
        if label * (x @ w + b) < 1:
            w, grad_b = w - C * label * x, grad_b - C * label
    return w, grad_b
