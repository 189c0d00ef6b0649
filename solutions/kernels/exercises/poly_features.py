from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

import numpy as np

import svm_reference as reference
from autograder.authoring import (
    Array,
    Case,
    Exercise,
    Rng,
)

from ..judges.poly_features import reproduces_the_kernel

exercise = Exercise(
    reference.poly_features, points={"degree 2": 2, "any degree": 3}, keep_result=False
)
exercise.judge(reproduces_the_kernel)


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


def monomials(X: Array, degree: int) -> tuple[Array, Array]:
    """Each monomial's column, and how often it occurs in the expansion."""
    padded = np.insert(X, 0, 1, axis=1)
    picks = list(combinations_with_replacement(range(padded.shape[1]), degree))
    counts = [factorial(degree) / prod(map(factorial, Counter(p).values())) for p in picks]
    return padded[:, picks].prod(axis=2), np.array(counts)


@exercise.right
def by_counting_the_expansion(X: Array, degree: int) -> list[list[float]]:
    seen = Counter(tuple(sorted(p)) for p in product(range(X.shape[1] + 1), repeat=degree))
    return [[k**0.5 * prod([*x, 1.0][i] for i in p) for p, k in seen.items()] for x in X]


@exercise.right
def in_a_reflected_basis(X: Array, degree: int) -> Array:
    columns, counts = monomials(X, degree)
    mirror = np.eye(len(counts)) - 2 / len(counts)
    return np.asarray(columns * np.sqrt(counts) @ mirror)


@exercise.mistake("The monomials are right, but each needs a weight. Expand (1 + xz)² and compare.")
def no_weights(X: Array, degree: int) -> Array:
    return monomials(X, degree)[0]


@exercise.mistake("A weight appears twice in φ(x)·φ(z): once with x and once with z.")
def weights_not_rooted(X: Array, degree: int) -> Array:
    columns, counts = monomials(X, degree)
    return columns * counts


@exercise.mistake("The constant x₀ = 1 is picked m₀ times too. Is m₀! in your denominator?")
def picks_of_the_constant_ignored(X: Array, degree: int) -> Array:
    columns, counts = monomials(X, degree)
    picks = combinations_with_replacement(range(X.shape[1] + 1), degree)
    return np.asarray(columns * np.sqrt(counts * [factorial(p.count(0)) for p in picks]))


@exercise.mistake("The constant is a monomial too. What is the kernel at x = z = 0?")
def no_constant_column(X: Array, degree: int) -> Array:
    columns, counts = monomials(X, degree)
    return (columns * np.sqrt(counts))[:, 1:]


@exercise.mistake(
    "The inner products are right, but x₁x₂ and x₂x₁ are one monomial. "
    "Keep one copy, and let its weight stand for the rest."
)
def repeated_monomials(X: Array, degree: int) -> Array:
    padded = np.insert(X, 0, 1, axis=1)
    return np.asarray(padded[:, list(product(range(padded.shape[1]), repeat=degree))].prod(axis=2))


@exercise.mistake("Powers of single features are not enough. The expansion has x₁x₂ as well.")
def no_cross_terms(X: Array, degree: int) -> Array:
    powers = [np.sqrt(comb(degree, k)) * X**k for k in range(1, degree + 1)]
    return np.column_stack([np.ones(len(X)), *powers])


@exercise.mistake("That is the map for degree 2. Other degrees have other monomials and weights.")
def always_quadratic(X: Array, degree: int) -> Array:
    columns, counts = monomials(X, 2)
    return columns * np.sqrt(counts)


@exercise.mistake("√2 is right for degree 2 only. In how many orders can the factors be picked?")
def root_two_everywhere(X: Array, degree: int) -> Array:
    columns, counts = monomials(X, degree)
    return columns * np.sqrt(np.minimum(counts, 2))


@exercise.mistake(
    "Of these cases, it works only for two input features at degree 2. X may have any number.",
    by_pattern=True,
)
def two_inputs_only(X: Array, degree: int) -> Array:
    a, b = X.T
    return np.column_stack([np.ones(len(X)), a * a, b * b, np.sqrt(2) * np.array([a, b, a * b]).T])


@exercise.mistake(
    "That is the map of (x·z)^degree. The 1 in the kernel brings every lower degree too."
)
def top_degree_only(X: Array, degree: int) -> Array:
    columns, counts = monomials(X, degree)
    picks = combinations_with_replacement(range(X.shape[1] + 1), degree)
    return np.asarray((columns * np.sqrt(counts))[:, [0 not in pick for pick in picks]])
