from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("hinge_subgradient")


def with_shares(X: Array, y: Array, w: Array, C: float, shares: Any) -> Any:
    return w - C * (shares * y) @ X, -C * np.sum(shares * y)


@known.mistake("You average over the points. This objective adds their hinges up.")
def mean_for_sum(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, C / len(y), y * (X @ w + b) < 1)


@known.mistake("Only the last point counts. Does your loop add, or overwrite?")
def last_point_only(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X[-1:], y[-1:], w, C, y[-1] * (X[-1] @ w + b) < 1)


@known.mistake("That is the hinges' share alone. The objective has another term.")
def regulariser_missing(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, 0 * w, C, y * (X @ w + b) < 1)


@known.mistake("The gradient of ½‖w‖² enters once, not once for each point.")
def regulariser_repeated(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, len(y) * w, C, y * (X @ w + b) < 1)


@known.mistake(
    "The hinges' share has the wrong sign, in grad_w and in grad_b. A hinge falls as the margin "
    "grows."
)
def hinge_sign(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, -C, y * (X @ w + b) < 1)


@known.mistake("Points inside the corridor pull too, even when they are classified correctly.")
def misclassified_only(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, C, y * (X @ w + b) < 0)


@known.mistake("grad_w is right. C multiplies the hinges, so it is in their slope along b too.")
def bias_without_price(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    grad_w, grad_b = with_shares(X, y, w, C, y * (X @ w + b) < 1)
    return grad_w, grad_b / C


@known.mistake(
    "Only points on the kink go wrong. Each may count with a share from 0 to 1, the same in "
    "grad_w and grad_b. Look for < in one place and <= in another, or a 0/0.",
    by_pattern=True,
)
def kink_counted_for_bias_only(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    margins = y * (X @ w + b)
    return with_shares(X, y, w, C, margins < 1)[0], with_shares(X, y, w, C, margins <= 1)[1]


@known.mistake("Your result does not depend on C, which multiplies every hinge.")
def price_ignored(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, 1, y * (X @ w + b) < 1)


@known.mistake("Whether a point pulls depends on its margin y·f(x), not on its score alone.")
def tested_without_label(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, C, X @ w + b < 1)


@known.mistake("The derivative of ‖w‖² is 2w, but the objective has half of that.")
def half_forgotten(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, 2 * w, C, y * (X @ w + b) < 1)


@known.mistake(
    "grad_w is right, and grad_b has the wrong sign. Does raising b help a positive point?"
)
def bias_sign(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    grad_w, grad_b = with_shares(X, y, w, C, y * (X @ w + b) < 1)
    return grad_w, -grad_b


@known.mistake("grad_b is right. In grad_w, the hinges' share has the wrong sign.")
def weights_sign(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    grad_w, grad_b = with_shares(X, y, w, C, y * (X @ w + b) < 1)
    return 2 * w - grad_w, grad_b


@known.mistake("grad_w is right, but your grad_b has b itself in it. The objective has no ½b².")
def bias_penalised(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    grad_w, grad_b = with_shares(X, y, w, C, y * (X @ w + b) < 1)
    return grad_w, grad_b + b


@known.mistake("You add the same number to every entry of grad_w. Sum over the points only.")
def summed_over_features(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    grad_w, grad_b = with_shares(X, y, w, C, y * (X @ w + b) < 1)
    return w + np.sum(grad_w - w), grad_b


@known.mistake("The points beyond the corridor pull, and the others do not. Where is a hinge flat?")
def wrong_points_pull(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, C, y * (X @ w + b) > 1)


@known.mistake("You weight each point by its loss. A hinge has the same slope however high it is.")
def weighted_by_loss(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, C, np.maximum(0, 1 - y * (X @ w + b)))


@known.mistake("Later points are tested against your running gradient. `grad_w = w` makes no copy.")
def weights_overwritten(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    grad_b = 0.0
    for x, label in zip(X, y, strict=True):
        if label * (x @ w + b) < 1:
            w, grad_b = w - C * label * x, grad_b - C * label
    return w, grad_b


@known.mistake("grad_w is right, but your grad_b is always 0. The hinges depend on b too.")
def bias_gradient_zero(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, C, y * (X @ w + b) < 1)[0], 0.0


@known.mistake("Every point pulls, even beyond the corridor, where its hinge is flat.")
def every_point_pulls(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, C, np.ones(len(y)))


@known.mistake(
    "The right points pull, but without their labels. The classes pull in opposite directions."
)
def pull_without_label(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, abs(y), w, C, y * (X @ w + b) < 1)


@known.mistake("You average over the points that pull. This objective adds their hinges up.")
def mean_over_the_pulling(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    pulls = y * (X @ w + b) < 1
    return with_shares(X, y, w, C / max(pulls.sum(), 1), pulls)


@known.mistake("Only the first point that needs slack counts. Does your loop end there?")
def first_pull_only(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    pulls = y * (X @ w + b) < 1
    return with_shares(X, y, w, C, pulls & (pulls.cumsum() == 1))


@known.mistake("The margins that decide which points pull leave out b.")
def tested_without_bias(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, w, C, y * (X @ w) < 1)


@known.mistake("C multiplies your w as well. It is the price of slack alone.")
def price_on_the_norm(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, C * w, C, y * (X @ w + b) < 1)


@known.mistake("That is the direction of descent. The gradient is its negative.")
def downhill(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return with_shares(X, y, -w, -C, y * (X @ w + b) < 1)
