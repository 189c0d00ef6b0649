from typing import Any

from autograder.authoring import Array, Frozen, array, nearest, require_optimal, shortfall


def optimal(got: Any, case: Frozen) -> None:
    alpha = array(got, case.y.shape, "alpha")
    require_optimal(alpha, case, equality=False, mistake=symptom(alpha, case))


def symptom(alpha: Array, case: Frozen) -> str:
    others = {"times_the_labels": case.centre * case.y, **case.nearby}
    weights = {name: case.root @ other for name, other in others.items()}
    name = nearest(case.root @ alpha, case.root @ case.centre, weights, share=0.2)
    if name and len(alpha) > 2:  # with only two entries, an unfinished alpha may lie near anything
        return name
    if alpha.min() < -1e-3 * case.largest:
        return "no_floor"
    if alpha.max() > case.C + 1e-3 * case.largest:
        return "no_ceiling"
    if not (alpha % 1).any() and (alpha % case.C).any():
        return "whole_numbers"
    is_no_gain = shortfall(alpha, case) > 0.99 * case.optimum
    return "steps_go_downhill" if is_no_gain else "short_of_the_top"
