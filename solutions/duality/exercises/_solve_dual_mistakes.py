import numpy as np

from autograder.authoring import Array, Mistakes

from ._solvers import by_cvxopt, by_gradient, by_random_pairs, by_violating_pairs, shift_and_clip

known = Mistakes("solve_dual")


@known.mistake(
    "alpha is in the box, but y·alpha is not 0. Does every step keep it there? Clipping undoes a "
    "shift that balanced it, a pair must move by equal and opposite amounts of y·alpha, and a "
    "library needs to be told of the equality."
)
def unbalanced(K: Array, y: Array, C: float) -> Array:
    return by_gradient(K, y, C, shift_and_clip)


@known.mistake(
    "That is the optimum for K + 1 with no equality. It penalises b, which is another problem."
)
def bias_folded_in(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * (K + 1) * y, y, C, equality=False)


@known.mistake("That is the optimum for b fixed at 0. What keeps y·alpha at 0 in your solver?")
def no_equality(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * K * y, y, C, equality=False)


@known.mistake(
    "Some alphas leave the box. A pair's step must stop when either of them reaches a bound, a "
    "shift after clipping leaves the box again, and a library needs to be told of both bounds."
)
def leaves_the_box(K: Array, y: Array, C: float) -> Array:
    return by_random_pairs(K, y, C, sweeps=20, both=False)


@known.mistake("Some alphas are above C. What holds each of them at or below it?")
def no_upper_bound(K: Array, y: Array, C: float) -> Array:
    return by_random_pairs(K, y, np.inf, sweeps=20)


@known.mistake("Only the first few alphas ever move. Does your loop reach every point?")
def first_rows_only(K: Array, y: Array, C: float) -> Array:
    d = 8
    return np.append(by_random_pairs(K[:d, :d], y[:d], C, sweeps=20), np.zeros(len(y) - d))


@known.mistake(
    "alpha is feasible but short of the top. Print the dual value as you go. If it is still "
    "rising at the end, the loop stops too soon. If it falls or sticks, check the step, and that "
    "each error comes from the current alpha and the score itself, not its sign. With a library, "
    "compare your objective and bounds with the dual's, and keep any jitter tiny."
)
def short_of_the_top(K: Array, y: Array, C: float) -> Array:
    return by_violating_pairs(K, y, C, steps=8)


@known.mistake("Your alphas pile up at a cap below C. Is your upper bound the C you were given?")
def cap_too_low(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * K * y, y, C / 4)


@known.mistake("Those values carry the labels' signs. Return alpha, which is never negative.")
def times_labels(K: Array, y: Array, C: float) -> Array:
    return y * by_cvxopt(y[:, None] * K * y, y, C)


@known.mistake(
    "alpha ends at 0. Are you going uphill on the dual? A library minimises. With a loop of your "
    "own, print the first step: it should not be 0, nor be rounded to 0 by an array of integers."
)
def never_moves(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * K * y, y, C, reward=-1)


@known.mistake("That is the optimum with K in place of Q. The quadratic term needs the labels.")
def labels_missing(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(K, y, C)


@known.mistake("That is the optimum with the quadratic term doubled. Look for a missing ½.")
def half_missing(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(2 * y[:, None] * K * y, y, C)


@known.mistake("That is the optimum with the quadratic term halved. Is the ½ applied twice?")
def half_twice(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * K * y / 2, y, C)


@known.mistake("K already holds the inner products. You have treated its rows as points.")
def kernel_taken_for_data(K: Array, y: Array, C: float) -> Array:
    return by_cvxopt(y[:, None] * (K @ K.T) * y, y, C)


@known.mistake(
    "Only two alphas have left 0, which is the work of one step. Does the loop end there, as at a "
    "`return` inside it, or pick the same pair for ever?"
)
def one_step(K: Array, y: Array, C: float) -> Array:
    return by_violating_pairs(K, y, C, steps=1)


@known.mistake(
    "Your alphas are about as large as the constraints allow, as if nothing pushed back. Each "
    "step changes every point's slope, or error: are they worked out afresh, from K?"
)
def slopes_never_change(K: Array, y: Array, C: float) -> Array:
    return by_violating_pairs(K, y, C, scores=np.zeros_like)


@known.mistake(
    "alpha is feasible but overshoots: scaling it down would raise the dual value. Check the size "
    "of a step, and the errors that steer it. They must come from the score itself, not its sign, "
    "and every one of them changes at every step, so a stored one goes stale."
)
def overshoots(K: Array, y: Array, C: float) -> Array:
    return by_violating_pairs(K, y, C, scores=lambda f: f / 3)
