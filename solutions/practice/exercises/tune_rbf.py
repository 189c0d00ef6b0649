import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Frozen, Rng
from autograder.kit.compare import Wrong, number, unpack, within

exercise = Exercise(reference.tune_rbf, points=3, seconds=30, keep_result=False)
TRAINING, HELD_OUT = 80, 100


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    """Easy shapes, so that any sound search has room, in units too far apart for one gamma."""
    for shape, power, public in (
        ("rings", -2, True), ("XOR", 2, True), ("XOR", -2, False), ("rings", 2, False),
    ):  # fmt: skip
        unit, turn = 10 ** (power * rng.uniform(1, 1.15)), rng.uniform(0, 2 * np.pi)
        X, y = drawn(rng, shape, TRAINING, turn)
        X_held, y_held = drawn(rng, shape, HELD_OUT, turn)
        facts = {"X_held": unit * X_held, "y_held": y_held, "unit": unit}
        note = f"{shape}, about {unit:.2g} in radius"
        yield Case(unit * X, y, public=public, facts=facts, note=note)


def drawn(rng: Rng, shape: str, n: int, turn: float) -> tuple[Array, Array]:
    k = rng.permutation(n)
    y = np.where(k % 2, 1.0, -1.0)
    centres = {"rings": np.where(y > 0, 0.3, 1.4) * np.exp(2j * np.pi * k / n), "XOR": 1j**k}
    points = centres[shape] * np.exp(1j * turn)
    return np.column_stack([points.real, points.imag]) + rng.normal(0, 0.13, (n, 2)), y


@exercise.judge
def accurate_on_new_points(got: Any, case: Frozen) -> None:
    first, second = unpack(got, "C", "gamma")
    C, gamma = number(first, "C"), number(second, "gamma")
    if C <= 0 or gamma <= 0:
        raise Wrong(f"C and gamma must be positive, but they are {C:.4g} and {gamma:.4g}.")
    if within(error := error_rate(C, gamma, case), 0.2 + 1e-9):  # exactly 80% passes
        return
    sharpness = gamma * case.unit**2
    if 0.15 < C * case.unit**2 < 30 and error_rate(gamma, C, case) < 0.1:
        mistake = "pair_swapped"
    elif sharpness < 0.1:
        mistake = "units_ignored"
    else:
        mistake = "memorised" if sharpness > 30 else ""
    raise Wrong(
        f"With C = {C:.4g} and gamma = {gamma:.4g}, the SVM gets {1 - error:.0%} of the held-out "
        "points right. It needs 80%.",
        mistake=mistake,
    )


def error_rate(C: float, gamma: float, case: Frozen) -> float:
    from sklearn.svm import SVC

    # An absurd C may never converge. Sound pairs need a small fraction of these iterations.
    model = SVC(C=C, gamma=gamma, max_iter=100_000)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return float(np.mean(model.fit(case.X, case.y).predict(case.X_held) != case.y_held))
        except ValueError:  # the coefficients overflowed
            return 1.0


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
    "worth trying depend on the units of X. If you rescale X yourself, convert gamma back."
)
def units_ignored(X: Array, y: Array) -> tuple[float, float]:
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
