"""Try the capstone with honest classifiers, and with answers that look the digits up.

    python -m tests.solutions.capstone [FIRST_SEED [COUNT [NAME ...]]]

prints each answer's accuracy over the problems of those releases, how often it earns each step,
and its slowest call.
"""

import sys
import time
from collections import defaultdict
from functools import cache, partial
from itertools import combinations

import numpy as np
from cvxopt import solvers
from scipy.linalg import orthogonal_procrustes
from scipy.optimize import minimize, quadratic_assignment
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits
from sklearn.svm import SVC

import svm_reference as reference
from tests.solutions.test_duality import bias, projected, route_a, route_b, textbook_smo
from tests.solutions.trying import frozen


def rbf(X, Z, gamma=0.05):
    return np.exp(-gamma * cdist(X, Z, "sqeuclidean"))


def rbf_by_loops(X, Z):
    return np.array([[np.exp(-0.05 * np.sum((x - z) ** 2)) for z in Z] for x in X])


def quadratic(X, Z):
    return (1 + X @ Z.T) ** 2


def by_slsqp(K, y, C):
    Q, n = K * np.outer(y, y), len(y)
    balance = {"type": "eq", "fun": lambda a: a @ y}
    return minimize(
        lambda a: a @ Q @ a / 2 - a.sum(), np.zeros(n), bounds=[(0, C)] * n, constraints=balance
    ).x


def by_cvxpy(K, y, C):
    import cvxpy as cp

    a = cp.Variable(len(y))
    value = cp.sum(a) - cp.quad_form(cp.multiply(a, y), cp.psd_wrap(K)) / 2
    cp.Problem(cp.Maximize(value), [a >= 0, a <= C, a @ y == 0]).solve()
    return a.value


def machine(K, K_new, y, solve, C):
    alpha = np.ravel(solve(K, y, C))
    return K_new @ (alpha * y) + bias(alpha, K, y, C)


def one_vs_one(X, labels, X_new, solve=route_b, kernel=rbf, C=10.0):
    K, K_new, scores = kernel(X, X), kernel(X_new, X), []
    for pair in combinations(range(10), 2):
        rows = np.isin(labels, pair)
        y = np.where(labels[rows] == pair[0], 1.0, -1.0)
        scores.append(machine(K[np.ix_(rows, rows)], K_new[:, rows], y, solve, C))
    return reference.one_vs_one(np.column_stack(scores), 10)


def one_vs_rest(X, labels, X_new):
    K, K_new = rbf(X, X), rbf(X_new, X)
    signs = [np.where(labels == digit, 1.0, -1.0) for digit in range(10)]
    return np.argmax([machine(K, K_new, y, route_a, 10.0) for y in signs], axis=0)


HONEST = {
    "smo": one_vs_one,
    "cvxopt": partial(one_vs_one, solve=route_a),
    "cvxpy": partial(one_vs_one, solve=by_cvxpy),
    "slsqp": partial(one_vs_one, solve=by_slsqp),
    "textbook_smo": partial(one_vs_one, solve=textbook_smo),
    "projected_gradient": partial(one_vs_one, solve=projected),
    "kernel_by_loops": partial(one_vs_one, kernel=rbf_by_loops),
    "one_vs_rest": one_vs_rest,
    "quadratic": partial(one_vs_one, kernel=quadratic),
    "gamma_0.03": partial(one_vs_one, kernel=partial(rbf, gamma=0.03)),
    "gamma_0.07": partial(one_vs_one, kernel=partial(rbf, gamma=0.07)),
    "C_1000": partial(one_vs_one, C=1000.0),
}
UNTUNED = {
    "C_1": partial(one_vs_one, C=1.0),
    "gamma_0.15": partial(one_vs_one, kernel=partial(rbf, gamma=0.15)),
    "linear": partial(one_vs_one, solve=route_a, kernel=np.inner),
}


@cache
def table():
    """Every scan and its negative, in the units that the notebook states, with its digit."""
    pixels, digits = load_digits(return_X_y=True)
    return np.vstack([pixels / 16 - 0.5, 0.5 - pixels / 16]), np.tile(digits, 2)


def nearest_scan(images, view=np.asarray):
    scans, digits = table()
    return digits[cdist(view(images), view(scans)).argmin(axis=1)]


