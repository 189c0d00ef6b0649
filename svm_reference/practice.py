"""What surrounds an SVM in use: scaling and tuning before it, probabilities and votes after."""

from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from .approximations import nystroem_features, random_fourier_features
from .arguments import Array, checked
from .duality import recover_bias
from .kernels import decision_function, rbf_kernel
from .machines import coordinate_ascent, kernel_perceptron, kernel_ridge
from .solver import ConvergenceError, solve_dual

__all__ = [
    "coordinate_ascent",
    "kernel_perceptron",
    "kernel_ridge",
    "nystroem_features",
    "one_vs_one",
    "platt_scaling",
    "random_fourier_features",
    "standardise",
    "tune_rbf",
]

FOLDS = 3


@checked
def standardise(X_train: Array, X_test: Array) -> tuple[Array, Array]:
    """Both, by the training mean and population deviation. A constant column is only centred."""
    # Not `std == 0`: a column of 0.1s has a deviation of rounding error.
    constant = np.ptp(X_train, axis=0) == 0
    mean = np.where(constant, X_train[0], X_train.mean(axis=0))
    deviation = np.where(constant, 1, X_train.std(axis=0))
    return (X_train - mean) / deviation, (X_test - mean) / deviation


@checked
def tune_rbf(X: Array, y: Array) -> tuple[float, float]:
    """(C, gamma) with the fewest cross-validation errors, on a grid in the units of X.

    Ties go to the smaller C, then to the smaller gamma.
    """
    if min((y > 0).sum(), (y < 0).sum()) < 2:
        raise ValueError("y must hold each class at least twice, to leave some out")
    spread = float(X.var(axis=0).sum()) if np.ptp(X, axis=0).any() else 1.0
    fold = np.argsort(np.argsort(y, kind="stable")) % FOLDS  # each class is dealt out in turn

    def errors(pair: tuple[float, float]) -> int:
        K = rbf_kernel(X, X, pair[1])
        return sum(_held_out_errors(K, y, pair[0], fold == k) for k in range(FOLDS))

    return min(product((1.0, 10.0, 100.0), [10.0**k / spread for k in range(-1, 3)]), key=errors)


def _held_out_errors(K: Array, y: Array, C: float, held: NDArray[np.bool_]) -> int:
    K_train, y_train = K[np.ix_(~held, ~held)], y[~held]
    alpha = solve_dual(K_train, y_train, C)
    b = recover_bias(alpha, K_train, y_train, C)
    scores = decision_function(K[np.ix_(held, ~held)], alpha, y_train, b)
    return int((y[held] * scores <= 0).sum())


@checked
def platt_scaling(scores: Array, y: Array) -> tuple[float, float]:
    """(A, B) with P(y = 1) = 1/(1 + exp(A·f + B)), by Newton's method on Platt's targets."""
    targets = np.where(y > 0, 1 - 1 / ((y > 0).sum() + 2), 1 / ((y < 0).sum() + 2))
    centre, width = scores.mean(), np.ptp(scores) or np.inf
    design = np.column_stack([(scores - centre) / width, np.ones(len(y))])

    def loss(theta: Array) -> float:
        z = design @ theta
        return float(np.mean(np.logaddexp(0, z) - (1 - targets) * z))

    theta = np.zeros(2)
    for _ in range(100):
        p = np.exp(-np.logaddexp(0, design @ theta))
        gradient = (targets - p) @ design / len(y)
        step = np.linalg.lstsq(design.T * (p * (1 - p)) @ design / len(y), gradient)[0]
        if gradient @ step < 1e-14:
            slope, offset = theta - step
            return float(slope / width), float(offset - slope * centre / width)
        while loss(theta - step) > loss(theta):
            step /= 2
        theta = theta - step
    raise ConvergenceError("Newton's method did not settle on A and B")


@checked
def one_vs_one(decisions: Array, n_classes: int) -> NDArray[np.intp]:
    """(m,): the class with the most votes, or the lowest such class.

    Columns are the pairs (0, 1), (0, 2), …, (1, 2), …, and a positive score votes for the first.
    """
    if decisions.shape[1] != (count := n_classes * (n_classes - 1) // 2):
        raise ValueError(
            f"decisions must have {count} columns for {n_classes} classes, got {decisions.shape[1]}"
        )
    first, second = np.array(list(combinations(range(n_classes), 2))).T
    winners = np.where(decisions > 0, first, second)
    return np.array([np.bincount(row).argmax() for row in winners])
