from typing import Any

from autograder.authoring import Case, Draw, Frozen, close, law, planted


def optimal(draw: Draw) -> Case:
    best = planted.optimum(draw)
    return Case(best.alpha, best.X, best.y, facts=best.facts, note="alpha is optimal")


@law(optimal)
def stationarity(got: Any, case: Frozen) -> None:
    """An optimal alpha gives the w that minimises the primal."""
    close(got, case.w, "Your w")
