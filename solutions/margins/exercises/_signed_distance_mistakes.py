from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("signed_distance")


@known.mistake("That is the score f(x). What happens to it when w and b are doubled?")
def not_normalised(X: Array, w: Array, b: float) -> Any:
    return X @ w + b


@known.mistake("The sizes are right, but the sign should say which side a point is on.")
def absolute_value(X: Array, w: Array, b: float) -> Any:
    return np.abs(X @ w + b) / np.linalg.norm(w)


@known.mistake("You divide by ‖w‖². Doubling w and b would then halve every distance.")
def norm_squared(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / (w @ w)


@known.mistake("Those are distances to a parallel plane through the origin. Where is b?")
def bias_dropped(X: Array, w: Array, b: float) -> Any:
    return X @ w / np.linalg.norm(w)


@known.mistake("Only w has been rescaled, and that moves the plane. b must shrink with it.")
def bias_not_divided(X: Array, w: Array, b: float) -> Any:
    return X @ w / np.linalg.norm(w) + b


@known.mistake("b is in your norm. It shifts the plane, and is no part of the normal vector.")
def bias_in_the_norm(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / np.sqrt(w @ w + b * b)


@known.mistake("You subtract b, as some books do. In this lab f(x) = w·x + b.")
def bias_subtracted(X: Array, w: Array, b: float) -> Any:
    return (X @ w - b) / np.linalg.norm(w)


@known.mistake("‖w‖ is the Euclidean length, not the sum of the entries' sizes.")
def manhattan_norm(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / np.abs(w).sum()


@known.mistake("Only b is divided by ‖w‖. Check your brackets.")
def brackets_missing(X: Array, w: Array, b: float) -> Any:
    return X @ w + b / np.linalg.norm(w)


@known.mistake("You divide each score by the length of its point. The length that matters is w's.")
def by_the_points_length(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / np.linalg.norm(X, axis=1)


@known.mistake("You divide by the norm of X. The length that matters is w's.")
def by_the_norm_of_the_table(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / np.linalg.norm(X)


@known.mistake("That is each point's side, with no distance.")
def side_only(X: Array, w: Array, b: float) -> Any:
    return np.sign(X @ w + b)


@known.mistake("You use only the first two features. The points may have any number.")
def two_features_only(X: Array, w: Array, b: float) -> Any:
    return (X[:, :2] @ w[:2] + b) / np.linalg.norm(w[:2])


@known.mistake("You divide by the length of the vector of scores. The length that matters is w's.")
def scores_normalised(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / np.linalg.norm(X @ w + b)


@known.mistake(
    "You return a number for each feature. X * w works entry by entry, and w·x adds them up."
)
def products_not_summed(X: Array, w: Array, b: float) -> Any:
    return (X * w + b) / np.linalg.norm(w)


@known.mistake("You add b once for each feature. It belongs outside the sum.")
def bias_for_each_feature(X: Array, w: Array, b: float) -> Any:
    return (X * w + b).sum(axis=1) / np.linalg.norm(w)
