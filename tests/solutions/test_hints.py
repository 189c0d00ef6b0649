"""A hint must be true of the answer that earns it, and real mistakes must be caught and named."""

from functools import partial

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import svm_reference as reference
from tests.solutions.test_duality import standard_form
from tests.solutions.trying import marked


def named(lab, name, answer, seed=0):
    """The names that the student's own check gives. Grading must give the same."""
    public, whole = (marked(lab, name, answer, seed, hidden) for hidden in (False, True))
    assert not public.passed
    assert list(public.hints) == list(whole.hints)
    return list(public.hints)


def smo(K, y, C, steps=60, second=-1, scores=lambda f: f, cached=False):
    low, high, beta = np.minimum(0, C * y), np.maximum(0, C * y), np.zeros(len(y))
    slopes = y.copy()
    for _ in range(steps):
        slopes = slopes if cached else y - scores(K @ beta)
        i = np.where(beta < high, slopes, -np.inf).argmax()
        j = np.where(beta > low, slopes, np.inf).argmin()
        t = (slopes[i] - slopes[j]) / max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
        t = max(0, min(t, high[i] - beta[i], beta[j] - low[j]))
        beta[i] += t
        beta[j] += second * t
    return beta * y


@pytest.mark.parametrize(
    ("slip", "mistake"),
    [
        ({"second": 1}, "leaves_the_box"),
        ({"steps": 1}, "one_step"),
        ({"cached": True, "steps": 200}, "slopes_never_change"),
    ],
)
def test_a_slip_in_smo_is_told_what_its_alpha_shows(slip, mistake):
    assert named("duality", "solve_dual", partial(smo, **slip)) == [mistake]


def test_smo_that_steers_by_the_sign_of_the_score_is_told_to_check_that():
    mark = marked("duality", "solve_dual", partial(smo, scores=np.sign))
    assert "not its sign" in "".join(mark.hints.values())
    assert "complementary slackness fails most at" in mark.findings


def test_an_unfinished_ascent_is_not_said_to_keep_the_equality():
    def answer(K, y, C):
        return np.clip(0.2 + 0.01 * (1 - y * (K @ (0.2 * y))), 0, C)

    assert set(named("practice", "coordinate_ascent", answer)) <= {
        "short_of_the_top",
        "steps_go_downhill",
    }


def kkt_with(key, verdict):
    def answer(X, y, C, w, b, xi, alpha, tol=1e-6):
        right = reference.check_kkt(X, y, C, w, b, xi, alpha, tol)
        return right | {key: verdict(right[key], xi, tol)}

    return answer


def test_a_verdict_that_never_changes_is_told_so_and_no_more():
    answer = kkt_with("primal_feasibility", lambda right, xi, tol: right and all(xi >= 1))
    assert named("duality", "check_kkt", answer) == ["always_false"]
    assert named("kernels", "is_psd", lambda K: False) == ["always_false"]
    assert named("kernels", "is_psd", lambda K: True) == ["always_true"]


def test_an_array_of_verdicts_is_asked_for_one():
    answer = kkt_with("primal_feasibility", lambda right, xi, tol: xi >= -tol)
    findings = marked("duality", "check_kkt", answer).findings
    assert "should be True or False" in findings and "np.all" in findings


def is_symmetric(K):
    return abs(K - K.T).max() <= 1e-9 * abs(K).max()


def none_negative(K):
    values = np.linalg.eigvals(K).real
    return values.min() >= -1e-9 * abs(values).max()


def test_a_missing_test_of_symmetry_is_not_blamed_on_one_function():
    hints = marked("kernels", "is_psd", none_negative).hints
    assert list(hints) == ["symmetry_not_checked"]
    assert "eigvalsh" not in hints["symmetry_not_checked"]


@pytest.mark.parametrize("tol", [1e-8, 1e-9, 1e-10, 1e-12])
def test_each_absolute_tolerance_is_named(tol):
    def answer(K):
        return abs(K - K.T).max() < tol and np.linalg.eigvalsh(K).min() > -tol

    assert named("kernels", "is_psd", answer) == ["absolute_tolerance", "absolute_symmetry"]


