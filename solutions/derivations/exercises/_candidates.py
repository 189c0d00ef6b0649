"""An optimum, spoilt so that within one KKT condition just one clause breaks."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from autograder.authoring import Array

from ._formulation import Intercept, Loss
from ._problems import Optimum

Spoilt = Iterator[tuple[str, Optimum]]  # each with a note of what was done


def infeasible(best: Optimum, by: float) -> Spoilt:
    problem = best.problem
    for i in _furthest_out(best):
        yield _moved(best, "xi", i, -by)
    if problem.loss is Loss.SQUARED:
        yield _moved(best, "xi", 0, by)
        return
    for k in sorted(_on_each_side(best, best.room), key=lambda k: best.room[k]):
        yield _moved(best, "alpha", k, -by)
    if not problem.loss.is_quadratic:
        yield _moved(best, "xi", _idle(best), -by)
        capped = int(best.xi.argmax())
        # In a tube, it is the point's other multiplier that takes it over its cap.
        own = np.flatnonzero(problem.owners[:, capped])
        yield _moved(best, "alpha", int(own[best.alpha[own].argmin()]), by)


def not_optimal(best: Optimum, by: float) -> Spoilt:
    """Each equation is missed on either side, for a check that forgets an absolute value."""
    problem = best.problem
    for change in (-by, by):
        yield _moved(best, "w", len(best.w) - 1, change)
        if problem.intercept is Intercept.PENALISED:
            yield f"an optimum, with {change:g} added to b", replace(best, b=best.b + change)
    for k in _on_each_side(best, best.alpha) if problem.intercept is Intercept.FREE else ():
        note, spoilt = _moved(best, "alpha", k, -by)
        xi = spoilt.alpha / (2 * problem.costs) if problem.loss.is_quadratic else best.xi
        yield (
            f"{note}, and the rest to match",
            replace(spoilt, w=spoilt.alpha @ problem.pulls, xi=xi),
        )
    one, other = _furthest_out(best)
    yield _moved(best, "xi", one, by)
    yield _moved(best, "xi", other, -by)
    yield _moved(best, "xi", _idle(best), by)


def misleading(best: Optimum, by: float) -> Spoilt:
    """For a check that sums its errors, or has a clause under the wrong key or of another SVM."""
    zigzag, across = (-1.0) ** np.arange(len(best.w)), np.zeros(len(best.w))
    across[:2] = -best.w[1], best.w[0]
    yield "an optimum, with w moved", replace(best, w=best.w + by * zigzag)
    yield "an optimum, with w turned", replace(best, w=best.w + 5 * by * across)
    if best.problem.intercept is Intercept.FREE:
        yield _moved(best, "alpha", int(best.alpha.argmax()), -by)
    if best.problem.loss is Loss.SQUARED_HINGE:
        yield _moved(best, "xi", _idle(best), -by)


def _idle(best: Optimum) -> int:
    """The point that pulls least."""
    return int(abs(best.alpha @ best.problem.owners).argmin())


def _furthest_out(best: Optimum) -> list[int]:
    """For each sign, the point whose tight constraint needs the most slack."""
    needed = best.problem.shortfalls(best.w, best.b)
    return [k % len(best.xi) for k in _on_each_side(best, needed)]


def _on_each_side(best: Optimum, values: Array) -> list[int]:
    """Of the constraints of each sign, the one with the largest value."""
    return [int(np.where(best.problem.signs == s, values, -np.inf).argmax()) for s in (1, -1)]


def _moved(best: Optimum, name: str, i: int, by: float) -> tuple[str, Optimum]:
    values = getattr(best, name).copy()
    values[i] += by
    return f"an optimum, with {by:g} added to {name}[{i}]", replace(best, **{name: values})
