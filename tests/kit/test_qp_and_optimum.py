"""The kit's judges of quadratic programs and of solvers."""

import numpy as np
import pytest

import svm_reference as reference
from autograder.authoring import optimum_facts
from autograder.kit.compare import Wrong
from autograder.kit.optimum import require_optimal, shortfall
from autograder.kit.qp import rows, same_objective, same_region
from autograder.kit.questions import Frozen

DUAL = np.array([[4.0, -2], [-2, 3]]), -np.ones(2)
PRIMAL = np.diag([0.0, 1, 1]), np.zeros(3)
SQUARE = np.array([[1.0, 0, 2], [0, 1, 2], [-1, 0, 0], [0, -1, 0]])
WEDGE = np.array([[-1, -0.3, -1], [-0.7, 1.1, -1]])  # unbounded, as a primal's region is


@pytest.mark.parametrize(("P", "q"), [DUAL, PRIMAL])
@pytest.mark.parametrize("scale", [0.01, 0.5, 1, 2, 1e4])
def test_an_objective_may_be_scaled_and_jittered_but_not_changed(P, q, scale):
    eye = np.eye(len(q))
    same_objective(scale * (P + 1e-5 * eye), scale * q[:, None], P, q)
    same_objective(scale * P + 1e-5 * eye, scale * q, P, q)
    same_objective(scale * (np.triu(P) + np.triu(P, 1)), scale * q, P, q)
    for wrong_P, wrong_q in (
        (-P, -q),
        (P + 0.01 * eye, q),
        (P + 0.01, q),
        (P, q + eye[0]),
        (0 * P, q),
    ):
        with pytest.raises(Wrong):
            same_objective(scale * wrong_P, scale * wrong_q, P, q)


def test_rows_come_in_any_container():
    for matrix, side in (([1, 2], 3), ([[1, 2]], [3]), ([[1], [2]], [[3]])):
        assert rows(matrix, side, 2, "A b").tolist() == [[1, 2, 3]]
    assert rows(None, None, 2, "A b").shape == (0, 3)


@pytest.mark.parametrize(
    ("matrix", "side"),
    [(np.ones((2, 4)), [0, 0]), (np.eye(2), [0]), (1.0, 0), ("G", 0), (np.ones((1001, 2)), 0)],
)
def test_malformed_rows_are_wrong(matrix, side):
    with pytest.raises(Wrong):
        rows(matrix, side, 2, "G h")


@pytest.mark.parametrize("want", [SQUARE, WEDGE])
def test_a_region_survives_scaling_order_and_implied_rows(want):
    rng = np.random.default_rng(0)
    for _ in range(5):
        implied = rng.random((2, len(want))) @ want
        got = rng.permutation(np.vstack([want, implied, want[0] + [0, 0, 5], np.zeros(3)]))
        same_region(got * 10 ** rng.uniform(-6, 6, (len(got), 1)), want, "u")


@pytest.mark.parametrize("want", [SQUARE, WEDGE])
def test_any_changed_row_changes_the_region(want):
    for i, row in enumerate(want):
        rest, nudge = np.delete(want, i, axis=0), np.array([0, 0, 1e-3])
        for got in (rest, np.vstack([rest, row + nudge]), want[:0]):
            with pytest.raises(Wrong, match="not feasible"):
                same_region(got, want, "u")
        for got in (np.vstack([rest, row - nudge]), np.vstack([want, [0, 0, -1]])):
            with pytest.raises(Wrong, match="rule it out"):
                same_region(got, want, "u")


@pytest.fixture
def case():
    """Five points on a line, whose optimum is known exactly."""
    x, y = np.array([1.0, 2, 3, 5, 8]), np.array([-1.0, 1, -1, 1, 1])
    K, alpha = np.outer(x, x), np.array([0.25, 0.5, 0.5, 0.25, 0])
    facts = optimum_facts(alpha, K, y) | {"b": -1.5}
    return Frozen(part="all", public=True, calls=[[K, y, 0.5]], names=["K", "y", "C"], facts=facts)


def test_shortfall_is_the_distance_below_the_optimum(case):
    for alpha in np.random.default_rng(0).normal(size=(20, 5)):
        value = reference.dual_objective(alpha, case.K, case.y)
        assert shortfall(alpha, case) == pytest.approx(1.375 - value)


def test_the_three_requirements_are_checked_in_order(case):
    require_optimal(case.centre * 0.999, case, equality=True)
    for alpha, message in (
        (case.centre + 0.01, "outside the box"),
        (case.centre + np.array([0.001, 0, 0, 0, 0]), "y·alpha"),
        (case.centre * 0.99, "0.2% is allowed"),
    ):
        with pytest.raises(Wrong, match=message):
            require_optimal(alpha, case, equality=True)
    require_optimal(case.centre + np.array([0.001, 0, 0, 0, 0]), case, equality=False)


def test_feedback_names_the_points_that_break_kkt(case):
    with pytest.raises(Wrong, match=r"point 1: alpha = 0.25 needs y·f ≥ 1, but y·f = -1\n"):
        require_optimal(case.centre / 2, case, equality=True)


def test_feedback_says_which_kkt_condition_is_broken(case):
    for alpha, condition in (
        (case.centre + 0.01, "dual feasibility"),
        (case.centre + np.array([0.001, 0, 0, 0, 0]), "stationarity"),
        (case.centre / 2, "complementary slackness"),
    ):
        with pytest.raises(Wrong, match=condition):
            require_optimal(alpha, case, equality=True)


def test_a_stalled_solver_is_shown_the_pair_that_no_b_suits(case):
    # At half the optimum w = 0.25, so the votes y - w·x are -1.25, 0.5, -1.75, -0.25 and -1.
    with pytest.raises(Wrong, match=r"point 1 needs b ≥ 0\.5, and point 2 needs b ≤ -1\.75"):
        require_optimal(case.centre / 2, case, equality=True)
