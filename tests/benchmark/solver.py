"""The reference solver, beside LIBSVM and cvxopt."""

import numpy as np
from cvxopt import matrix, solvers
from sklearn.svm import SVC

import svm_reference as reference
from tests.benchmark.timing import seconds


def solver():
    print(f"{'n':>6}{'reference':>12}{'LIBSVM':>12}{'cvxopt':>12}   (ms; RBF kernel, C = 2)")
    for n in (10, 30, 100, 300, 1000, 2000):
        rng = np.random.default_rng(n)
        y = np.resize([1.0, -1.0], n)
        X = rng.normal(size=(n, 5)) + y[:, None] / 2
        K = reference.rbf_kernel(X, X, 0.3)
        qp = list(map(matrix, reference.dual_qp(K, y, 2)))
        repeats = 5 if n < 1000 else 1
        times = (
            seconds(reference.solve_dual, K, y, 2, repeats=repeats),
            seconds(SVC(C=2, kernel="precomputed").fit, K, y, repeats=repeats),
            seconds(solvers.qp, *qp, options={"show_progress": False}, repeats=repeats),
        )
        print(f"{n:6}" + "".join(f"{1000 * t:12.1f}" for t in times))
