"""A whole classifier, from the solver, a kernel and the vote."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from .arguments import Array, floats
from .duality import recover_bias
from .kernels import decision_function, rbf_kernel
from .practice import one_vs_one
from .solver import solve_dual

__all__ = ["classify_digits"]

PENALTY, SHARPNESS = 10.0, 1.5  # C, and gamma times the mean squared distance


def classify_digits(X: Array, labels: Array, X_new: Array) -> NDArray[np.intp]:
    """(m,): the label of each new row, by one-vs-one RBF machines. Labels count from 0."""
    X, labels = floats("X", X), floats("labels", labels)
    gamma = SHARPNESS / (2 * X.var(axis=0).sum())
    K, K_new = rbf_kernel(X, X, gamma), rbf_kernel(X_new, X, gamma)
    n_classes, decisions = int(labels.max()) + 1, []
    for first, second in combinations(range(n_classes), 2):
        rows = np.isin(labels, (first, second))
        block, y = K[np.ix_(rows, rows)], np.where(labels[rows] == first, 1.0, -1.0)
        alpha = solve_dual(block, y, PENALTY)
        b = recover_bias(alpha, block, y, PENALTY)
        decisions.append(decision_function(K_new[:, rows], alpha, y, b))
    return one_vs_one(np.column_stack(decisions), n_classes)
