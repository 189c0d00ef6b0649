from typing import Any

from autograder.authoring import Case, Draw, Frozen, WrongAt, law, number, planted, small, within

from ..judges.recover_bias import violations, worst_point


def optimal(draw: Draw, *, free: bool) -> Case:
    best, noise = planted.optimum(draw, free=free), draw(small.one_of(0, 2e-11))
    at_zero, at_c = best.alpha == 0, best.alpha == best.C
    alpha = best.alpha + noise * best.C * (at_zero * 1.0 - at_c)  # as a solver leaves it
    facts = best.facts | {"margins": best.margins, "kinds": 1 - at_zero + at_c}
    return Case(alpha, best.K, best.y, best.C, facts=facts, note=best.note)


def require_kkt(got: Any, case: Frozen) -> None:
    b = number(got, "b")
    margins = case.margins + case.y * (b - case.b)
    if not within(violations(margins, case.kinds), 1e-3):
        message, i = worst_point(b, margins, case.kinds)
        raise WrongAt(message, case.X[i], b=b, form=b)


@law(lambda draw: optimal(draw, free=True), part="free support vectors")
def KKT_at_the_optimum(got: Any, case: Frozen) -> None:
    """With the right b, every point with 0 < alpha < C lies on its margin."""
    require_kkt(got, case)


@law(lambda draw: optimal(draw, free=False), part="no free support vector")
def KKT_with_no_free_point(got: Any, case: Frozen) -> None:
    """With a right b, y·f ≥ 1 wherever alpha = 0, and y·f ≤ 1 wherever alpha = C."""
    require_kkt(got, case)
