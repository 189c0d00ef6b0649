from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.primal_qp import CONSTRAINTS, OBJECTIVE, judge
from ._planes import separated
from ._primal_qp_mistakes import known, program

exercise = Exercise(reference.primal_qp, points={OBJECTIVE: 1, CONSTRAINTS: 2})
exercise.judge(judge)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    # Always separable, since any two infeasible problems are the same problem. With n ≤ d no
    # constraint follows from the others, so none can be left out.
    X, y = np.array([[3.0, 4], [0, -1]]), np.array([1.0, -1])
    for part, sizes in ((OBJECTIVE, [(5, 3), (3, 5)]), (CONSTRAINTS, [(5, 3), (3, 5), (8, 2)])):
        yield Case(X, y, part=part, public=True, note="two points")
        for n, d in sizes:
            yield Case(*separated(rng, n, d, 0.5)[:2], part=part, public=n == 5)


@exercise.right
def with_lists(X: Array, y: Array) -> Any:
    size = len(X[0]) + 1
    Q = [[int(i == j > 0) for j in range(size)] for i in range(size)]
    A = [[label, *(label * x)] for x, label in zip(X, y, strict=True)]
    return Q, [0] * size, A, [1] * len(A)


@exercise.right
def scaled_reversed_and_jittered(X: Array, y: Array) -> Any:
    Q, p, A, c = program(X, y)
    return 2 * Q + 1e-8 * np.eye(len(Q)), p[:, None], 3 * A[::-1], 3 * c[:, None]
