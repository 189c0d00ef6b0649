from typing import Any

from autograder.authoring import Case, Draw, Frozen, Wrong, entries, law, small, truth

from ._primal import solved

TOL = 1e-4


def optimal(draw: Draw, example: Frozen) -> Case:
    best = solved(draw, example)
    return best.case(best.w, best.b, best.xi, best.multipliers, TOL)


def require(got: Any, *keys: str) -> None:
    for key, said in zip(keys, entries(got, *keys), strict=True):
        if not truth(said, repr(key)):
            raise Wrong(f"{key!r} is False, but this is an optimum.", form=key)


@law(optimal, part="feasibility", frozen=1)
def an_optimum_is_feasible(got: Any, case: Frozen) -> None:
    """An optimum and its Lagrange multipliers meet the constraints of the primal and the dual."""
    require(got, "primal_feasibility", "dual_feasibility")


@law(optimal, part="optimality", frozen=1)
def KKT_is_necessary(got: Any, case: Frozen) -> None:
    """An optimum and its Lagrange multipliers meet stationarity and complementary slackness."""
    require(got, "stationarity", "complementary_slackness")


def with_other_weights(draw: Draw, example: Frozen) -> Case:
    best = solved(draw, example)
    w = best.w + draw(small.one_of(1, -1, 0.5))
    return best.case(w, best.b, best.xi, best.multipliers, TOL)


@law(with_other_weights, part="optimality", frozen=1)
def one_stationary_w(got: Any, case: Frozen) -> None:
    """Given the multipliers, L is stationary at only one w."""
    if truth(entries(got, "stationarity")[0], "'stationarity'"):
        raise Wrong("'stationarity' is True, but w has been moved off the optimum.", form=True)
