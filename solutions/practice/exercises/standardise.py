from collections.abc import Iterator

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.standardise import CONSTANT, VARYING, both_scaled
from ._standardise_mistakes import Pair, known

exercise = Exercise(reference.standardise, points={VARYING: 2, CONSTANT: 1})
exercise.judge(both_scaled)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield Case(np.array([[1.0], [5]]), np.array([[9.0], [3], [4]]), public=True)
    X_train, X_test = np.array([[1.0, 7], [5, 7], [1, 7], [5, 7]]), np.array([[9.0, 10], [2, 6]])
    yield Case(X_train, X_test, part=CONSTANT, public=True)
    yield Case(X_train[:, ::-1], X_test[:, ::-1], part=CONSTANT, public=True)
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
