from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("primal_qp")


def program(X: Array, y: Array) -> list[Any]:
    """A right answer, for the answers below to vary."""
    n, d = X.shape
    Q = np.eye(d + 1)
    Q[0, 0] = 0
    return [Q, np.zeros(d + 1), np.column_stack([y, y[:, None] * X]), np.ones(n)]


@known.mistake("Your objective charges for b as well. Does the margin 1/‖w‖ depend on b?")
def bias_penalised(X: Array, y: Array) -> Any:
    _, p, A, c = program(X, y)
    return np.eye(len(p)), p, A, c


@known.mistake("You give b the last place, as in u = (w, b). Here it comes first, in both Q and A.")
def bias_last(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q[::-1, ::-1], p, np.roll(A, -1, axis=1), c


@known.mistake("That is the form Au ≤ c, which many solvers take. Here it is Au ≥ c.")
def inequality_flipped(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q, p, -A, -c


@known.mistake("Multiply out y(w·x + b). What stands in front of b?")
def bias_without_label(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    A[:, 0] = 1
    return Q, p, A, c


@known.mistake("Your constraints put every point on the positive side. Where are the labels?")
def labels_missing(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q, p, y[:, None] * A, c


@known.mistake("With y·f(x) ≥ 0, the best choice is w = 0. What does canonical form ask for?")
def no_margin(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q, p, A, 0 * c


@known.mistake("A linear term of -1s belongs to the dual problem. Has ½‖w‖² a linear term?")
def linear_term_of_the_dual(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q, p - 1, A, c


@known.mistake("The labels are in A already. Every point needs the same least y·f(x).")
def labels_on_both_sides(X: Array, y: Array) -> Any:
    Q, p, A, _ = program(X, y)
    return Q, p, A, y


@known.mistake("A suits Au ≥ c, but your c suits the form with ≤. Check its sign.")
def right_side_negated(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q, p, A, -c


@known.mistake(
    "Your Q is d by d, but u has d + 1 entries: b needs a row and a column, though it is free."
)
def no_room_for_bias(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q[1:, 1:], p, A, c


@known.mistake("Your A has d columns. Multiply out y(w·x + b): b needs a column too.")
def no_bias_column(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q, p, A[:, 1:], c


@known.mistake("In A, only b's column has the labels. Multiply out y(w·x + b).")
def label_on_bias_only(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    A[:, 1:] = X
    return Q, p, A, c


@known.mistake(
    "Your rows say f(x) ≥ y. Dividing by a label of -1 reverses the inequality, so keep the labels "
    "in A."
)
def divided_by_the_label(X: Array, y: Array) -> Any:
    Q, p, A, _ = program(X, y)
    return Q, p, y[:, None] * A, y


@known.mistake("Your Q has b first, as it should, but A has b's column last.")
def bias_last_in_a(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q, p, np.roll(A, -1, axis=1), c


@known.mistake("Your A has b first, as it should, but Q leaves the last unknown free.")
def bias_last_in_q(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return Q[::-1, ::-1], p, A, c


@known.mistake("b's column has the wrong sign. In this lab f(x) = w·x + b.")
def bias_subtracted(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    A[:, 0] = -y
    return Q, p, A, c


@known.mistake("Your Q has a row for each point, like the dual's. Here the unknowns are b and w.")
def objective_of_the_dual(X: Array, y: Array) -> Any:
    _, p, A, c = program(X, y)
    return np.outer(y, y) * (X @ X.T), p, A, c


@known.mistake("Your Q has ones off its diagonal, which gives (Σw)². ‖w‖² has only the squares.")
def block_of_ones(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    Q[1:, 1:] = 1
    return Q, p, A, c
