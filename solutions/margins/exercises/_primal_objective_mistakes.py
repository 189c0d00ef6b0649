from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("primal_objective")


def slacks(X: Array, y: Array, w: Array, b: float) -> Any:
    return (1 - y * (X @ w + b)).clip(0)


@known.mistake("You average the slacks. In this objective each point pays in full.")
def mean_for_sum(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * slacks(X, y, w, b).mean()


@known.mistake("Only the last point's slack counts. Does your loop add, or overwrite?")
def last_point_only(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * slacks(X, y, w, b)[-1]


@known.mistake("The first term is twice too large.")
def half_missing(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w + C * slacks(X, y, w, b).sum()


@known.mistake("np.linalg.norm gives the length of w. The objective has its square.")
def norm_not_squared(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return np.linalg.norm(w) / 2 + C * slacks(X, y, w, b).sum()


@known.mistake("You charge for b too. Shifting the plane does not narrow the corridor.")
def bias_penalised(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return (w @ w + b * b) / 2 + C * slacks(X, y, w, b).sum()


@known.mistake("Your result does not depend on C, the price of a unit of slack.")
def price_ignored(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + slacks(X, y, w, b).sum()


@known.mistake("Points beyond the corridor are lowering your total. No slack is negative.")
def not_clipped(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.sum(1 - y * (X @ w + b))


@known.mistake("That is the squared hinge, a different model. Here slack is paid for linearly.")
def slack_squared(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.sum(slacks(X, y, w, b) ** 2)


@known.mistake("C is on the wrong term. It is the price of slack.")
def price_on_the_norm(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return C * (w @ w) / 2 + slacks(X, y, w, b).sum()


@known.mistake("½‖w‖² is counted once for each point. It belongs outside the sum.")
def norm_repeated(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return np.sum(w @ w / 2 + C * slacks(X, y, w, b))


@known.mistake("You clip the total, so safe points pay for the others. Clip each point's slack.")
def sum_clipped(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * max(0, np.sum(1 - y * (X @ w + b)))


@known.mistake("You return a value for each point. The slacks are added up.")
def not_summed(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * slacks(X, y, w, b)


@known.mistake("You count the misclassified points. Each pays for its slack, by the amount.")
def errors_counted(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.sum(y * (X @ w + b) < 0)


@known.mistake("Your slacks treat every point as positive. Where are the labels?")
def labels_ignored(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * slacks(X, abs(y), w, b).sum()


@known.mistake(
    "You divide the whole objective by the number of points. Nothing here is an average."
)
def all_averaged(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return (w @ w / 2 + C * slacks(X, y, w, b).sum()) / len(y)


@known.mistake(
    "Your slacks come from distances. The constraint is about the score f(x), with no ‖w‖."
)
def distance_for_score(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    length = np.linalg.norm(w)
    return w @ w / 2 + C * slacks(X, y, w / length, b / length).sum()


@known.mistake(
    "You charge only the misclassified points. Those inside the corridor need slack too."
)
def errors_only(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    xi = slacks(X, y, w, b)
    return w @ w / 2 + C * xi[xi > 1].sum()


@known.mistake("You count the points that need slack. Each pays by the amount.")
def violations_counted(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.count_nonzero(slacks(X, y, w, b))


@known.mistake("Your slacks start at the boundary. They should start at the corridor's edge.")
def from_the_boundary(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.maximum(0, -y * (X @ w + b)).sum()


@known.mistake(
    "Only the largest slack counts. np.max reduces an array, and np.maximum goes entry by entry."
)
def largest_slack_only(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * slacks(X, y, w, b).max()


@known.mistake("That is the objective divided by C. It has the same best plane, but another value.")
def divided_by_c(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / (2 * C) + slacks(X, y, w, b).sum()


@known.mistake("That is the hard margin's objective. This one pays for slack as well.")
def slack_missing(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2


@known.mistake("The scores behind your slacks leave out b.")
def bias_dropped(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * slacks(X, y, w, 0).sum()
