from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

from ._optima import is_free, votes_of

known = Mistakes("recover_bias")


def mean_of(values: Array) -> float:
    return float(values.mean()) if len(values) else np.nan


@known.mistake(
    "That averages over all support vectors, those at C included. Which of them must lie on the "
    "margin?"
)
def uses_vectors_at_c(alpha: Array, K: Array, y: Array, C: float) -> float:
    return mean_of(votes_of(alpha, K, y)[alpha > 1e-6 * C])


@known.mistake("That averages over every point, but most points are not on the margin.")
def uses_every_point(alpha: Array, K: Array, y: Array, C: float) -> float:
    return mean_of(votes_of(alpha, K, y))


@known.mistake("A point with alpha = 0 may lie far beyond the margin, so it cannot fix b.")
def uses_points_at_zero(alpha: Array, K: Array, y: Array, C: float) -> float:
    return mean_of(votes_of(alpha, K, y)[alpha < (1 - 1e-6) * C])


@known.mistake("Halfway between the classes' closest points is right only for a hard margin.")
def midpoint_rule(alpha: Array, K: Array, y: Array, C: float) -> float:
    scores = K @ (alpha * y)
    return float(-(scores[y > 0].min() + scores[y < 0].max()) / 2)


@known.mistake("In the sum over j, each alpha goes with its own label, not with point i's.")
def wrong_label_in_the_sum(alpha: Array, K: Array, y: Array, C: float) -> float:
    return mean_of((y - y * (K @ alpha))[is_free(alpha, C)])


@known.mistake("The sum for w·x lacks its labels: the classes pull in opposite directions.")
def labels_missing(alpha: Array, K: Array, y: Array, C: float) -> float:
    return mean_of((y - K @ alpha)[is_free(alpha, C)])


@known.mistake("A point's score needs its whole row of K, not its diagonal entry.")
def diagonal_for_row(alpha: Array, K: Array, y: Array, C: float) -> float:
    return mean_of((y - np.diag(K) * alpha * y)[is_free(alpha, C)])


@known.mistake("Only free points vote, but every support vector, even at C, is part of w.")
def w_from_free_points(alpha: Array, K: Array, y: Array, C: float) -> float:
    return mean_of(votes_of(alpha * is_free(alpha, C), K, y)[is_free(alpha, C)])


@known.mistake("That is -b. In this course the score is w·x + b.")
def sign_reversed(alpha: Array, K: Array, y: Array, C: float) -> float:
    return -mean_of(votes_of(alpha, K, y)[is_free(alpha, C)])


@known.mistake(
    "You count alphas like 1e-11 and C - 1e-11 as free, but a solver means 0 and C by them. "
    "Compare with both bounds more loosely."
)
def exact_bounds(alpha: Array, K: Array, y: Array, C: float) -> float:
    return mean_of(votes_of(alpha, K, y)[(alpha > 0) & (alpha < C)])


@known.mistake(
    "That works while some point is free. With none, every point, at 0 or at C, gives a floor or "
    "a ceiling for b, and b must lie between the highest floor and the lowest ceiling.",
    by_pattern=True,
)
def needs_a_free_vector(alpha: Array, K: Array, y: Array, C: float) -> float:
    return mean_of(votes_of(alpha, K, y)[is_free(alpha, C)])


@known.mistake(
    "You take the votes one place too high. Counting from 0, the n₊-th smallest is at n₊ - 1."
)
def off_by_one(alpha: Array, K: Array, y: Array, C: float) -> float:
    return mean_of(np.sort(votes_of(alpha, K, y))[(y > 0).sum() :][:2])


@known.mistake(
    "You count alphas like C - 1e-11 as free. The bound at C needs a tolerance, as 0 does."
)
def exact_cap(alpha: Array, K: Array, y: Array, C: float) -> float:
    return mean_of(votes_of(alpha, K, y)[(alpha > 1e-6 * C) & (alpha < C)])


@known.mistake("You count alphas like 1e-11 as free. The bound at 0 needs a tolerance, as C does.")
def exact_zero(alpha: Array, K: Array, y: Array, C: float) -> float:
    return mean_of(votes_of(alpha, K, y)[(alpha > 0) & (alpha < (1 - 1e-6) * C)])


@known.mistake(
    "You take the first support vector's vote. If its alpha is C, must it be on the margin?"
)
def first_support_vector(alpha: Array, K: Array, y: Array, C: float) -> float:
    return float(votes_of(alpha, K, y)[alpha > 1e-6 * C][0])


@known.mistake(
    "You take the vote of the largest alpha. If that is C, must the point be on the margin?"
)
def largest_alpha(alpha: Array, K: Array, y: Array, C: float) -> float:
    return float(votes_of(alpha, K, y)[alpha.argmax()])


@known.mistake(
    "You take the middle of the range that the points at 0 and C leave. A free point fixes b "
    "exactly."
)
def free_points_ignored(alpha: Array, K: Array, y: Array, C: float) -> float:
    votes, free = votes_of(alpha, K, y), is_free(alpha, C)
    is_floor = (alpha < C / 2) == (y > 0)
    floor = votes[is_floor & ~free].max(initial=-np.inf)
    return float(floor + votes[~is_floor & ~free].min(initial=np.inf)) / 2


@known.mistake("You find your place in the sorted votes by counting the negative points.")
def negatives_counted(alpha: Array, K: Array, y: Array, C: float) -> float:
    return mean_of(np.sort(votes_of(alpha, K, y))[(y < 0).sum() - 1 :][:2])


@known.mistake("You solve f(x) = 1 for every free point. A negative one has f(x) = -1.")
def one_for_label(alpha: Array, K: Array, y: Array, C: float) -> float:
    return mean_of((1 - K @ (alpha * y))[is_free(alpha, C)])


@known.mistake("You add the free points' votes up. Each one is b already, so average them.")
def votes_summed(alpha: Array, K: Array, y: Array, C: float) -> Any:
    return votes_of(alpha, K, y)[is_free(alpha, C)].sum()


@known.mistake("You average 1 - y·(w·x), which is y·b. Solve y(w·x + b) = 1 for b itself.")
def votes_times_labels(alpha: Array, K: Array, y: Array, C: float) -> Any:
    return mean_of((y * votes_of(alpha, K, y))[is_free(alpha, C)])


@known.mistake(
    "You average over the points at C. Those may lie inside the margin, so they cannot fix b."
)
def capped_points_vote(alpha: Array, K: Array, y: Array, C: float) -> Any:
    return mean_of(votes_of(alpha, K, y)[alpha > (1 - 1e-6) * C])


@known.mistake(
    "You take the median vote of all the points. That is right only if the classes are of one size."
)
def median_of_all(alpha: Array, K: Array, y: Array, C: float) -> Any:
    return np.median(votes_of(alpha, K, y))
