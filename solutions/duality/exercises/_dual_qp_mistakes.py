from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("dual_qp")


Program = tuple[Any, ...]


def program(K: Array, y: Array, C: float, **changes: Any) -> Program:
    """The right program, but for the changes."""
    ones, box = np.ones(len(y)), np.kron([[-1], [1]], np.eye(len(y)))
    right = {"P": y[:, None] * K * y, "q": -ones, "G": box, "h": np.kron([0, C], ones)}
    return tuple((right | {"A": y[None], "b": 0.0} | changes).values())


@known.mistake(
    "Your q has the wrong sign. A QP solver minimises, so what happens to Σα when you negate the "
    "dual?"
)
def linear_sign(K: Array, y: Array, C: float) -> Program:
    return program(K, y, C, q=np.ones(len(y)))


@known.mistake("That is the dual as it is maximised. Negate all of it for a minimiser.")
def max_form(K: Array, y: Array, C: float) -> Program:
    return program(-K, y, C, q=np.ones(len(y)))


@known.mistake("P needs both labels of each pair. Beware that y * y is all ones.")
def labels_missing(K: Array, y: Array, C: float) -> Program:
    return program(K, y, C, P=K * (y * y))


@known.mistake("For a flat y, y @ y.T is one number. P needs a product for each pair of labels.")
def inner_for_outer(K: Array, y: Array, C: float) -> Program:
    return program(K, y, C, P=K * (y @ y))


@known.mistake("The labels meet K entry by entry, not in a matrix product.")
def matrix_product(K: Array, y: Array, C: float) -> Program:
    return program(K, y, C, P=np.outer(y, y) @ K)


@known.mistake("The standard form already has a ½ in front of P.")
def half_twice(K: Array, y: Array, C: float) -> Program:
    return program(K / 2, y, C)


@known.mistake("That is the hard margin. Which rows keep each alpha at or below C?")
def no_upper_bound(K: Array, y: Array, C: float) -> Program:
    return program(K, y, C, G=-np.eye(len(y)), h=np.zeros(len(y)))


@known.mistake("A solver does not assume that alpha ≥ 0. That needs rows of its own.")
def no_lower_bound(K: Array, y: Array, C: float) -> Program:
    return program(K, y, C, G=np.eye(len(y)), h=np.full(len(y), C))


@known.mistake("Read a row of Gα ≤ h aloud. Does it say alpha ≤ C, or alpha ≥ C?")
def upper_bound_flipped(K: Array, y: Array, C: float) -> Program:
    return program(K, y, C, G=np.tile(-np.eye(len(y)), (2, 1)), h=np.repeat([0, -C], len(y)))


@known.mistake("Your rows say alpha ≤ 0 and alpha ≥ -C. Match each block of G with its h.")
def blocks_mismatched(K: Array, y: Array, C: float) -> Program:
    return program(K, y, C, G=np.kron([[1], [-1]], np.eye(len(y))))


@known.mistake("Minimising over the intercept left a constraint behind. It goes in A and b.")
def no_equality(K: Array, y: Array, C: float) -> Program:
    return program(K, y, C, A=None, b=None)


@known.mistake("The equality balances one class against the other, so it needs the labels.")
def equality_without_labels(K: Array, y: Array, C: float) -> Program:
    return program(K, y, C, A=np.ones((1, len(y))))


@known.mistake("Each entry of P needs two labels, its row's and its column's. Yours has one.")
def one_label_only(K: Array, y: Array, C: float) -> Program:
    return program(K, y, C, P=K * y)


@known.mistake("Your box ends at 1. The box constraint is 0 ≤ α ≤ C.")
def cap_of_one(K: Array, y: Array, C: float) -> Program:
    return program(K, y, 1)


@known.mistake(
    "Your P is 0 off the diagonal. Between diagonal matrices, `*` works entry by entry, and `@` "
    "is the matrix product."
)
def diagonal_only(K: Array, y: Array, C: float) -> Program:
    return program(K, y, C, P=np.diag(y) * K * np.diag(y))


@known.mistake("Your rows say alpha ≤ 0. How is alpha ≥ 0 written in the form Gα ≤ h?")
def lower_bound_flipped(K: Array, y: Array, C: float) -> Program:
    return program(K, y, C, G=np.tile(np.eye(len(y)), (2, 1)))


@known.mistake("Your q is right for a minimiser, but P has the wrong sign.")
def quadratic_sign(K: Array, y: Array, C: float) -> Program:
    return program(-K, y, C)


@known.mistake(
    "You ask for y[i]·alpha[i] = 0 at each point. The constraint is on their sum, so it is one row."
)
def equality_for_each_point(K: Array, y: Array, C: float) -> Any:
    return program(K, y, C, A=np.diag(y), b=np.zeros(len(y)))


@known.mistake(
    "You bound the sum of the multipliers. The box constraint needs two rows for each of them."
)
def box_on_the_sum(K: Array, y: Array, C: float) -> Any:
    return program(K, y, C, G=np.outer([-1, 1], abs(y)), h=np.array([0, C]))


@known.mistake("Your box runs from -C to C. A Lagrange multiplier is never below 0.")
def box_from_minus_c(K: Array, y: Array, C: float) -> Any:
    return program(K, y, C, h=np.full(2 * len(y), C))


@known.mistake("Your box is on y·alpha. The labels have no part in 0 ≤ α ≤ C.")
def labels_in_the_box(K: Array, y: Array, C: float) -> Any:
    return program(K, y, C, G=np.kron([[-1], [1]], np.diag(y)))


@known.mistake(
    "Your box ends at C/n, which suits the mean of the slacks. This primal has their sum."
)
def cap_shared_out(K: Array, y: Array, C: float) -> Any:
    return program(K, y, C / len(y))


@known.mistake("K already holds the inner products. You have treated its rows as points.")
def kernel_taken_for_data(K: Array, y: Array, C: float) -> Any:
    return program(K @ K.T, y, C)


@known.mistake("Your q has the labels in it. The linear term is the plain sum of the multipliers.")
def labels_in_q(K: Array, y: Array, C: float) -> Any:
    return program(K, y, C, q=-y)
