from typing import Any

import numpy as np

from svmkit.authoring import (
    Array,
    Case,
    Draw,
    Frozen,
    Wrong,
    array,
    law,
    planted,
    rows,
    show,
    unpack,
    within,
)


def program(got: Any) -> list[Any]:
    return unpack(got, "P", "q", "G", "h", "A", "b")


def with_rivals(draw: Draw) -> Case:
    best = planted.optimum(draw)
    furthest = best.alpha * (best.C / best.alpha.max())
    rivals = np.array([best.feasible(draw), best.alpha / 2, furthest])
    facts = best.facts | {"alpha": best.alpha, "rivals": rivals}
    return Case(best.K, best.y, best.C, facts=facts, note=best.note)


@law(with_rivals, part="objective")
def least_at_the_optimum(got: Any, case: Frozen) -> None:
    """No feasible alpha has a lower objective than the SVM's optimal alpha."""
    P, q, *_ = program(got)
    n = len(case.y)
    P, q = array(P, (n, n), "P"), array(q, (n,), "q")
    best, *others = (u @ P @ u / 2 + q @ u for u in (case.alpha, *case.rivals))
    jitter = 1e-3 * abs(q).max() * (case.alpha @ case.alpha + 0.01)
    if not within(best - min(others), jitter):
        raise Wrong(
            f"Your objective is {best:.5g} at the optimum, {show(case.alpha)}, but "
            f"{min(others):.5g} at {show(case.rivals[np.argmin(others)])}, which is feasible too."
        )


def with_candidates(draw: Draw) -> Case:
    best = planted.optimum(draw)
    alpha, group = best.feasible(draw), best.balanced[0]
    rest = np.where(group > 0, 0, alpha)
    lone = np.arange(len(alpha)) == group.argmax()
    feasible = [alpha, rest + best.C * group]
    infeasible = [
        ("has a negative entry", rest - best.C * group / 2),
        ("has an entry above C", rest + 1.5 * best.C * group),
        ("has y·alpha ≠ 0", rest + best.C * lone / 2),
        ("has y·alpha ≠ 0", rest + best.C * (group - lone / 2)),
    ]
    facts = {"X": best.X, "feasible": feasible, "infeasible": infeasible}
    return Case(best.K, best.y, best.C, facts=facts, note=best.note)


@law(with_candidates, part="constraints")
def feasible_set(got: Any, case: Frozen) -> None:
    """The constraints admit alpha exactly when 0 ≤ alpha ≤ C and y·alpha = 0."""
    _, _, G, h, A, b = program(got)
    equalities = rows(A, b, len(case.y), "A b")
    limits = np.vstack([rows(G, h, len(case.y), "G h"), equalities, -equalities])

    def admitted(alpha: Array) -> bool:
        return within(limits @ np.append(alpha, -1), 1e-5 * abs(limits).sum(axis=1) * (1 + case.C))

    for alpha in case.feasible:
        if not admitted(alpha):
            raise Wrong(f"alpha = {show(alpha)} is feasible, but your constraints rule it out.")
    for fault, alpha in case.infeasible:
        if admitted(alpha):
            raise Wrong(f"alpha = {show(alpha)} {fault}, but your constraints admit it.")
