from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("pegasos")


def run(X: Array, y: Array, lam: float, order: Any, times: Any = None, below: float = 1) -> Any:
    """A right answer, unless it is given other values of t or another threshold."""
    w = np.zeros(X.shape[1])
    for t, i in zip(range(1, len(order) + 1) if times is None else times, order, strict=True):
        w = (1 - 1 / t) * w + (y[i] * X[i] @ w < below) * y[i] * X[i] / (lam * t)
    return w


@known.mistake("Your step never decays, so each visit wipes out the last. Does t advance?")
def constant_step(X: Array, y: Array, lam: float, order: Any) -> Any:
    return run(X, y, lam, order, times=[1] * len(order))


@known.mistake("Your first step uses t = 2. It should use t = 1.")
def starts_at_two(X: Array, y: Array, lam: float, order: Any) -> Any:
    return run(X, y, lam, order, times=range(2, len(order) + 2))


@known.mistake("t counts the visits so far. It is not the number of the row being visited.")
def row_number_for_time(X: Array, y: Array, lam: float, order: Any) -> Any:
    return run(X, y, lam, order, times=order + 1)


@known.mistake("You go through the rows from the top. Visit the ones that `order` lists.")
def order_ignored(X: Array, y: Array, lam: float, order: Any) -> Any:
    return run(X, y, lam, range(len(y)))


@known.mistake("You step only on errors, as a perceptron does. The hinge slopes up to margin 1.")
def errors_only(X: Array, y: Array, lam: float, order: Any) -> Any:
    return run(X, y, lam, order, below=1e-12)


@known.mistake("You test the margin after shrinking w. Both parts of a step use the old w.")
def tested_after_shrinking(X: Array, y: Array, lam: float, order: Any) -> Any:
    w = np.zeros(X.shape[1])
    for t, i in enumerate(order, 1):
        w *= 1 - 1 / t
        w += (y[i] * X[i] @ w < 1) * y[i] * X[i] / (lam * t)
    return w


@known.mistake("w shrinks at every visit, even when the point is beyond the margin.")
def shrinks_only_when_short(X: Array, y: Array, lam: float, order: Any) -> Any:
    w = np.zeros(X.shape[1])
    for t, i in enumerate(order, 1):
        if y[i] * X[i] @ w < 1:
            w = (1 - 1 / t) * w + y[i] * X[i] / (lam * t)
    return w


@known.mistake("You shrink the new pull along with the old w. Only the old w shrinks.")
def shrinks_last(X: Array, y: Array, lam: float, order: Any) -> Any:
    w = np.zeros(X.shape[1])
    for t, i in enumerate(order, 1):
        w = (1 - 1 / t) * (w + (y[i] * X[i] @ w < 1) * y[i] * X[i] / (lam * t))
    return w


@known.mistake("Some versions project w onto a ball after each step. This one does not.")
def projected(X: Array, y: Array, lam: float, order: Any) -> Any:
    w = np.zeros(X.shape[1])
    for t, i in enumerate(order, 1):
        w = (1 - 1 / t) * w + (y[i] * X[i] @ w < 1) * y[i] * X[i] / (lam * t)
        w /= max(1, np.sqrt(lam * w @ w))
    return w


@known.mistake(
    "That is w after the first visit. Does the loop end there, as at a `return` inside it?"
)
def returns_too_early(X: Array, y: Array, lam: float, order: Any) -> Any:
    return run(X, y, lam, order[:1])


@known.mistake("Your steps grow with t. Python reads 1 / lam * t as (1 / lam) * t.")
def step_grows(X: Array, y: Array, lam: float, order: Any) -> Any:
    return run(X, y, lam, order, times=1 / np.arange(1, len(order) + 1))


@known.mistake("Your w never shrinks. The gradient of the penalty, lam·w, is part of every step.")
def never_shrinks(X: Array, y: Array, lam: float, order: Any) -> Any:
    w = np.zeros(X.shape[1])
    for t, i in enumerate(order, 1):
        w = w + (y[i] * X[i] @ w < 1) * y[i] * X[i] / (lam * t)
    return w


@known.mistake("You shrink w by the step size alone. The penalty's gradient is lam·w, not w.")
def shrinks_without_lam(X: Array, y: Array, lam: float, order: Any) -> Any:
    w = np.zeros(X.shape[1])
    for t, i in enumerate(order, 1):
        w = w + ((y[i] * X[i] @ w < 1) * y[i] * X[i] - w) / (lam * t)
    return w


@known.mistake("Every point pulls w towards itself. A negative point should push it away.")
def pull_without_label(X: Array, y: Array, lam: float, order: Any) -> Any:
    w = np.zeros(X.shape[1])
    for t, i in enumerate(order, 1):
        w = (1 - 1 / t) * w + (y[i] * X[i] @ w < 1) * X[i] / (lam * t)
    return w


@known.mistake("That is the average of the iterates. Return the last one.")
def averaged(X: Array, y: Array, lam: float, order: Any) -> Any:
    return np.mean([run(X, y, lam, order[: t + 1]) for t in range(len(order))], axis=0)


@known.mistake(
    "You make the right number of visits, but go round the rows in turn. Visit those that `order` "
    "lists."
)
def rows_in_a_cycle(X: Array, y: Array, lam: float, order: Any) -> Any:
    return run(X, y, lam, np.arange(len(order)) % len(y))


@known.mistake("Every visit pulls, even when the point is beyond the margin.")
def always_pulls(X: Array, y: Array, lam: float, order: Any) -> Any:
    return run(X, y, lam, order, below=np.inf)


@known.mistake("Your step is 1/t. It should be 1/(lam·t).")
def step_without_lam(X: Array, y: Array, lam: float, order: Any) -> Any:
    return run(X, y, lam, order, times=np.arange(1, len(order) + 1) / lam)


@known.mistake("Your step falls like 1/√t. Here it is 1/(lam·t).")
def root_of_time(X: Array, y: Array, lam: float, order: Any) -> Any:
    return run(X, y, lam, order, times=np.sqrt(np.arange(1, len(order) + 1)))


@known.mistake("Whether a point pulls depends on its margin y·(w·x), not on its score alone.")
def tested_without_label(X: Array, y: Array, lam: float, order: Any) -> Any:
    w = np.zeros(X.shape[1])
    for t, i in enumerate(order, 1):
        w = (1 - 1 / t) * w + (X[i] @ w < 1) * y[i] * X[i] / (lam * t)
    return w


@known.mistake("Your t advances only when a point pulls. It counts every visit.")
def time_counts_pulls(X: Array, y: Array, lam: float, order: Any) -> Any:
    w, t = np.zeros(X.shape[1]), 1
    for i in order:
        pulls = y[i] * X[i] @ w < 1
        w, t = (1 - 1 / t) * w + pulls * y[i] * X[i] / (lam * t), t + pulls
    return w


@known.mistake(
    "Every step of yours averages over all the points. A visit uses one row, from `order`."
)
def whole_batch(X: Array, y: Array, lam: float, order: Any) -> Any:
    w = np.zeros(X.shape[1])
    for t in range(1, len(order) + 1):
        w = (1 - 1 / t) * w + (y * (y * (X @ w) < 1)) @ X / (len(y) * lam * t)
    return w
