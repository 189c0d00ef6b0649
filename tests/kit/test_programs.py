"""The kit's solver, on the programs that students really write."""

import numpy as np
import pytest

from autograder.kit.compare import Wrong
from autograder.kit.programs import Flaw, QuadraticProgram, UnsolvableError


def solved(*program):
    return QuadraticProgram.read(list(program)).solve()


@pytest.mark.parametrize("seed", range(40))
def test_it_finds_a_planted_optimum(seed):
    """P is singular, rows repeat, and the scale is anything."""
    rng = np.random.default_rng(seed)
    n = rng.integers(2, 12)
    root, G, A = (rng.normal(size=(rows, n)) for rows in (rng.integers(n), 2 * n, seed % 2))
    G, A = np.vstack([G, 3 * G[:1]]), np.vstack([A, -A])
    u, active = rng.normal(size=n), rng.random(len(G)) < 0.4
    P = root.T @ root
    q = -P @ u - G.T @ (active * rng.random(len(G))) - A.T @ rng.normal(size=len(A))
    h, scale = G @ u + ~active * rng.random(len(G)), 10.0 ** rng.integers(-6, 7)
    best = solved(scale * P, scale * q, G, h, A, A @ u)
    assert best.value / scale == pytest.approx(u @ P @ u / 2 + q @ u, abs=1e-7)
    assert (G @ best.u <= h + 1e-8).all()
    assert best.multipliers[: len(G)].min() >= 0
    slope = P @ best.u + q + np.vstack([G, A]).T @ best.multipliers / scale
    assert abs(slope).max() < 1e-7


def test_none_and_infinity_stand_for_no_constraint():
    assert solved([[2]], [-6], None, None, None, None).u == pytest.approx([3])
    assert solved([[2]], [-6], [[1], [1]], [np.inf, 2], [], []).u == pytest.approx([2])


def test_it_need_be_convex_only_where_the_equalities_hold():
    assert solved([[1, 0], [0, -1]], [-1, 0], None, None, [[0, 1]], [2]).value == pytest.approx(
        -2.5
    )


@pytest.mark.parametrize(
    ("program", "flaw"),
    [
        (([[-1]], [0], None, None, None, None), Flaw.NOT_CONVEX),
        (([[1, 0], [0, 0]], [0, -0.01], [[0, -1]], [0], None, None), Flaw.UNBOUNDED),
        (([[1]], [0], [[1], [-1]], [1, -2], None, None), Flaw.INFEASIBLE),
        (([[1]], [0], None, None, [[1], [1]], [1, 2]), Flaw.INFEASIBLE),
        (([[1]], [0], [[1]], [0], [[1]], [1]), Flaw.INFEASIBLE),
    ],
)
def test_a_flaw_is_named(program, flaw):
    with pytest.raises(UnsolvableError) as raised:
        solved(*program)
    assert raised.value.flaw is flaw


@pytest.mark.parametrize(
    ("program", "message"),
    [
        (([[1]], [0, 0], None, None, None, None), r"P should have shape \(2, 2\)"),
        (([[1]], [0], [[1]], None, None, None), "h should be made of numbers"),
        (([[1]], np.zeros(500), None, None, None, None), "it has 500"),
    ],
)
def test_a_bad_shape_is_named(program, message):
    with pytest.raises(Wrong, match=message):
        solved(*program)
