from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.optimal_slack import judge
from ._planes import Scene, mixed_margins, scene, separated, worked_example

exercise = Exercise(reference.optimal_slack, points=3)
exercise.judge(judge)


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


@exercise.mistake("A point beyond the corridor earns no refund. There are two constraints on ξ.")
def not_clipped(X: Array, y: Array, w: Array, b: float) -> Any:
    return 1 - y * (X @ w + b)


@exercise.mistake("You charge points for being beyond the corridor. They need no slack at all.")
def absolute_value(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.abs(1 - y * (X @ w + b))


@exercise.mistake("You treat every point as positive. Each has its own side of the corridor.")
def labels_ignored(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - (X @ w + b))


@exercise.mistake("That measures from the boundary. Slack starts at the corridor's edge.")
def from_the_boundary(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, -y * (X @ w + b))


@exercise.mistake("The constraint is about the score f(x), not the distance. ‖w‖ is not in it.")
def distance_for_score(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - y * (X @ w + b) / np.linalg.norm(w))


@exercise.mistake("The label multiplies the whole score, b included.")
def bias_outside(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - (y * (X @ w) + b))


@exercise.mistake("Slack has no ceiling: it keeps growing as a point goes further wrong.")
def capped_at_one(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.clip(1 - y * (X @ w + b), 0, 1)


@exercise.mistake(
    "That is the largest shortfall alone. np.max reduces an array to one number, and np.maximum "
    "compares entry by entry."
)
def max_for_maximum(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.max(1 - y * (X @ w + b), 0)


@exercise.mistake("That is the distance back to the corridor's edge. Slack is in score units.")
def slack_as_distance(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - y * (X @ w + b)) / np.linalg.norm(w)


@exercise.mistake("A correctly classified point needs slack too, if it is inside the corridor.")
def errors_only(X: Array, y: Array, w: Array, b: float) -> Any:
    margins = y * (X @ w + b)
    return np.where(margins < 0, 1 - margins, 0)


@exercise.mistake("Your negative points get negative slacks. y - f(x) is the shortfall times y.")
def signed_by_label(X: Array, y: Array, w: Array, b: float) -> Any:
    scores = X @ w + b
    return (y - scores) * (y * scores < 1)


@exercise.mistake("You keep the negative values of 1 - y·f(x), and drop the positive ones.")
def wrong_side_clipped(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.minimum(0, 1 - y * (X @ w + b))
