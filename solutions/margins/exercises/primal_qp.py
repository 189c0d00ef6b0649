from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import (
    Array,
    Case,
    Exercise,
    Rng,
)

from ..judges.primal_qp import CONSTRAINTS, OBJECTIVE, judge
from ._planes import separated

exercise = Exercise(reference.primal_qp, points={OBJECTIVE: 1, CONSTRAINTS: 2})
exercise.judge(judge)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    # Always separable, since any two infeasible problems are the same problem. With n ≤ d no
    # constraint follows from the others, so none can be left out.
    X, y = np.array([[3.0, 4], [0, -1]]), np.array([1.0, -1])
    for part, sizes in ((OBJECTIVE, [(5, 3), (3, 5)]), (CONSTRAINTS, [(5, 3), (3, 5), (8, 2)])):
        yield Case(X, y, part=part, public=True, note="two points")
        for n, d in sizes:
            yield Case(*separated(rng, n, d, 0.5)[:2], part=part, public=n == 5)


def program(X: Array, y: Array) -> list[Any]:
    """A right answer, for the answers below to vary."""
    n, d = X.shape
    Q = np.eye(d + 1)
    Q[0, 0] = 0
    return [Q, np.zeros(d + 1), np.column_stack([y, y[:, None] * X]), np.ones(n)]


@exercise.right
def with_lists(X: Array, y: Array) -> Any:
    size = len(X[0]) + 1
    Q = [[int(i == j > 0) for j in range(size)] for i in range(size)]
    A = [[label, *(label * x)] for x, label in zip(X, y, strict=True)]
    return Q, [0] * size, A, [1] * len(A)


@exercise.right
def scaled_reversed_and_jittered(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return 2 * Q + 1e-8 * np.eye(len(Q)), p[:, None], 3 * A[::-1], 3 * c[:, None]


@exercise.mistake("Your objective charges for b as well. Does the margin 1/‖w‖ depend on b?")
def bias_penalised(X: Array, y: Array) -> Any:
    _, p, A, c = program(X, y)
    return np.eye(len(p)), p, A, c


@exercise.mistake(
    "You give b the last place, as in u = (w, b). Here it comes first, in both Q and A."
)
def bias_last(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q[::-1, ::-1], p, np.roll(A, -1, axis=1), c


@exercise.mistake("That is the form Au ≤ c, which many solvers take. Here it is Au ≥ c.")
def inequality_flipped(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q, p, -A, -c


@exercise.mistake("Multiply out y(w·x + b). What stands in front of b?")
def bias_without_label(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    A[:, 0] = 1
    return Q, p, A, c


@exercise.mistake("Your constraints put every point on the positive side. Where are the labels?")
def labels_missing(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q, p, y[:, None] * A, c


@exercise.mistake("With y·f(x) ≥ 0, the best choice is w = 0. What does canonical form ask for?")
def no_margin(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q, p, A, 0 * c


@exercise.mistake("A linear term of -1s belongs to the dual problem. Has ½‖w‖² a linear term?")
def linear_term_of_the_dual(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q, p - 1, A, c


@exercise.mistake("The labels are in A already. Every point needs the same least y·f(x).")
def labels_on_both_sides(X: Array, y: Array) -> Any:
    Q, p, A, _ = program(X, y)
    return Q, p, A, y


@exercise.mistake("A suits Au ≥ c, but your c suits the form with ≤. Check its sign.")
def right_side_negated(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q, p, A, -c


@exercise.mistake(
    "Your Q is d by d, but u has d + 1 entries: b needs a row and a column, though it is free."
)
def no_room_for_bias(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q[1:, 1:], p, A, c


@exercise.mistake("Your A has d columns. Multiply out y(w·x + b): b needs a column too.")
def no_bias_column(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q, p, A[:, 1:], c


@exercise.mistake("In A, only b's column has the labels. Multiply out y(w·x + b).")
def label_on_bias_only(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    A[:, 1:] = X
    return Q, p, A, c
