from typing import Any

from svmkit.authoring import Case, Draw, Frozen, law, planted


def general(draw: Draw) -> Case:
    K, y, C, facts = planted.solver_problem(draw, intercept=True)
    return Case(K, y, C, facts=facts, note=f"{len(y)} points")


def in_the_plane(draw: Draw) -> Case:
    best = planted.optimum(draw)
    return Case(best.K, best.y, best.C, facts=best.solver_facts, note=best.note)


@law(general, small_cases=in_the_plane, frozen=1)
def strong_duality(got: Any, case: Frozen) -> None:
    """The best alpha is feasible, and its dual value reaches the least primal value."""
    planted.require_the_optimum(got, case, equality=True)
