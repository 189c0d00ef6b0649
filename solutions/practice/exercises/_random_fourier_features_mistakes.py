from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("random_fourier_features")


def waves(X: Array, spread: float, count: int, seed: int | None, turn: float = 2 * np.pi) -> Any:
    rng = np.random.default_rng(seed)
    angles = X @ rng.normal(scale=spread, size=(X.shape[1], count))
    return np.cos(angles + rng.uniform(0, turn, count)) * (2 / count) ** 0.5


@known.mistake(
    "Two calls with one seed do not share a map, as training and test points must. To find out "
    "why, call your function twice on the same X with seed 0. If the results differ, some draw "
    "does not come from `seed`. If they agree, a row's features depend on the other rows, on "
    "their number or on its place among them."
)
def seed_unused(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    return waves(X, (2 * gamma) ** 0.5, n_features, None)


@known.mistake("Your features do not depend on `seed`. Start your generator from it.")
def seed_fixed(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    return waves(X, (2 * gamma) ** 0.5, n_features, 42)


@known.mistake(
    "The lengths are right, but similarity fades at the wrong rate. The frequencies must be "
    "independent and normal, with mean 0 and variance 2·gamma. Check the distribution, and "
    "whether your generator takes a variance or a standard deviation."
)
def wrong_spread(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    return waves(X, gamma**0.5, n_features, seed)


@known.mistake("φ(x)·φ(x) should be near k(x, x) = 1. What is the factor in front of the waves?")
def wrong_length(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    return waves(X, (2 * gamma) ** 0.5, n_features, seed) / 2**0.5


@known.mistake(
    "φ(x)·φ(x) changes with x. Has each cosine either the sine of the same frequency beside it, "
    "or a phase of its own that is uniform over a whole turn?"
)
def no_phase(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    return waves(X, (2 * gamma) ** 0.5, n_features, seed, turn=0)


@known.mistake(
    "You return twice n_features columns. If each frequency gives a cosine and a sine, how many "
    "frequencies do you need?"
)
def twice_the_columns(X: Array, gamma: float, n_features: int, seed: int) -> Any:
    return waves(X, (2 * gamma) ** 0.5, 2 * n_features, seed)
