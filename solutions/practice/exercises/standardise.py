from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.standardise import CONSTANT, VARYING, both_scaled

exercise = Exercise(reference.standardise, points={VARYING: 2, CONSTANT: 1})
exercise.judge(both_scaled)
Pair = tuple[Array, Array]


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield Case(np.array([[1.0], [5]]), np.array([[9.0], [3], [4]]), public=True)
    X_train, X_test = np.array([[1.0, 7], [5, 7], [1, 7], [5, 7]]), np.array([[9.0, 10], [2, 6]])
    yield Case(X_train, X_test, part=CONSTANT, public=True)
    for part in (VARYING, CONSTANT):
        for n, m, d in ((5, 3, 2), (7, 1, 3), (12, 5, 4)):
            # One deviation is below 1, yet too large for an added 1e-7 to matter.
            units = rng.permutation(np.geomspace(0.4, 500, d))
            X = rng.normal(size=(n + m, d))
            X = (X / X[:n].std(axis=0) + rng.uniform(1, 3, d)) * units
            if part == CONSTANT:
                X[:n, rng.choice(np.flatnonzero(units > 1))] = rng.integers(5, 40) / 4
            yield Case(X[:n], X[n:], part=part, public=n == 5)


@exercise.right
def by_scikit_learn(X_train: Array, X_test: Array) -> Pair:
    from sklearn.preprocessing import StandardScaler

    scaler = StandardScaler().fit(X_train)
    return scaler.transform(X_train), scaler.transform(X_test)


@exercise.right
def in_place_by_column(X_train: Array, X_test: Array) -> Pair:
    for j in range(X_train.shape[1]):
        centre, spread = X_train[:, j].mean(), X_train[:, j].std() or 1
        for table in (X_train, X_test):
            table[:, j] = (table[:, j] - centre) / spread
    return X_train, X_test


def scaled(X: Array, centre: Any, divisor: Any) -> Array:
    return np.asarray((X - centre) / np.where(divisor == 0, 1, divisor))


def both(X_train: Array, X_test: Array, centre: Any, divisor: Any) -> Pair:
    return scaled(X_train, centre, divisor), scaled(X_test, centre, divisor)


@exercise.mistake("A deviation below 1 must divide its column too. Replace only those that are 0.")
def small_deviations_raised(X_train: Array, X_test: Array) -> Pair:
    return both(X_train, X_test, X_train.mean(axis=0), X_train.std(axis=0).clip(1))


@exercise.mistake("The test rows were scaled by their own statistics. One map must serve both.")
def each_by_its_own(X_train: Array, X_test: Array) -> list[Array]:
    return [scaled(X, X.mean(axis=0), X.std(axis=0)) for X in (X_train, X_test)]


@exercise.mistake("The test rows have a say in your mean and deviation. Should training see them?")
def pooled(X_train: Array, X_test: Array) -> Pair:
    everything = np.vstack([X_train, X_test])
    return both(X_train, X_test, everything.mean(axis=0), everything.std(axis=0))


@exercise.mistake("The test rows come back as they were. They need the training rows' map too.")
def left_unscaled(X_train: Array, X_test: Array) -> Pair:
    return each_by_its_own(X_train, X_test)[0], X_test


@exercise.mistake("That deviation divides by n - 1, as pandas does. The population's divides by n.")
def sample_deviation(X_train: Array, X_test: Array) -> Pair:
    return both(X_train, X_test, X_train.mean(axis=0), X_train.std(axis=0, ddof=1))


@exercise.mistake("You divided by the variance. Which quantity has the units of the column?")
def by_the_variance(X_train: Array, X_test: Array) -> Pair:
    return both(X_train, X_test, X_train.mean(axis=0), X_train.var(axis=0))


@exercise.mistake("One mean and one deviation serve your whole table. Each column needs its own.")
def no_axis(X_train: Array, X_test: Array) -> Pair:
    return both(X_train, X_test, X_train.mean(), X_train.std())


@exercise.mistake("A constant column has deviation 0. What should it be divided by instead?")
def divides_by_zero(X_train: Array, X_test: Array) -> list[Array]:
    return [(X - X_train.mean(axis=0)) / X_train.std(axis=0) for X in (X_train, X_test)]


@exercise.mistake(
    "A constant column's test values blow up, as when they are divided by a tiny number. Such a "
    "column is only centred."
)
def tiny_divisor(X_train: Array, X_test: Array) -> Pair:
    return both(X_train, X_test, X_train.mean(axis=0), X_train.std(axis=0) + 1e-12)


@exercise.mistake("A column that is constant in training can differ in the test rows. Centre it.")
def constant_zeroed(X_train: Array, X_test: Array) -> Pair:
    spread = X_train.std(axis=0)
    return both(X_train, X_test, X_train.mean(axis=0), np.where(spread, spread, np.inf))


@exercise.mistake("You leave a constant column as it was. It should still be centred.")
def constant_not_centred(X_train: Array, X_test: Array) -> Pair:
    spread = X_train.std(axis=0)
    return both(X_train, X_test, X_train.mean(axis=0) * (spread > 0), spread)


@exercise.mistake("One mean serves your whole table. Each column needs its own.")
def one_mean(X_train: Array, X_test: Array) -> Pair:
    return both(X_train, X_test, X_train.mean(), X_train.std(axis=0))


@exercise.mistake(
    "You map each column's range to [0, 1]. Here the mean becomes 0 and the deviation 1."
)
def by_the_range(X_train: Array, X_test: Array) -> Pair:
    return both(X_train, X_test, X_train.min(axis=0), np.ptp(X_train, axis=0))
