from collections.abc import Iterator

import numpy as np

from autograder.authoring import Array, Case, Exercise, Rng


def functional_margins(X: Array, y: Array, w: Array, b: float) -> Array:
    return y * (X @ w + b)


exercise = Exercise(functional_margins, points=2)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    X, y = np.array([[1.0, 2], [0, 1], [3, 0]]), np.array([1.0, -1, -1])
    yield Case(X, y, np.array([3.0, 4]), -5.0, public=True, note="small enough to do by hand")
    for n in (4, 7, 12, 30):
        X, y = rng.normal(size=(n, 3)), rng.choice([-1.0, 1.0], n)
        yield Case(X, y, rng.normal(size=3), rng.uniform(1, 2), public=n == 4)


@exercise.right
def with_a_loop(X: Array, y: Array, w: Array, b: float) -> list[float]:
    return [label * (np.dot(w, x) + b) for x, label in zip(X, y, strict=True)]


@exercise.mistake("Those are the scores f(x). Which side should each point be on?")
def labels_ignored(X: Array, y: Array, w: Array, b: float) -> Array:
    return X @ w + b


@exercise.mistake("The label multiplies the whole score, b included.")
def bias_outside(X: Array, y: Array, w: Array, b: float) -> Array:
    return y * (X @ w) + b
