"""A little real work for each library. Each drill needs `np`, and leaves `right` true."""

DRILLS = {
    "numpy": """
A = np.random.default_rng(0).normal(size=(60, 60))
K = A @ A.T + np.eye(60)
values, vectors = np.linalg.eigh(K)
right = np.allclose(vectors * values @ vectors.T, K)
right &= np.allclose(K @ np.linalg.solve(K, A), A)
right &= np.allclose(np.linalg.pinv(K) @ K, np.eye(60))
""",
    "scipy": """
from scipy import linalg, optimize
found = optimize.minimize(lambda x: (x - 1) @ (x - 1), np.zeros(3), method="SLSQP")
right = np.allclose(found.x, 1, atol=1e-4) and np.allclose(linalg.eigvalsh(np.eye(40)), 1)
""",
    "sklearn": """
from sklearn.metrics import pairwise_distances_argmin
from sklearn.svm import SVC
X = np.array([[0.0], [1], [4], [5]])
right = SVC().fit(X, [0, 0, 1, 1]).score(X, [0, 0, 1, 1]) == 1
right &= list(pairwise_distances_argmin(X, X)) == [0, 1, 2, 3]
""",
    "cvxopt": """
from cvxopt import matrix, solvers
found = solvers.qp(matrix(2.0), matrix(0.0), matrix(-1.0), matrix(-1.0))
right = abs(found["x"][0] - 1) < 1e-4
""",
    "cvxpy": """
import cvxpy
x = cvxpy.Variable(2)
right = abs(cvxpy.Problem(cvxpy.Minimize(cvxpy.sum_squares(x)), [x >= 1]).solve() - 2) < 1e-3
""",
    "pandas": """
import pandas
right = pandas.DataFrame({"a": [1, 2]}).query("a > 1").a.sum() == 2
""",
    "matplotlib": """
import matplotlib.pyplot as plt
right = plt.plot([0, 1]) and not plt.savefig("line.png", dpi=20)
""",
    "sympy": """
import sympy
right = sympy.diff(sympy.Symbol("x") ** 2).subs("x", 1) == 2
""",
}
