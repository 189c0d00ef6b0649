"""The subgradients are `corner + shares @ edges`, with a share from 0 to 1 for each kink."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.hinge_subgradient import judge
from ._hinge_subgradient_mistakes import known, with_shares
from ._planes import Scene, exact_scene, worked_example

SMOOTH, KINK = "off the kink", "on the kink"
exercise = Exercise(reference.hinge_subgradient, points={SMOOTH: 2, KINK: 1})
exercise.judge(judge)
exercise.include(known)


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
    X, y, w, b = worked_example(-4, 0.125)
    yield case_for((X[::-1], y[::-1], w, b), 4.0, True, "point 0 has y·f = 1")
    yield case_for(exact_scene(rng, [1.5, 2, 3.25, 2.5], 3), 2.5, True, "no point needs slack")
    others = [-1.5, 0.25, 2.5, 63 / 64, 65 / 64, -0.25, 4]
    for n, d, C in ((5, 2, 0.25), (3, 4, 2.5), (7, 3, 10.0)):
        yield case_for(exact_scene(rng, others[:n], d), C, public=n == 5)
    # An odd number of kinks, so that their labels cannot cancel in grad_b.
    for kinks, n, d, C in ((3, 3, 3, 0.5), (1, 5, 2, 3.0), (3, 7, 4, 0.75), (3, 0, 5, 2.0)):
        yield case_for(exact_scene(rng, [1] * kinks + others[:n], d), C, public=n <= 3)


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
