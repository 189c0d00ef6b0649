from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("lagrangian")


@known.mistake(
    "Your constraints' terms have the wrong sign. A point with y·f < 1 should raise the Lagrangian."
)
def sign_reversed(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(w @ w / 2 - alpha @ (1 - y * (X @ w + b)))


@known.mistake("There is no hinge here: a point with room to spare gives a negative term.")
def terms_clipped(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(w @ w / 2 + alpha @ (1 - y * (X @ w + b)).clip(0))


@known.mistake("The first term uses the squared length of w.")
def norm_not_squared(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(np.linalg.norm(w) / 2 + alpha @ (1 - y * (X @ w + b)))


@known.mistake("Your first term is twice too large. Look at the factor in front of ‖w‖².")
def half_missing(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(w @ w + alpha @ (1 - y * (X @ w + b)))


@known.mistake("The label multiplies the whole score, b included.")
def bias_outside(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(w @ w / 2 + alpha @ (1 - (y * (X @ w) + b)))


@known.mistake("You return a value for each point. The points' terms are added up.")
def not_summed(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + alpha * (1 - y * (X @ w + b))


@known.mistake("Your scores leave out b. It drops out only when y·alpha is 0.")
def bias_missing(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(w @ w / 2 + alpha @ (1 - y * (X @ w)))


@known.mistake("You ask for a functional margin y·f ≥ 0. How much does a hard margin ask for?")
def one_missing(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(w @ w / 2 - alpha @ (y * (X @ w + b)))


@known.mistake("Your constraints treat every point as positive. Where are the labels?")
def labels_missing(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + alpha @ (1 - (X @ w + b))


@known.mistake("You average the points' terms. They are added up.")
def mean_for_sum(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + alpha @ (1 - y * (X @ w + b)) / len(y)


@known.mistake(
    "Your 1 is counted once. It is inside each point's constraint, times its multiplier."
)
def one_outside_the_sum(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + 1 - alpha @ (y * (X @ w + b))


@known.mistake("Each multiplier should multiply its whole constraint, the 1 included.")
def one_without_multiplier(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + np.sum(1 - alpha * y * (X @ w + b))


@known.mistake("Your constraints all count equally. Each has its own Lagrange multiplier.")
def multipliers_missing(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + np.sum(1 - y * (X @ w + b))


@known.mistake("You multiply two totals. Each multiplier goes with its own point's constraint.")
def sums_multiplied(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + alpha.sum() * np.sum(1 - y * (X @ w + b))


@known.mistake("½‖w‖² is counted once for each point. It belongs outside the sum.")
def norm_repeated(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return np.sum(w @ w / 2 + alpha * (1 - y * (X @ w + b)))


@known.mistake("You charge for b too. The objective is ½‖w‖² alone.")
def bias_penalised(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return (w @ w + b * b) / 2 + alpha @ (1 - y * (X @ w + b))


@known.mistake(
    "That is the dual value, with w = Σαyx. The Lagrangian takes the w and b that you are given."
)
def w_eliminated(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return alpha.sum() - np.sum(((alpha * y) @ X) ** 2) / 2


@known.mistake("Only the last point's term counts. Does your loop add, or overwrite?")
def last_point_only(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + alpha[-1] * (1 - y[-1] * (X[-1] @ w + b))
