"""Optimal alphas on which careless rules for b go wrong."""

from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Rng

from ._problems import penalty, problem

FREE, NO_FREE = "free support vectors", "no free support vector"


def noisy(rng: Rng, alpha: Array, K: Array, y: Array, C: float, **options: Any) -> Case:
    """An interior-point solver never quite reaches a bound."""
    noise = C * rng.uniform(1e-12, 9e-11, len(y)) * ((alpha == 0) * 1.0 - (alpha == C))
    return case_for(alpha + noise, K, y, C, note="no alpha is exactly 0 or C", **options)


def optimum(rng: Rng, n: int, part: str) -> tuple[Array, Array, Array, float]:
    """One with alphas at both bounds."""
    while True:
        (K, y), C = problem(rng, n), penalty(rng) / (1 if part == FREE else 5)
        alpha = reference.solve_dual(K, y, C)
        room = np.minimum(alpha, C - alpha)
        if room.any() != (part == FREE) or alpha.all() or alpha.max() < C:
            continue
        if _defeats_guesses(alpha, K, y, part) and (room[room > 0] > 0.02 * C).all():
            return alpha, K, y, C


def free_in_one_class(rng: Rng) -> tuple[Array, Array, Array, float]:
    """Capped points come first and last, and the points at a bound leave b well off their middle.

    Random problems are seldom like this, so the points are moved to the scores that they need.
    """
    y = np.array([-1.0, 1, 1, 1, -1, 1, -1])
    while True:
        C, share = round(rng.uniform(2.1, 2.9), 2), rng.uniform(0.3, 0.45)
        alpha = C * np.array([1, share, 0, 1 - share, 0, 1, 1])
        margins = rng.uniform([-1, 1, 1.8, 1, 1.2, 0.6, -1], [0, 1, 3, 1, 1.4, 0.8, 0])
        b, length = rng.choice([-1, 1]) * rng.uniform(0.4, 1.5), np.sqrt(max(alpha @ margins, 0))
        if length < 0.5:
            continue
        across = rng.normal(size=len(y))
        across[-1] -= (alpha * y) @ across / (alpha[-1] * y[-1])
        X = np.column_stack([(y * margins - b) / length, across])
        if _defeats_guesses(alpha, X @ X.T, y, FREE):
            return alpha, X @ X.T, y, C


def all_four_kinds(rng: Rng) -> tuple[Array, Array, Array, float]:
    """No free point. A capped point is b's highest floor, and one at 0 is its lowest ceiling.

    Random problems are seldom like this, so the points at 0 are moved to the votes they need.
    """
    y = np.array([1.0, 1, -1, -1, -1, 1, 1, 1, 1])
    while True:
        X, C = rng.normal(0.8, 1, (len(y), 2)), penalty(rng) / 2
        alpha = np.where(np.arange(len(y)) < 4, C, 0.0)
        w = (alpha * y) @ X
        votes = y - X @ w
        wanted = votes[2:4].max() + np.append(0.2, -rng.uniform(0.2, 1, 4))
        if w @ w > 0.1 and votes[:2].min() > wanted[0] + 0.2:
            X[4:] += np.outer(votes[4:] - wanted, w) / (w @ w)
            if _defeats_guesses(alpha, X @ X.T, y, NO_FREE):
                rows = rng.permutation(len(y))
                return alpha[rows], X[rows] @ X[rows].T, y[rows], C


def _defeats_guesses(alpha: Array, K: Array, y: Array, part: str) -> bool:
    """Whether neither 0 nor a careless average is an optimal b."""
    (low, high), votes = reference.bias_interval(alpha, K, y), votes_of(alpha, K, y)
    median = [np.median(votes)] if part == NO_FREE else []  # else it is often a free point's
    guesses = np.array([0, votes.mean(), votes[alpha > 0].mean(), *median])
    return bool(abs(guesses - guesses.clip(low, high)).min() > 0.02)


def case_for(alpha: Array, K: Array, y: Array, C: float, **options: Any) -> Case:
    facts = {
        "optimal": reference.bias_interval(alpha, K, y),
        "scores": K @ (alpha * y),
        "kinds": (alpha > 1e-6 * C).astype(int) + (alpha > (1 - 1e-6) * C),
    }
    return Case(alpha, K, y, C, facts=facts, **options)


def votes_of(alpha: Array, K: Array, y: Array) -> Array:
    return y - K @ (alpha * y)


def is_free(alpha: Array, C: float) -> Any:
    return np.minimum(alpha, C - alpha) > 1e-6 * C
