from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("decision_function")


@known.mistake(
    "Your sum has no labels. Every alpha is at least 0, so what makes a point vote for the class "
    "-1?"
)
def labels_missing(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return K_new @ alpha + b


@known.mistake("Every score is off by the same amount. Where is b?")
def bias_missing(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return K_new @ (alpha * y)


@known.mistake("Some books subtract b. In these labs the score is w·φ(x) + b.")
def bias_subtracted(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return K_new @ (alpha * y) - b


@known.mistake("You add b once for every training point. It belongs outside the sum.")
def bias_in_the_sum(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return np.asarray((K_new * alpha * y + b).sum(axis=1))


@known.mistake("Those are the predicted classes. Return the scores, before any sign is taken.")
def returns_classes(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return np.sign(K_new @ (alpha * y) + b)


@known.mistake("You sum down the columns. Each row of K_new is one new point.")
def sums_the_wrong_axis(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return (alpha * y) @ K_new + b


@known.mistake("You add up the whole matrix. Sum along each row, for one score a new point.")
def sums_everything(K_new: Array, alpha: Array, y: Array, b: float) -> float:
    return float((K_new * alpha * y).sum() + b)


@known.mistake(
    "You multiply each score by one label. Inside the sum, every alpha goes with its own."
)
def new_points_label(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return K_new @ alpha * y + b


@known.mistake("Your training points all count equally. Each is weighted by its alpha.")
def alpha_missing(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return K_new @ y + b


@known.mistake("You average over the training points. The score is their sum.")
def mean_for_sum(K_new: Array, alpha: Array, y: Array, b: float) -> Any:
    return K_new @ (alpha * y) / len(y) + b


@known.mistake("You average over the support vectors. The score is their sum.")
def mean_over_support_vectors(K_new: Array, alpha: Array, y: Array, b: float) -> Any:
    return K_new @ (alpha * y) / np.count_nonzero(alpha) + b


@known.mistake("Your support vectors all count equally. Each is weighted by its alpha.")
def alpha_only_selects(K_new: Array, alpha: Array, y: Array, b: float) -> Any:
    return K_new @ (y * (alpha > 0)) + b


@known.mistake("You add b to each kernel value. It is added once, to the finished sum.")
def bias_in_the_kernel(K_new: Array, alpha: Array, y: Array, b: float) -> Any:
    return (K_new + b) @ (alpha * y)


@known.mistake("You weight every point by the one number alpha·y. Each has its own alpha[i]·y[i].")
def one_coefficient(K_new: Array, alpha: Array, y: Array, b: float) -> Any:
    return K_new.sum(axis=1) * (alpha @ y) + b


@known.mistake("Each score includes the sums of the rows before it. Start each row's sum from 0.")
def total_carried_over(K_new: Array, alpha: Array, y: Array, b: float) -> Any:
    return np.cumsum(K_new @ (alpha * y)) + b


@known.mistake("You return each training point's share. Add them up along each row.")
def not_summed(K_new: Array, alpha: Array, y: Array, b: float) -> Any:
    return K_new * alpha * y + b


@known.mistake(
    "You drop small multipliers. Beside a large kernel they still count, and a 0 needs no dropping."
)
def small_alphas_dropped(K_new: Array, alpha: Array, y: Array, b: float) -> Any:
    return K_new @ (alpha * y * (alpha > 1e-2)) + b
