from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._planes import mixed_margins, scene, separated, worked_example

exercise = Exercise(reference.primal_objective, points=3)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    example = worked_example(b=-9, scale=0.125)
    yield Case(*example, 4.0, public=True, note="the example in the docstring")
    yield Case(*scene(rng, [0.5, -1.5, 0.25, -0.5], 2), 1.5, public=True, note="all need slack")
    for n, d, C in ((5, 2, 0.3), (4, 6, 2.5), (7, 3, 0.05), (12, 4, 40.0)):
        yield Case(*scene(rng, mixed_margins(rng, n), d), C, public=n == 5)
    yield Case(*separated(rng, 6, 3, 1.5), 7.0, public=True, note="no point needs slack")


def slacks(X: Array, y: Array, w: Array, b: float) -> Any:
    return (1 - y * (X @ w + b)).clip(0)


@exercise.right
def with_a_loop(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    total = 0.5 * np.linalg.norm(w) ** 2
    for x, label in zip(X, y, strict=True):
        total += C * max(0, 1 - label * (np.dot(w, x) + b))
    return total


@exercise.right
def as_penalised_loss(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return C * (slacks(X, y, w, b).sum(keepdims=True) + np.sum(w**2) / (2 * C))


@exercise.mistake("You average the slacks. In this objective each point pays in full.")
def mean_for_sum(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * slacks(X, y, w, b).mean()


@exercise.mistake("Only the last point's slack counts. Does your loop add, or overwrite?")
def last_point_only(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * slacks(X, y, w, b)[-1]


@exercise.mistake("The first term is twice too large.")
def half_missing(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w + C * slacks(X, y, w, b).sum()


@exercise.mistake("np.linalg.norm gives the length of w. The objective has its square.")
def norm_not_squared(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return np.linalg.norm(w) / 2 + C * slacks(X, y, w, b).sum()


@exercise.mistake("You charge for b too. Shifting the plane does not narrow the corridor.")
def bias_penalised(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return (w @ w + b * b) / 2 + C * slacks(X, y, w, b).sum()


@exercise.mistake("Your result does not depend on C, the price of a unit of slack.")
def price_ignored(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + slacks(X, y, w, b).sum()


@exercise.mistake("Points beyond the corridor are lowering your total. No slack is negative.")
def not_clipped(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.sum(1 - y * (X @ w + b))


@exercise.mistake("That is the squared hinge, a different model. Here slack is paid for linearly.")
def slack_squared(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.sum(slacks(X, y, w, b) ** 2)


@exercise.mistake("C is on the wrong term. It is the price of slack.")
def price_on_the_norm(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return C * (w @ w) / 2 + slacks(X, y, w, b).sum()


@exercise.mistake("½‖w‖² is counted once for each point. It belongs outside the sum.")
def norm_repeated(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return np.sum(w @ w / 2 + C * slacks(X, y, w, b))


@exercise.mistake("You clip the total, so safe points pay for the others. Clip each point's slack.")
def sum_clipped(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * max(0, np.sum(1 - y * (X @ w + b)))


@exercise.mistake("You return a value for each point. The slacks are added up.")
def not_summed(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * slacks(X, y, w, b)


@exercise.mistake("You count the misclassified points. Each pays for its slack, by the amount.")
def errors_counted(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.sum(y * (X @ w + b) < 0)


@exercise.mistake("Your slacks treat every point as positive. Where are the labels?")
def labels_ignored(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * slacks(X, abs(y), w, b).sum()
