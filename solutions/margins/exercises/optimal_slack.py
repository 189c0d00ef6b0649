from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.optimal_slack import judge
from ._optimal_slack_mistakes import known
from ._planes import Scene, mixed_margins, scene, separated, worked_example

exercise = Exercise(reference.optimal_slack, points=3)
exercise.judge(judge)
exercise.include(known)


def case_for(given: Scene, public: bool = False, note: str = "") -> Case:
    X, y, w, b = given
    return Case(*given, public=public, note=note, facts={"margins": y * (X @ w + b)})


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield case_for(worked_example(b=-9, scale=0.125), True, "the example in the docstring")
    # Mirrored, so that each class is misclassified, inside the corridor and beyond it.
    X, y, w, b = scene(rng, mixed_margins(rng, 5), 2)
    yield case_for((X, y, w, b), public=True)
    yield case_for((X, -y, -w, -b), public=True)
    yield case_for(scene(rng, [0.9, 1.1, 0.1, -0.1], 2), True, "y·f is near 0 or near 1")
    for n, d in ((4, 6), (12, 4)):
        yield case_for(scene(rng, mixed_margins(rng, n), d))
    yield case_for(separated(rng, 6, 3, 1.5), True, "every point is beyond the corridor")


@exercise.right
def with_a_loop(X: Array, y: Array, w: Array, b: float) -> list[float]:
    margins = [label * (np.dot(w, x) + b) for x, label in zip(X, y, strict=True)]
    return [1 - margin if margin < 1 else 0 for margin in margins]


@exercise.right
def as_a_column(X: Array, y: Array, w: Array, b: float) -> Any:
    return (1 - y[:, None] * (X @ w[:, None] + b)).clip(min=0)
