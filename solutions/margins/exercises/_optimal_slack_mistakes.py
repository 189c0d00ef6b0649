from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("optimal_slack")


@known.mistake("A point beyond the corridor earns no refund. There are two constraints on ξ.")
def not_clipped(X: Array, y: Array, w: Array, b: float) -> Any:
    return 1 - y * (X @ w + b)


@known.mistake("You charge points for being beyond the corridor. They need no slack at all.")
def absolute_value(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.abs(1 - y * (X @ w + b))


@known.mistake("You treat every point as positive. Each has its own side of the corridor.")
def labels_ignored(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - (X @ w + b))


@known.mistake("That measures from the boundary. Slack starts at the corridor's edge.")
def from_the_boundary(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, -y * (X @ w + b))


@known.mistake("The constraint is about the score f(x), not the distance. ‖w‖ is not in it.")
def distance_for_score(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - y * (X @ w + b) / np.linalg.norm(w))


@known.mistake("The label multiplies the whole score, b included.")
def bias_outside(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - (y * (X @ w) + b))


@known.mistake("Slack has no ceiling: it keeps growing as a point goes further wrong.")
def capped_at_one(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.clip(1 - y * (X @ w + b), 0, 1)


@known.mistake(
    "That is the largest shortfall alone. np.max reduces an array to one number, and np.maximum "
    "compares entry by entry."
)
def max_for_maximum(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.max(1 - y * (X @ w + b), 0)


@known.mistake("That is the distance back to the corridor's edge. Slack is in score units.")
def slack_as_distance(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - y * (X @ w + b)) / np.linalg.norm(w)


@known.mistake("A correctly classified point needs slack too, if it is inside the corridor.")
def errors_only(X: Array, y: Array, w: Array, b: float) -> Any:
    margins = y * (X @ w + b)
    return np.where(margins < 0, 1 - margins, 0)


@known.mistake("Your negative points get negative slacks. y - f(x) is the shortfall times y.")
def signed_by_label(X: Array, y: Array, w: Array, b: float) -> Any:
    scores = X @ w + b
    return (y - scores) * (y * scores < 1)


@known.mistake("You keep the negative values of 1 - y·f(x), and drop the positive ones.")
def wrong_side_clipped(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.minimum(0, 1 - y * (X @ w + b))


@known.mistake("You say whether each point needs slack. Return how much.")
def only_whether(X: Array, y: Array, w: Array, b: float) -> Any:
    return y * (X @ w + b) < 1


@known.mistake("Those are the squares of the slacks.")
def squared(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - y * (X @ w + b)) ** 2


@known.mistake("Your scores leave out b.")
def bias_dropped(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - y * (X @ w))


@known.mistake("You leave out the points that need no slack. Each of them gets a 0.")
def zeros_left_out(X: Array, y: Array, w: Array, b: float) -> Any:
    shortfalls = 1 - y * (X @ w + b)
    return shortfalls[shortfalls > 0]


@known.mistake(
    "You use the size of the score, and not its side. A misclassified point needs more than 1."
)
def side_ignored(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - abs(X @ w + b))


@known.mistake("You use the predicted class in place of the score, so every slack is 0 or 2.")
def class_for_score(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - y * np.sign(X @ w + b))


@known.mistake("Your misclassified points get no slack. They need the most.")
def corridor_only(X: Array, y: Array, w: Array, b: float) -> Any:
    margins = y * (X @ w + b)
    return np.where((margins >= 0) & (margins < 1), 1 - margins, 0)
