from collections.abc import Iterator

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.tune_rbf import accurate_on_new_points

exercise = Exercise(reference.tune_rbf, points=3, seconds=30, keep_result=False)
exercise.judge(accurate_on_new_points)
TRAINING, HELD_OUT = 80, 100


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    """Easy shapes, so that any sound search has room, in units too far apart for one gamma.

    A hidden set is a public one in other units. A search that follows the units then fares alike
    on both, even if its pair is only just good enough.
    """
    for shape, centre, public_power in (("rings", 0.3, -2), ("XOR", -0.3, 2)):
        X, y, X_held, y_held = telling_sets(rng, shape)
        for power in (public_power, -public_power):
            unit = 10 ** (power * rng.uniform(1, 1.15))
            facts = {"X_held": unit * (X_held + centre), "y_held": y_held, "unit": unit}
            note = f"{shape}, about {unit:.2g} in radius"
            yield Case(unit * (X + centre), y, public=power == public_power, facts=facts, note=note)


def telling_sets(rng: Rng, shape: str) -> tuple[Array, Array, Array, Array]:
    """On some draws of XOR, the flattest corner of the usual grid would pass with no search."""
    from sklearn.svm import SVC

    while True:
        turn = rng.uniform(0, 2 * np.pi)
        X, y = drawn(rng, shape, TRAINING, turn)
        X_held, y_held = drawn(rng, shape, HELD_OUT, turn)
        flattest = SVC(C=1, gamma=0.05 / X.var(axis=0).sum()).fit(X, y)
        if shape == "rings" or flattest.score(X_held, y_held) < 0.78:
            return X, y, X_held, y_held


def drawn(rng: Rng, shape: str, n: int, turn: float) -> tuple[Array, Array]:
    k = rng.permutation(n)
    y = np.where(k % 2, 1.0, -1.0)
    centres = {"rings": np.where(y > 0, 0.3, 1.4) * np.exp(2j * np.pi * k / n), "XOR": 1j**k}
    points = centres[shape] * np.exp(1j * turn)
    return np.column_stack([points.real, points.imag]) + rng.normal(0, 0.13, (n, 2)), y


@exercise.right
def coarse_grid(X: Array, y: Array) -> tuple[float, float]:
    from sklearn.model_selection import GridSearchCV
    from sklearn.svm import SVC

    grid = {"C": [1, 30], "gamma": np.array([0.03, 1, 30]) / X.var()}
    best = GridSearchCV(SVC(), grid, cv=2, refit=False).fit(X, y).best_params_
    return best["C"], best["gamma"]


@exercise.right
def median_distance_then_hold_out(X: Array, y: Array) -> tuple[float, float]:
    from sklearn.svm import SVC

    gamma = 1 / np.median(((X[:, None] - X) ** 2).sum(axis=2))
    scores = {C: SVC(C=C, gamma=gamma).fit(X[20:], y[20:]).score(X[:20], y[:20]) for C in (1, 30)}
    return max(scores, key=lambda C: scores[C]), gamma


@exercise.mistake(
    "At this gamma all the points look alike. gamma multiplies a squared distance, so the values "
    "worth trying depend on the units of X. If you rescale X yourself, convert gamma back. "
    "If the grid is sound, does your search keep the best pair?"
)
def gamma_too_small(X: Array, y: Array) -> tuple[float, float]:
    return 10.0, 0.3


@exercise.mistake(
    "At this gamma each training point is an island. Scoring on the training points rewards that, "
    "and so does a grid that ignores the units of X."
)
def memorised(X: Array, y: Array) -> tuple[float, float]:
    from sklearn.svm import SVC

    gammas = np.array([1, 1e5]) / X.var()
    return 10.0, max((SVC(C=10, gamma=g).fit(X, y).score(X, y), g) for g in gammas)[1]


@exercise.mistake("The other way round, these two numbers would pass. C comes first.")
def pair_swapped(X: Array, y: Array) -> tuple[float, float]:
    return 1 / X.var(), 1.0


@exercise.mistake(
    "That is scikit-learn's name for a rule. Return the number, and search over numbers."
)
def gamma_by_name(X: Array, y: Array) -> tuple[float, str]:
    return 10.0, "scale"
