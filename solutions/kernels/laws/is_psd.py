from typing import Any

import numpy as np

from autograder.authoring import (
    Array,
    Case,
    Draw,
    Frozen,
    Wrong,
    assume,
    law,
    show,
    small,
    st,
    truth,
)


def with_pivots(
    draw: Draw, choices: tuple[float, ...], least: int = 1
) -> tuple[Array, Array, Array]:
    """K = LDLᵀ, the diagonal of D, and L, which is triangular with a diagonal of ones."""
    below = [(0, 1, -1)] * 4
    table = draw(small.table(choices, *below, least=least, most=4))
    n, pivots = len(table), table[:, 0]
    L = np.tril(table[:, 1 : n + 1], -1) + np.eye(n)
    return L * pivots @ L.T + 0.0, pivots, L


def with_evidence(K: Array, pivots: Array, L: Array, scale: float = 1) -> Case:
    if (pivots >= 0).all():
        reason = (
            f"K is a positive multiple of LDLᵀ, for L = {show(L)} and D = diag({show(pivots)})."
        )
    else:
        v = small.tidy(np.linalg.inv(L)[pivots.argmin()])
        reason = f"v = {show(v)} has vᵀKv = {show(scale * pivots.min())}."
    return Case(scale * K, facts={"psd": bool((pivots >= 0).all()), "reason": reason})


def require_the_verdict(got: Any, case: Frozen) -> None:
    if (said := truth(got)) != case.psd:
        raise Wrong(f"You returned {said}, but {case.reason}", form=said)


def clear_of_zero(draw: Draw) -> Case:
    K, pivots, L = with_pivots(draw, (1, -1, 2, 0, 3))
    assume(pivots.min() != 0)  # a zero eigenvalue may round either way, which is another part
    return with_evidence(K, pivots, L)


@law(clear_of_zero, part="eigenvalues")
def no_negative_direction(got: Any, case: Frozen) -> None:
    """A symmetric K is PSD exactly when no v has vᵀKv < 0."""
    require_the_verdict(got, case)


def lopsided(draw: Draw) -> Case:
    K, _, _ = with_pivots(draw, (2, 1, 3), least=2)
    i, j = draw(st.sampled_from([(0, 1), (1, 0), (0, len(K) - 1), (len(K) - 1, len(K) - 2)]))
    K[i, j] += draw(small.one_of(1, -1, 0.25))
    return Case(K, facts={"psd": False, "reason": f"K[{i}, {j}] is not K[{j}, {i}]."})


@law(lopsided, part="symmetry", frozen=2)
def symmetry(got: Any, case: Frozen) -> None:
    """A matrix that is not symmetric is not PSD, whatever its eigenvalues."""
    require_the_verdict(got, case)


def rescaled(draw: Draw) -> Case:
    K, pivots, L = with_pivots(draw, (1, 0, -1, 2))
    assume(pivots.all() or pivots.min() == 0)  # a negative pivot behind a zero is another part
    return with_evidence(K, pivots, L, scale=draw(small.one_of(1, 1e-12, 1e12, 0.1, 1e-6)))


@law(rescaled, part="rounding and scale")
def scale_invariance(got: Any, case: Frozen) -> None:
    """A positive multiple of K has K's verdict, however large or small, and singular or not."""
    require_the_verdict(got, case)
