from collections import Counter
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("poly_features")


def monomials(X: Array, degree: int) -> tuple[Array, Array]:
    """Each monomial's column, and how often it occurs in the expansion."""
    padded = np.insert(X, 0, 1, axis=1)
    picks = list(combinations_with_replacement(range(padded.shape[1]), degree))
    counts = [factorial(degree) / prod(map(factorial, Counter(p).values())) for p in picks]
    return padded[:, picks].prod(axis=2), np.array(counts)


@known.mistake("The monomials are right, but each needs a weight. Expand (1 + xz)² and compare.")
def no_weights(X: Array, degree: int) -> Array:
    return monomials(X, degree)[0]


@known.mistake("A weight appears twice in φ(x)·φ(z): once with x and once with z.")
def weights_not_rooted(X: Array, degree: int) -> Array:
    columns, counts = monomials(X, degree)
    return columns * counts


@known.mistake("The constant x₀ = 1 is picked m₀ times too. Is m₀! in your denominator?")
def picks_of_the_constant_ignored(X: Array, degree: int) -> Array:
    columns, counts = monomials(X, degree)
    picks = combinations_with_replacement(range(X.shape[1] + 1), degree)
    return np.asarray(columns * np.sqrt(counts * [factorial(p.count(0)) for p in picks]))


@known.mistake("The constant is a monomial too. What is the kernel at x = z = 0?")
def no_constant_column(X: Array, degree: int) -> Array:
    columns, counts = monomials(X, degree)
    return (columns * np.sqrt(counts))[:, 1:]


@known.mistake(
    "The inner products are right, but x₁x₂ and x₂x₁ are one monomial. "
    "Keep one copy, and let its weight stand for the rest."
)
def repeated_monomials(X: Array, degree: int) -> Array:
    padded = np.insert(X, 0, 1, axis=1)
    return np.asarray(padded[:, list(product(range(padded.shape[1]), repeat=degree))].prod(axis=2))


@known.mistake("Powers of single features are not enough. The expansion has x₁x₂ as well.")
def no_cross_terms(X: Array, degree: int) -> Array:
    powers = [np.sqrt(comb(degree, k)) * X**k for k in range(1, degree + 1)]
    return np.column_stack([np.ones(len(X)), *powers])


@known.mistake("That is the map for degree 2. Other degrees have other monomials and weights.")
def always_quadratic(X: Array, degree: int) -> Array:
    columns, counts = monomials(X, 2)
    return columns * np.sqrt(counts)


@known.mistake("√2 is right for degree 2 only. In how many orders can the factors be picked?")
def root_two_everywhere(X: Array, degree: int) -> Array:
    columns, counts = monomials(X, degree)
    return columns * np.sqrt(np.minimum(counts, 2))


@known.mistake(
    "Of these cases, it works only for two input features at degree 2. X may have any number.",
    by_pattern=True,
)
def two_inputs_only(X: Array, degree: int) -> Array:
    a, b = X.T
    return np.column_stack([np.ones(len(X)), a * a, b * b, np.sqrt(2) * np.array([a, b, a * b]).T])


@known.mistake(
    "That is the map of (x·z)^degree. The 1 in the kernel brings every lower degree too."
)
def top_degree_only(X: Array, degree: int) -> Array:
    columns, counts = monomials(X, degree)
    picks = combinations_with_replacement(range(X.shape[1] + 1), degree)
    return np.asarray((columns * np.sqrt(counts))[:, [0 not in pick for pick in picks]])


@known.mistake(
    "Your weights depend only on a monomial's degree. x₁x₂ arises in more orders than x₁² does."
)
def weights_by_degree_only(X: Array, degree: int) -> Any:
    picks = combinations_with_replacement(range(X.shape[1] + 1), degree)
    return monomials(X, degree)[0] * np.sqrt([comb(degree, pick.count(0)) for pick in picks])


@known.mistake(
    "Your weights count the orders of the features alone. The constant's picks can go among them "
    "too."
)
def constant_not_placed(X: Array, degree: int) -> Any:
    columns, counts = monomials(X, degree)
    picks = combinations_with_replacement(range(X.shape[1] + 1), degree)
    return columns * np.sqrt(counts / [comb(degree, pick.count(0)) for pick in picks])


@known.mistake(
    "Degree 2 is right, and only other degrees go wrong. At degree 3, x₁²x₂ arises in 3 orders and "
    "x₁x₂x₃ in 6. Do your weights, and your list of monomials, allow for that?",
    by_pattern=True,
)
def only_degree_two_is_right(X: Array, degree: int) -> Any:
    columns, counts = monomials(X, degree)
    return columns * np.sqrt(counts * degree / 2)
