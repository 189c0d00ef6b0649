"""Optima that test how a free intercept is found from the multipliers."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from autograder.authoring import Rng

from ._formulation import Formulation, Loss
from ._problems import Optimum, optimum

PROMISED = 1e-3  # by the notebook, between a bound and a multiplier that is off it


def with_b_from(svm: Formulation, rng: Rng, n: int, d: int, side: int) -> Optimum:
    """The first tight constraint is on that side, or in a tube on that edge."""
    while True:
        best = optimum(svm, rng, n, d)
        signs, tight = best.problem.signs, best.problem.tight(best.alpha)
        has_idle_point = side in signs[best.alpha == 0]
        if side in signs[tight[:1]] and (has_idle_point or svm.loss is not Loss.SQUARED_HINGE):
            return best


def extremes(svm: Formulation, rng: Rng) -> Iterator[tuple[str, Optimum]]:
    if svm.loss is Loss.SQUARED_HINGE:
        yield "every multiplier is far below its cost", _below_its_cost(svm, rng)
        yield "every multiplier is 0 or above its cost", _above_its_cost(svm, rng)
    elif svm.loss is not Loss.SQUARED:
        for side in (1, -1):
            yield "b rests on one side alone, with small costs", _lopsided(svm, rng, side)


def _below_its_cost(svm: Formulation, rng: Rng) -> Optimum:
    while True:
        problem = optimum(svm, rng, 5, 2).problem
        C, margin = 0 * problem.C + 2, np.round(problem.margin / 10, 2)
        best = Optimum.of(replace(problem, C=C, margin=margin))
        if best.alpha[best.alpha > 0].min() > 2 * PROMISED:
            return best


def _above_its_cost(svm: Formulation, rng: Rng) -> Optimum:
    while True:
        problem = optimum(svm, rng, 5, 2).problem
        best = Optimum.of(replace(problem, margin=10 * problem.margin))
        if (best.mu[best.alpha > 0] < 0).all():
            return best


def _lopsided(svm: Formulation, rng: Rng, side: int) -> Optimum:
    """On a line, since there few constraints are tight."""
    while True:
        best = optimum(svm, rng, 7, 1)
        problem, tight = best.problem, best.problem.tight(best.alpha)
        # With one cost, the two that are tight add up to it, so both cannot be over half.
        are_high = (best.alpha > best.mu)[tight].all() or not svm.own_costs
        if (problem.signs[tight] == side).all() and are_high:
            return Optimum.of(replace(problem, X=4 * problem.X, C=problem.C / 16))
