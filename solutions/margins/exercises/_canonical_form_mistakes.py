from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("canonical_form")


@known.mistake("Scaling w alone moves the plane. What else is in f(x)?")
def bias_not_scaled(X: Array, y: Array, w: Array, b: float) -> Any:
    return w / np.min(y * (X @ w + b)), b


@known.mistake("That makes ‖w‖ equal to 1. Canonical form makes the least y·f(x) equal to 1.")
def unit_normal(X: Array, y: Array, w: Array, b: float) -> Any:
    return w / np.linalg.norm(w), b / np.linalg.norm(w)


@known.mistake("You scale by a distance. What must become 1 is a functional margin, y·f(x).")
def by_geometric_margin(X: Array, y: Array, w: Array, b: float) -> Any:
    margin = np.min(y * (X @ w + b)) / np.linalg.norm(w)
    return w / margin, b / margin


@known.mistake("The least f(x) belongs to the farthest negative point. Bring in the labels.")
def labels_ignored(X: Array, y: Array, w: Array, b: float) -> Any:
    return w / np.min(X @ w + b), b / np.min(X @ w + b)


@known.mistake("The scaling goes the wrong way. If the least y·f(x) is 2, should w grow?")
def multiplied(X: Array, y: Array, w: Array, b: float) -> Any:
    least = np.min(y * (X @ w + b))
    return w * least, b * least


@known.mistake("A least y·f(x) below 1 needs fixing too: then w and b must grow.")
def only_shrinks(X: Array, y: Array, w: Array, b: float) -> Any:
    least = max(1, np.min(y * (X @ w + b)))
    return w / least, b / least


@known.mistake("You put the farthest point at y·f(x) = 1. It should be the nearest.")
def farthest_point(X: Array, y: Array, w: Array, b: float) -> Any:
    most = np.max(y * (X @ w + b))
    return w / most, b / most


@known.mistake("A least y·f(x) above 1 needs fixing too: then w and b must shrink.")
def only_grows(X: Array, y: Array, w: Array, b: float) -> Any:
    least = min(1, np.min(y * (X @ w + b)))
    return w / least, b / least


@known.mistake("Your least y·f(x) leaves out b, which is part of every score.")
def bias_left_out(X: Array, y: Array, w: Array, b: float) -> Any:
    return w / np.min(y * (X @ w)), b / np.min(y * (X @ w))


@known.mistake(
    "w is right, but b's divisor comes from the new w. Work the divisor out once, before either "
    "changes."
)
def scale_taken_twice(X: Array, y: Array, w: Array, b: float) -> Any:
    w = w / np.min(y * (X @ w + b))
    return w, b / np.min(y * (X @ w + b))


@known.mistake("You move the plane to midway between the classes. Canonical form only rescales it.")
def plane_recentred(X: Array, y: Array, w: Array, b: float) -> Any:
    low, high = (X @ w)[y < 0].max(), (X @ w)[y > 0].min()
    return 2 * w / (high - low), -(high + low) / (high - low)


@known.mistake("You scale by the nearest positive point. A negative one may be nearer.")
def positives_only(X: Array, y: Array, w: Array, b: float) -> Any:
    least = np.min((X @ w + b)[y > 0])
    return w / least, b / least


@known.mistake("You make the average y·f(x) equal to 1. It should be the least.")
def averaged(X: Array, y: Array, w: Array, b: float) -> Any:
    mean = np.mean(y * (X @ w + b))
    return w / mean, b / mean


@known.mistake("You take the least y·f(x) of one scale, and apply it to w and b at another.")
def normalised_first(X: Array, y: Array, w: Array, b: float) -> Any:
    scale = np.min(y * (X @ w + b)) * np.linalg.norm(w)
    return w / scale, b / scale
