from typing import Any

from autograder.authoring import Case, Draw, Frozen, assume, law, planted, show, small


def general(draw: Draw) -> Case:
    K, y, C, facts = planted.solver_problem(draw, intercept=False)
    return Case(K, y, C, facts=facts, note=f"{len(y)} points")


def in_the_plane(draw: Draw) -> Case:
    """Moved so that the best plane passes through the origin, where it needs no intercept."""
    best = planted.optimum(draw)
    X = small.tidy(best.X - best.plane.offset * best.plane.unit)
    assume(abs(X).sum(axis=1).all())  # a step divides by K[i, i]
    facts = planted.solver_facts(X, best.y, best.alpha, best.margins, 0.0) | {"X": X, "w": best.w}
    note = f"K is the linear kernel of the points {show(X)}"
    return Case(small.tidy(X @ X.T), best.y, best.C, facts=facts, note=note)


@law(general, small_cases=in_the_plane, frozen=1)
def strong_duality(got: Any, case: Frozen) -> None:
    """The best alpha is in the box, and its dual value reaches the least primal value."""
    planted.require_the_optimum(got, case, equality=False)