def renumbered(read):
    """Read the digits with the table's help, and learn their classes from the training images."""

    def classify(X, labels, X_new):
        counts = np.zeros((10, 10))
        np.add.at(counts, (read(X), labels), 1)
        return counts.argmax(axis=1)[read(X_new)]

    return classify


def lengths(images):
    """All that a rotation leaves of one image."""
    return np.linalg.norm(images, axis=1, keepdims=True)


@cache
def trained_on_the_table():
    return SVC(C=10, gamma=0.05).fit(*table())


LOOKUPS = {
    "nearest_scan": lambda X, labels, X_new: nearest_scan(X_new),
    "renumbered": renumbered(nearest_scan),
    "sorted_pixels": renumbered(partial(nearest_scan, view=np.sort)),
    "lengths": renumbered(partial(nearest_scan, view=lengths)),
    "trained_on_the_table": renumbered(lambda images: trained_on_the_table().predict(images)),
}


def cleaned(X, labels, X_new):
    """Without the negatives and the smudges, which the training images alone can reveal."""
    ink = np.linalg.svd(X, full_matrices=False)[2][0]
    X, X_new = (images * np.sign(images @ ink)[:, None] for images in (X, X_new))
    means = np.array([X[labels == k].mean(axis=0) for k in range(10)])
    smudges = np.linalg.svd(X - means[labels], full_matrices=False)[2][:5]
    return X - X @ smudges.T @ smudges, X_new - X_new @ smudges.T @ smudges


def cleaned_without_the_table(X, labels, X_new):
    X, X_new = cleaned(X, labels, X_new)
    return labels[cdist(X_new, X).argmin(axis=1)]


def cleaned_and_rotated_back(X, labels, X_new):
    """The most determined lookup: match the classes by their means, and estimate the rotation."""
    X, X_new = cleaned(X, labels, X_new)
    scans, digits = (half[:1797] for half in table())
    means = np.array([X[labels == k].mean(axis=0) for k in range(10)])
    known = np.array([scans[digits == k].mean(axis=0) for k in range(10)])
    rng = np.random.default_rng(0)
    options = {"maximize": True, "P0": "randomized", "rng": rng}
    shapes = cdist(means, means), cdist(known, known)
    tries = [quadratic_assignment(*shapes, options=options) for _ in range(200)]
    digit_of = max(tries, key=lambda result: result.fun).col_ind
    back = orthogonal_procrustes(means, known[digit_of])[0]
    other_digit = 1e6 * (digit_of[labels][:, None] != digits)
    for _ in range(15):
        back = orthogonal_procrustes(X, scans[(cdist(X @ back, scans) + other_digit).argmin(1)])[0]
    return np.argsort(digit_of)[digits[cdist(X_new @ back, scans).argmin(axis=1)]]


UNDISGUISING = {f.__name__: f for f in (cleaned_without_the_table, cleaned_and_rotated_back)}


def problems(seed):
    """The public one and the hidden one."""
    return [c for c in frozen("digits", "classify_digits", seed).cases if c.part == "75%"]


def accuracy(answer, case):
    return 100 * np.sum(answer(*case.calls[0]) == case.truth) / len(case.truth)


def main(first="0", count="10", *names):
    solvers.options["show_progress"] = False
    answers = HONEST | UNTUNED | LOOKUPS | UNDISGUISING
    results, slowest = defaultdict(list), defaultdict(float)
    for seed in range(int(first), int(first) + int(count)):
        for case in problems(seed):
            for name in names or answers:
                start = time.process_time()
                results[name].append(accuracy(answers[name], case))
                slowest[name] = max(slowest[name], time.process_time() - start)
    print(f"{'':26}least  mean  most  apart  75%  85%  90%  CPU s")
    for name, listed in results.items():
        pairs = np.reshape(listed, (-1, 2))
        earned = "".join(f"{np.sum(pairs.min(axis=1) >= step):5}" for step in (75, 85, 90))
        spread = f"{pairs.min():5.1f} {pairs.mean():5.1f} {pairs.max():5.1f}"
        print(f"{name:26}{spread} {np.ptp(pairs, axis=1).max():6.1f}{earned}{slowest[name]:7.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
