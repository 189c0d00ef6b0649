from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import comb, prod

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.poly_features import reproduces_the_kernel
from ._poly_features_mistakes import known, monomials

exercise = Exercise(
    reference.poly_features, points={"degree 2": 2, "any degree": 3}, keep_result=False
)
exercise.judge(reproduces_the_kernel)
exercise.include(known)


def two_calls(X: Array, Z: Array, degree: int, public: bool, note: str = "") -> Case:
    points = np.vstack([X, Z])
    facts = {
        "gram": reference.poly_kernel(points, points, degree),
        "columns": comb(X.shape[1] + degree, degree),
    }
    part = "degree 2" if degree == 2 else "any degree"
    return Case(X, degree, again=[(Z, degree)], part=part, public=public, facts=facts, note=note)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    X, Z = np.array([[1.0, 2], [0, 3]]), np.array([[3.0, -1]])
    yield two_calls(X, Z, 2, True, "small enough to do by hand")
    yield two_calls(np.array([[2.0], [-1]]), np.array([[3.0]]), 3, True, "one input feature")
    for d, degree in [(3, 2), (2, 1), (3, 4)]:
        yield two_calls(rng.normal(size=(2, d)).round(1), rng.normal(size=(3, d)), degree, True)
    for d, degree in [(1, 2), (5, 2), (4, 3), (2, 5)]:
        yield two_calls(rng.normal(size=(4, d)), rng.normal(size=(2, d)), degree, False)


@exercise.right
def by_counting_the_expansion(X: Array, degree: int) -> list[list[float]]:
    seen = Counter(tuple(sorted(p)) for p in product(range(X.shape[1] + 1), repeat=degree))
    return [[k**0.5 * prod([*x, 1.0][i] for i in p) for p, k in seen.items()] for x in X]


@exercise.right
def in_a_reflected_basis(X: Array, degree: int) -> Array:
    columns, counts = monomials(X, degree)
    mirror = np.eye(len(counts)) - 2 / len(counts)
    return np.asarray(columns * np.sqrt(counts) @ mirror)
