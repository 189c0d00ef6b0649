"""Solve the answer's program, and compare it with the primal. Nothing here knows the dual."""

from dataclasses import replace
from typing import Any

import numpy as np

from autograder.authoring import (
    Array,
    Frozen,
    QuadraticProgram,
    Solution,
    UnsolvableError,
    Wrong,
    show,
    within,
)

MOST_EACH = 12  # unknowns for a point. It bounds the work of solving.


def meets_the_primal(got: Any, case: Frozen) -> None:
    program = QuadraticProgram.read(got)
    if len(program.q) > MOST_EACH * len(case.y):
        message = f"Your program has {len(program.q)} unknowns, far more than this problem needs."
        raise Wrong(message, form=len(program.q))
    try:
        best = program.solve()
        has_the_value = within(abs(best.value + case.primal), 1e-5 * case.primal)
        may_be_a_multiple = best.value < -1e-6 * program.scale
        if (has_the_value or may_be_a_multiple) and _is_a_minimiser(case.multipliers, program):
            return
    except UnsolvableError as error:
        # Too little to rebuild the program from, and enough to tell one slip from another.
        sums = (program.P / program.scale).trace(), (program.q / program.scale).sum()
        form = [error.flaw.name, [len(program.h), len(program.b), *sums]]
        raise Wrong(f"Your program {error.flaw.value}.", form=form) from None
    if has_the_value:
        message = (
            f"Your least value is right, but it is at {show(best.u.round(4) + 0)}. Those are not "
            "the optimal multipliers, with the order and the signs that `alpha` has."
        )
        raise Wrong(message, form=_form(best, program))
    raise Wrong(_mismatch(best, case), form=_form(best, program))


def _is_a_minimiser(multipliers: Array, program: QuadraticProgram) -> bool:
    """There may be many, so a spring draws the solver towards this one."""
    count, extra = len(multipliers), len(program.q) - len(multipliers)
    if extra < 0:
        return False
    spring = 0.1 * np.pad(np.ones(count), (0, extra))
    P = program.P / program.scale + np.diag(spring)
    q = program.q / program.scale - spring * np.pad(multipliers, (0, extra))
    found = replace(program, P=P, q=q).solve().u[:count]
    return within(abs(found - multipliers), 3e-4 * abs(multipliers).max())


def _mismatch(best: Solution, case: Frozen) -> str:
    dual = round(-best.value, 9) + 0
    side = "above" if dual > case.primal else "below"
    return (
        f"Your program is least at {show(best.u.round(4) + 0)}, so your dual's optimum is "
        f"{dual:.6g}. That is {side} the primal optimum, {case.primal:.6g}, and strong duality "
        "says that they are equal."
    )


def _form(best: Solution, program: QuadraticProgram) -> Any:
    """Many slips share the minimiser 0, so there the linear term tells them apart."""
    return best.u if abs(best.u).max() > 1e-6 else ["zero", np.sign(program.q).sum()]
