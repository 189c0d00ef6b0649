from collections.abc import Callable
from typing import Any

import numpy as np

from svmkit.authoring import (
    Case,
    Draw,
    Frozen,
    Wrong,
    WrongAt,
    entries,
    law,
    planted,
    small,
    st,
    truth,
)

# Spoils an optimum's arguments at one point, in place, and says what it did.
Spoiler = Callable[[Draw, dict[str, Any], int], str]


def optimum_or(spoil: Spoiler) -> Callable[[Draw], Case]:
    def cases(draw: Draw) -> Case:
        best = planted.optimum(draw)
        values = {name: getattr(best, name) for name in ("X", "y", "C", "w", "b", "xi", "alpha")}
        i, tol = draw(st.sampled_from(range(9))) % len(best.y), draw(small.one_of(1e-6, 1e-8))
        holds, note = draw(st.sampled_from([True, False, False])), "an optimum"
        if not holds:
            note = f"an optimum, but {spoil(draw, values, i)}"
        facts = {"holds": holds, "spoiled": None if holds or spoil is unsettled else i}
        return Case(*values.values(), tol, facts=facts, note=note)

    return cases


def require_the_verdict(got: Any, case: Frozen) -> None:
    said = truth(entries(got, case.part)[0], repr(case.part))
    if said == case.holds:
        return
    message = f"{case.part!r} is {said}, but it should be {case.holds}."
    if case.spoiled is None:
        raise Wrong(message, form=said)
    raise WrongAt(message, case.X[case.spoiled], form=said)


def less_slack(draw: Draw, values: dict[str, Any], i: int) -> str:
    values["xi"][i] -= 0.25
    return f"xi[{i}] is lowered by 0.25"


def out_of_the_box(draw: Draw, values: dict[str, Any], i: int) -> str:
    values["alpha"][i] = values["C"] + 0.25 if draw(st.booleans()) else -0.25
    return f"alpha[{i}] is changed"


def unsettled(draw: Draw, values: dict[str, Any], i: int) -> str:
    if draw(st.booleans()):
        values["w"] = values["w"] + draw(st.sampled_from([(1, 0), (0, -1), (1, -1)]))
        return "w is moved"
    values["X"] = np.vstack([values["X"], [0, 0]])
    for name, value in {"y": values["y"][i], "xi": 0, "alpha": values["C"] / 2}.items():
        values[name] = np.append(values[name], value)
    return "a point at the origin is added"


def more_slack(draw: Draw, values: dict[str, Any], i: int) -> str:
    values["xi"][i] += 0.5
    return f"xi[{i}] is raised by 0.5"


@law(optimum_or(less_slack), part="primal_feasibility", frozen=2)
def KKT_primal_feasibility(got: Any, case: Frozen) -> None:
    """It holds at an optimum, and fails once any slack is lowered."""
    require_the_verdict(got, case)


@law(optimum_or(out_of_the_box), part="dual_feasibility", frozen=2)
def KKT_dual_feasibility(got: Any, case: Frozen) -> None:
    """It holds at an optimum, and fails once any alpha is below 0 or above C."""
    require_the_verdict(got, case)


@law(optimum_or(unsettled), part="stationarity", frozen=2)
def KKT_stationarity(got: Any, case: Frozen) -> None:
    """It holds at an optimum, and fails once w moves or the classes' alphas are out of balance."""
    require_the_verdict(got, case)


@law(optimum_or(more_slack), part="complementary_slackness", frozen=2)
def KKT_complementary_slackness(got: Any, case: Frozen) -> None:
    """It holds at an optimum, and fails once any slack is raised."""
    require_the_verdict(got, case)
