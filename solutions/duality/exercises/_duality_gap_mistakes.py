from autograder.authoring import Array, Mistakes

known = Mistakes("duality_gap")


def terms(alpha: Array, b: float, K: Array, y: Array) -> tuple[float, Array]:
    """‖w‖², and each point's 1 - y·f."""
    return float((alpha * y) @ K @ (alpha * y)), 1 - y * (K @ (alpha * y) + b)


@known.mistake(
    "That is the dual value minus the primal. Weak duality says which of the two is the larger."
)
def dual_minus_primal(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, b, K, y)
    return float(alpha.sum() - length - C * short.clip(0).sum())


@known.mistake("A slack is never negative: a point beyond its margin earns no refund.")
def negative_slack(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, b, K, y)
    return float(length + C * short.sum() - alpha.sum())


@known.mistake(
    "Your slacks are not multiplied by their price. What does one unit cost in the primal?"
)
def penalty_missing(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, b, K, y)
    return float(length + short.clip(0).sum() - alpha.sum())


@known.mistake("The primal charges for the total slack, not the average.")
def mean_for_sum(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, b, K, y)
    return float(length + C * short.clip(0).mean() - alpha.sum())


@known.mistake("The slacks depend on the whole score, with the b that you were given.")
def bias_ignored(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, 0, K, y)
    return float(length + C * short.clip(0).sum() - alpha.sum())


@known.mistake("Both values hold ½‖w‖², with opposite signs. Subtracting does not cancel it.")
def halves_cancelled(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    return float(C * terms(alpha, b, K, y)[1].clip(0).sum() - alpha.sum())


@known.mistake("That is the hard-margin primal. This one pays for slack as well.")
def slack_missing(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    return float(terms(alpha, b, K, y)[0] - alpha.sum())


@known.mistake("Return the gap itself, not the gap as a fraction of the primal value.")
def relative_gap(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, b, K, y)
    return float(1 - (alpha.sum() - length / 2) / (length / 2 + C * short.clip(0).sum()))


@known.mistake("A slack measures y·f against 1. Yours leaves out the point's own label.")
def slack_without_labels(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, b, K, y)
    return float(length + C * (1 - y * (1 - short)).clip(0).sum() - alpha.sum())


@known.mistake("Away from the optimum, a point with alpha = 0 may need slack. Count them all.")
def support_vectors_only(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, b, K, y)
    return float(length + C * short[alpha > 0].clip(0).sum() - alpha.sum())


@known.mistake(
    "Qα already holds y·(w·x), so your margins have the label twice. A score comes from K."
)
def scores_from_q(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, 0, K, y)
    return float(length + C * (1 - y * (1 - short + b)).clip(0).sum() - alpha.sum())


@known.mistake("The label multiplies the whole score, b included.")
def bias_outside(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length, short = terms(alpha, 0, K, y)
    return float(length + C * (short - b).clip(0).sum() - alpha.sum())


@known.mistake("Your scores sum alpha[j]·K[i, j]. Each term needs its label y[j] too.")
def scores_without_labels(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    length = terms(alpha, b, K, y)[0]
    return float(length + C * (1 - y * (K @ alpha + b)).clip(0).sum() - alpha.sum())


@known.mistake("K(α·y) holds the points' scores, and is not w. Write ‖w‖² with Q.")
def scores_for_weights(alpha: Array, b: float, K: Array, y: Array, C: float) -> float:
    short, scores = terms(alpha, b, K, y)[1], K @ (alpha * y)
    return float(scores @ scores + C * short.clip(0).sum() - alpha.sum())
