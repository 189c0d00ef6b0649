from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("geometric_margin")


@known.mistake("That is the least functional margin y·f(x). Unlike a distance, it grows with w.")
def functional_margin(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w + b))


@known.mistake("An absolute value cannot tell the right side from the wrong one. The label can.")
def absolute_value(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(np.abs(X @ w + b)) / np.linalg.norm(w)


@known.mistake("Without y, a point far out on the negative side looks like the worst one.")
def labels_ignored(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(X @ w + b) / np.linalg.norm(w)


@known.mistake("That is the width of the corridor. The margin is one side of it.")
def both_sides(X: Array, y: Array, w: Array, b: float) -> Any:
    return 2 * np.min(y * (X @ w + b)) / np.linalg.norm(w)


@known.mistake("1/‖w‖ is the margin only once the least y·f(x) is 1. This plane is any plane.")
def assumes_canonical(X: Array, y: Array, w: Array, b: float) -> Any:
    return 1 / np.linalg.norm(w)


@known.mistake("That is the safest point. A plane is only as good as its worst one.")
def farthest_point(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.max(y * (X @ w + b)) / np.linalg.norm(w)


@known.mistake("Those are the margins of all the points. Which one is the plane's?")
def every_point(X: Array, y: Array, w: Array, b: float) -> Any:
    return y * (X @ w + b) / np.linalg.norm(w)


@known.mistake("Do not stop at 0: a negative margin says how far the worst point has crossed.")
def clipped_at_zero(X: Array, y: Array, w: Array, b: float) -> Any:
    return max(0, np.min(y * (X @ w + b)) / np.linalg.norm(w))


@known.mistake("That is the average point's margin. The corridor stops at the worst point.")
def averaged(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.mean(y * (X @ w + b)) / np.linalg.norm(w)


@known.mistake("You find the worst point, and then drop its sign. A negative margin is fine.")
def sign_dropped(X: Array, y: Array, w: Array, b: float) -> Any:
    return abs(np.min(y * (X @ w + b))) / np.linalg.norm(w)


@known.mistake("You stop at the first misclassified point. A later one may be further wrong.")
def stops_at_first_error(X: Array, y: Array, w: Array, b: float) -> Any:
    margins = y * (X @ w + b) / np.linalg.norm(w)
    return next(iter(margins[margins < 0]), margins.min())


@known.mistake(
    "You pick the point nearest the plane. A misclassified point is worse when it is farther."
)
def nearest_point(X: Array, y: Array, w: Array, b: float) -> Any:
    return min(y * (X @ w + b), key=abs) / np.linalg.norm(w)


@known.mistake("Your margin is never above 0. Does a running minimum start at 0?")
def never_above_zero(X: Array, y: Array, w: Array, b: float) -> Any:
    return min(0, np.min(y * (X @ w + b)) / np.linalg.norm(w))


@known.mistake("You divide by ‖w‖². Doubling w and b would then halve the margin.")
def norm_squared(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w + b)) / (w @ w)


@known.mistake("The label multiplies the whole score, b included.")
def bias_outside(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w) + b) / np.linalg.norm(w)


@known.mistake("You skip the misclassified points. The worst of them sets the margin, below 0.")
def errors_skipped(X: Array, y: Array, w: Array, b: float) -> Any:
    margins = y * (X @ w + b) / np.linalg.norm(w)
    return margins[margins > 0].min()


@known.mistake(
    "That is half the gap between the classes, wherever b puts the plane. This plane need not lie "
    "midway."
)
def half_the_gap(X: Array, y: Array, w: Array, b: float) -> Any:
    heights = X @ w / np.linalg.norm(w)
    return (heights[y > 0].min() - heights[y < 0].max()) / 2


@known.mistake(
    "That is the gap between the classes. The margin runs from the plane to its worst point."
)
def whole_gap(X: Array, y: Array, w: Array, b: float) -> Any:
    return 2 * half_the_gap(X, y, w, b)


@known.mistake("You look at the positive points alone. The worst point may be a negative one.")
def positives_only(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min((X @ w + b)[y > 0]) / np.linalg.norm(w)


@known.mistake("Only w has been rescaled, and that moves the plane. b must shrink with it.")
def bias_not_divided(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w / np.linalg.norm(w) + b))


@known.mistake("b is in your norm. It shifts the plane, and is no part of the normal vector.")
def bias_in_the_norm(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w + b)) / np.sqrt(w @ w + b * b)


@known.mistake("That is the margin of a parallel plane through the origin. Where is b?")
def bias_dropped(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w)) / np.linalg.norm(w)


@known.mistake("That is the number of the worst point's row. Return its margin.")
def row_for_value(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.argmin(y * (X @ w + b))


@known.mistake(
    "Only planes that misclassify a point go wrong. They need no special case: the least y·f(x) is "
    "then negative, and is divided by ‖w‖ as ever.",
    by_pattern=True,
)
def errors_mishandled(X: Array, y: Array, w: Array, b: float) -> Any:
    least = np.min(y * (X @ w + b))
    return least / np.linalg.norm(w) if least > 0 else -1000
