from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("standardise")


Pair = tuple[Array, Array]


def scaled(X: Array, centre: Any, divisor: Any) -> Array:
    return np.asarray((X - centre) / np.where(divisor == 0, 1, divisor))


def both(X_train: Array, X_test: Array, centre: Any, divisor: Any) -> Pair:
    return scaled(X_train, centre, divisor), scaled(X_test, centre, divisor)


@known.mistake("A deviation below 1 must divide its column too. Replace only those that are 0.")
def small_deviations_raised(X_train: Array, X_test: Array) -> Pair:
    return both(X_train, X_test, X_train.mean(axis=0), X_train.std(axis=0).clip(1))


@known.mistake("The test rows were scaled by their own statistics. One map must serve both.")
def each_by_its_own(X_train: Array, X_test: Array) -> list[Array]:
    return [scaled(X, X.mean(axis=0), X.std(axis=0)) for X in (X_train, X_test)]


@known.mistake("The test rows have a say in your mean and deviation. Should training see them?")
def pooled(X_train: Array, X_test: Array) -> Pair:
    everything = np.vstack([X_train, X_test])
    return both(X_train, X_test, everything.mean(axis=0), everything.std(axis=0))


@known.mistake("The test rows come back as they were. They need the training rows' map too.")
def left_unscaled(X_train: Array, X_test: Array) -> Pair:
    return each_by_its_own(X_train, X_test)[0], X_test


@known.mistake("That deviation divides by n - 1, as pandas does. The population's divides by n.")
def sample_deviation(X_train: Array, X_test: Array) -> Pair:
    return both(X_train, X_test, X_train.mean(axis=0), X_train.std(axis=0, ddof=1))


@known.mistake("You divided by the variance. Which quantity has the units of the column?")
def by_the_variance(X_train: Array, X_test: Array) -> Pair:
    return both(X_train, X_test, X_train.mean(axis=0), X_train.var(axis=0))


@known.mistake("One mean and one deviation serve your whole table. Each column needs its own.")
def no_axis(X_train: Array, X_test: Array) -> Pair:
    return both(X_train, X_test, X_train.mean(), X_train.std())


@known.mistake("A constant column has deviation 0. What should it be divided by instead?")
def divides_by_zero(X_train: Array, X_test: Array) -> list[Array]:
    return [(X - X_train.mean(axis=0)) / X_train.std(axis=0) for X in (X_train, X_test)]


@known.mistake(
    "A constant column's test values blow up, as when they are divided by a tiny number. Such a "
    "column is only centred."
)
def tiny_divisor(X_train: Array, X_test: Array) -> Pair:
    return both(X_train, X_test, X_train.mean(axis=0), X_train.std(axis=0) + 1e-12)


@known.mistake("A column that is constant in training can differ in the test rows. Centre it.")
def constant_zeroed(X_train: Array, X_test: Array) -> Pair:
    spread = X_train.std(axis=0)
    return both(X_train, X_test, X_train.mean(axis=0), np.where(spread, spread, np.inf))


@known.mistake("You leave a constant column as it was. It should still be centred.")
def constant_not_centred(X_train: Array, X_test: Array) -> Pair:
    spread = X_train.std(axis=0)
    return both(X_train, X_test, X_train.mean(axis=0) * (spread > 0), spread)


@known.mistake("One mean serves your whole table. Each column needs its own.")
def one_mean(X_train: Array, X_test: Array) -> Pair:
    return both(X_train, X_test, X_train.mean(), X_train.std(axis=0))


@known.mistake(
    "You map each column's range to [0, 1]. Here the mean becomes 0 and the deviation 1."
)
def by_the_range(X_train: Array, X_test: Array) -> Pair:
    return both(X_train, X_test, X_train.min(axis=0), np.ptp(X_train, axis=0))


@known.mistake(
    "The test rows are centred by a mean of 0, as when it is taken from the table after scaling. "
    "Keep the first one."
)
def statistics_after_scaling(X_train: Array, X_test: Array) -> Any:
    train = each_by_its_own(X_train, X_test)[0]
    return train, scaled(X_test, 0, X_train.std(axis=0))


@known.mistake("You divide by the deviation, but never subtract the mean.")
def not_centred(X_train: Array, X_test: Array) -> Any:
    return both(X_train, X_test, 0, X_train.std(axis=0))


@known.mistake("You subtract the mean, but never divide by the deviation.")
def only_centred(X_train: Array, X_test: Array) -> Any:
    return both(X_train, X_test, X_train.mean(axis=0), 1)


@known.mistake("One deviation serves your whole table. Each column needs its own.")
def one_deviation(X_train: Array, X_test: Array) -> Any:
    return both(X_train, X_test, X_train.mean(axis=0), X_train.std())


@known.mistake("You standardise each row. A feature is a column.")
def row_by_row(X_train: Array, X_test: Array) -> Any:
    return [scaled(X.T, X.mean(axis=1), X.std(axis=1)).T for X in (X_train, X_test)]


@known.mistake(
    "The test rows are centred by their own mean. The training rows' map must serve both."
)
def own_mean(X_train: Array, X_test: Array) -> Any:
    return [scaled(X, X.mean(axis=0), X_train.std(axis=0)) for X in (X_train, X_test)]


@known.mistake("You drop a constant column. Keep it, and only centre it.")
def constant_dropped(X_train: Array, X_test: Array) -> Any:
    kept = X_train.std(axis=0) > 0
    return [X[:, kept] for X in both(X_train, X_test, X_train.mean(axis=0), X_train.std(axis=0))]