def test_leading_minors_do_not_show_that_a_matrix_is_semidefinite():
    def answer(K):
        sizes = range(1, len(K) + 1)
        minors = [np.linalg.det(K[:k, :k]) >= -1e-9 * abs(K).max() ** k for k in sizes]
        return is_symmetric(K) and all(minors)

    assert named("kernels", "is_psd", answer) == ["leading_minors"]


@pytest.mark.parametrize("verdict", [True, False])
def test_a_matrix_of_one_entry_is_tried(verdict):
    def answer(K):
        return reference.is_psd(K) if len(K) > 1 else verdict

    assert not marked("kernels", "is_psd", answer, hidden=False).passed


def bias_from(chosen):
    def answer(alpha, K, y, C):
        votes = (y - K @ (alpha * y))[chosen(alpha, C)]
        return votes.mean() if votes.size else reference.recover_bias(alpha, K, y, C)

    return answer


def middle_of_the_bounds(alpha, K, y, C):
    votes, at_zero, at_c = y - K @ (alpha * y), alpha < 1e-6, alpha > C - 1e-6
    floors, ceilings = np.where(y > 0, at_zero, at_c), np.where(y > 0, at_c, at_zero)
    return (max(votes[floors], default=-np.inf) + min(votes[ceilings], default=np.inf)) / 2


def free_taken_for_capped(alpha, K, y, C):
    votes, is_floor = y - K @ (alpha * y), (alpha < 1e-6) == (y > 0)
    return (votes[is_floor].max() + votes[~is_floor].min()) / 2


def unit_diagonal(X, Z, gamma):
    K = reference.rbf_kernel(X, Z, gamma)
    np.fill_diagonal(K, 1)
    return K


def slack_signed(X, y, w, b):
    return (y - (X @ w + b)) * (y * (X @ w + b) < 1)


def only_grad_b_negated(*args):
    grad_w, grad_b = reference.hinge_subgradient(*args)
    return grad_w, -grad_b


def by_logistic_regression(scores, y, sign):
    model = LogisticRegression().fit(scores[:, None], y)
    return sign * model.coef_[0, 0], sign * model.intercept_[0]


def diagonal_program(K, y, C):
    return standard_form(K, y, C, P=np.diag(y) * K * np.diag(y))


REAL = {
    "first_support_vector": ("duality/recover_bias", bias_from(lambda a, C: np.argmax(a > 1e-5))),
    "exact_cap": ("duality/recover_bias", bias_from(lambda a, C: (a > 1e-5) & (a < C))),
    "free_points_ignored": ("duality/recover_bias", middle_of_the_bounds),
    "diagonal_only": ("duality/dual_qp", diagonal_program),
    "unit_diagonal": ("kernels/rbf_kernel", unit_diagonal),
    "signed_by_label": ("margins/optimal_slack", slack_signed),
    "bias_sign": ("margins/hinge_subgradient", only_grad_b_negated),
    "library_defaults": ("practice/platt_scaling", partial(by_logistic_regression, sign=-1)),
    "library_signs": ("practice/platt_scaling", partial(by_logistic_regression, sign=1)),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("mistake", REAL)
def test_a_real_mistake_fails_the_check_and_is_named(mistake, seed):
    exercise, answer = REAL[mistake]
    assert named(*exercise.split("/"), answer, seed) == [mistake]


@pytest.mark.parametrize("seed", range(3))
def test_a_free_point_may_not_be_treated_as_capped(seed):
    assert not marked("duality", "recover_bias", free_taken_for_capped, seed, False).passed


@pytest.mark.parametrize(
    ("change", "pattern"),
    [
        (np.negative, "times_-1"),
        (lambda right: right / 4, "times_0.25"),
        (lambda right: right + 1, "plus_1"),
        (lambda right: right[0], "first_only"),
        (lambda right: right[-1], "last_only"),
        (np.sum, "summed"),
        (np.square, None),
    ],
)
def test_without_a_known_mistake_a_pattern_in_the_results_is_stated(change, pattern):
    mark = marked("margins", "signed_distance", lambda *a: change(reference.signed_distance(*a)))
    assert list(mark.hints) == ([pattern] if pattern else [])


def test_a_letter_that_is_not_offered_fails_the_check():
    assert "no option (e)" in marked("margins", "slack_of_one", "e", hidden=False).findings
    assert all(marked("margins", "slack_of_one", letter, hidden=False).passed for letter in "abcd")
