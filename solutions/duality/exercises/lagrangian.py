from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._problems import points

exercise = Exercise(reference.lagrangian, points=1)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    X, y = np.array([[1.0, 0], [0, 1], [2, 2]]), np.array([1.0, -1, 1])
    alpha = np.array([2.0, 1, 0.5])
    yield Case(X, y, np.array([2.0, 1]), -1.5, alpha, public=True, note="the docstring's example")
    for n, d in ((4, 3), (3, 5), (7, 2), (10, 4)):
        w, alpha = rng.normal(size=d).round(2), rng.uniform(0.1, 2, n).round(2)
        yield Case(*points(rng, n, d), w, round(rng.uniform(0.4, 2), 2), alpha, public=n == 4)


@exercise.right
def with_a_loop(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    total = 0.5 * sum(entry**2 for entry in w)
    for i in range(len(X)):
        total -= alpha[i] * (y[i] * (np.dot(w, X[i]) + b) - 1)
    return float(total)


@exercise.right
def multiplied_out(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(w @ (w / 2 - X.T @ (alpha * y)) - b * (alpha @ y) + alpha.sum())


@exercise.mistake(
    "Your constraints' terms have the wrong sign. A point with y·f < 1 should raise the Lagrangian."
)
def sign_reversed(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(w @ w / 2 - alpha @ (1 - y * (X @ w + b)))


@exercise.mistake("There is no hinge here: a point with room to spare gives a negative term.")
def terms_clipped(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(w @ w / 2 + alpha @ (1 - y * (X @ w + b)).clip(0))


@exercise.mistake("The first term uses the squared length of w.")
def norm_not_squared(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(np.linalg.norm(w) / 2 + alpha @ (1 - y * (X @ w + b)))


@exercise.mistake("Your first term is twice too large. Look at the factor in front of ‖w‖².")
def half_missing(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(w @ w + alpha @ (1 - y * (X @ w + b)))


@exercise.mistake("The label multiplies the whole score, b included.")
def bias_outside(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(w @ w / 2 + alpha @ (1 - (y * (X @ w) + b)))


@exercise.mistake("You return a value for each point. The points' terms are added up.")
def not_summed(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + alpha * (1 - y * (X @ w + b))


@exercise.mistake("Your scores leave out b. It drops out only when y·alpha is 0.")
def bias_missing(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(w @ w / 2 + alpha @ (1 - y * (X @ w)))


@exercise.mistake("Your constraints ask for y·f ≥ 0. How much does a hard margin ask for?")
def one_missing(X: Array, y: Array, w: Array, b: float, alpha: Array) -> float:
    return float(w @ w / 2 - alpha @ (y * (X @ w + b)))
