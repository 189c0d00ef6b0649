from collections.abc import Iterator

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.dual_qp import same_problem
from ._dual_qp_mistakes import Program, known, program
from ._problems import penalty, problem

exercise = Exercise(reference.dual_qp, points={"objective": 2, "constraints": 2})
exercise.judge(same_problem)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    x, y = np.array([1.0, 2, 3]), np.array([-1.0, 1, 1])
    for part in exercise.parts:
        yield Case(np.outer(x, x), y, 0.5, part=part, public=True, note="the docstring's example")
        for n, C in ((4, 0.3), (8, 2.6)):
            yield Case(*problem(rng, n), C, part=part, public=True)
        yield Case(*problem(rng, 5), penalty(rng), part=part)


@exercise.right
def for_cvxopt(K: Array, y: Array, C: float) -> Program:
    from cvxopt import matrix

    return tuple(map(matrix, program(K + 1e-5 * np.eye(len(y)), y, C)))


@exercise.right
def scaled_and_reordered(K: Array, y: Array, C: float) -> Program:
    P, q, G, h, A, b = program(K, y, C)
    return 2 * P, 2 * q[:, None], G[::-1] / C, list(h[::-1] / C), -A[0], [b]


@exercise.right
def inequalities_only(K: Array, y: Array, C: float) -> Program:
    P, q, G, h, _, _ = program(K, y, C)
    return P, q, np.vstack([G, y, -y, -q]), [*h, 0, 0, len(y) * C], None, None
