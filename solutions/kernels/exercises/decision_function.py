from collections.abc import Iterator

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

exercise = Exercise(reference.decision_function, points=2)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    K_new, alpha = np.array([[1.0, 2, 0], [0, 1, 4]]), np.array([3.0, 1, 2])
    yield Case(K_new, alpha, np.array([1.0, -1, -1]), 0.5, public=True, note="small enough by hand")
    for i, (m, n) in enumerate([(1, 4), (4, 4), (3, 5), (5, 5), (1, 7), (11, 8)]):
        y = rng.permutation(np.resize([1.0, -1, -1], n))
        alpha = rng.uniform(0.2, 2, n).round(2) * (np.arange(n) != 1)
        b = round(rng.choice([-1, 1]) * rng.uniform(0.3, 2), 2)
        K_new = rng.normal(size=(m, n)).round(2)
        if i == 2:
            note = "a large kernel, and small alphas"
            yield Case(250 * K_new, alpha / 250, y, b, public=True, note=note)
        else:
            yield Case(K_new, alpha, y, b, public=i < 2)


@exercise.right
def over_the_support_vectors(K_new: Array, alpha: Array, y: Array, b: float) -> list[float]:
    return [b + sum(alpha[i] * y[i] * row[i] for i in np.flatnonzero(alpha)) for row in K_new]


@exercise.right
def as_a_column(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return np.asarray((K_new * y * alpha).sum(axis=1, keepdims=True) + b)


@exercise.mistake(
    "Your sum has no labels. Every alpha is at least 0, so what makes a point vote for the class "
    "-1?"
)
def labels_missing(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return K_new @ alpha + b


@exercise.mistake("Every score is off by the same amount. Where is b?")
def bias_missing(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return K_new @ (alpha * y)


@exercise.mistake("Some books subtract b. In these labs the score is w·φ(x) + b.")
def bias_subtracted(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return K_new @ (alpha * y) - b


@exercise.mistake("You add b once for every training point. It belongs outside the sum.")
def bias_in_the_sum(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return np.asarray((K_new * alpha * y + b).sum(axis=1))


@exercise.mistake("Those are the predicted classes. Return the scores, before any sign is taken.")
def returns_classes(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return np.sign(K_new @ (alpha * y) + b)


@exercise.mistake("You sum down the columns. Each row of K_new is one new point.")
def sums_the_wrong_axis(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return (alpha * y) @ K_new + b


@exercise.mistake("You add up the whole matrix. Sum along each row, for one score a new point.")
def sums_everything(K_new: Array, alpha: Array, y: Array, b: float) -> float:
    return float((K_new * alpha * y).sum() + b)


@exercise.mistake(
    "You multiply each score by one label. Inside the sum, every alpha goes with its own."
)
def new_points_label(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return K_new @ alpha * y + b


@exercise.mistake("Your training points all count equally. Each is weighted by its alpha.")
def alpha_missing(K_new: Array, alpha: Array, y: Array, b: float) -> Array:
    return K_new @ y + b
