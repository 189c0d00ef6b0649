from typing import Any

from autograder.authoring import Case, Draw, Frozen, at_each_point, law, planted, show, small


def linear(draw: Draw) -> Case:
    best = planted.optimum(draw)
    scores, sideways = draw(small.points(most=4)).T
    Z = best.plane.points(scores / best.plane.length, sideways)
    note = f"K_new is the linear kernel of the new points {show(Z)} with {show(best.X)}"
    facts = best.facts | {"Z": Z, "scores": scores}
    return Case(small.tidy(Z @ best.X.T), best.alpha, best.y, best.b, facts=facts, note=note)


@law(linear)
def same_as_the_primal(got: Any, case: Frozen) -> None:
    """With the linear kernel and an optimal alpha, the scores are those of the best plane."""
    at_each_point(got, case.scores, case.Z, "score")
