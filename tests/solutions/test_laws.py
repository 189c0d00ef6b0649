"""Our labs' laws. tests/benchmark/laws.py tries the right answers on many more draws."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

import svm_reference as reference
from autograder.declarations import Answer
from autograder.kit.laws.drawing import Source, draws
from autograder.kit.plain import plain
from autograder.release.lab import BUILT_IN
from autograder.release.trials import try_answer
from tests.solutions.trying import frozen, lab

WITH_LAWS = [(p.parents[1].name, p.stem) for p in sorted(BUILT_IN.glob("*/laws/[!_]*.py"))]
each_exercise = pytest.mark.parametrize(("lab_name", "name"), WITH_LAWS)
# These state a tolerance of their own, or return verdicts, counts or classes.
NOT_TO_1E_6 = {
    "check_kkt", "coordinate_ascent", "dual_qp", "is_psd", "kernel_perceptron", "primal_qp",
    "sigmoid_witness", "solve_dual", "poly_features", "my_kkt", "my_qp",
}  # fmt: skip


def on_fresh_draws(question, count):
    cases = [case for law in question.laws for case in islice(draws(question, law, 7), count)]
    parts = {law.part: 1 for law in question.laws}
    return replace(question, parts=parts, cases=cases, mistakes=[])


def nudged(value, rng):
    if isinstance(value, dict):
        return {key: nudged(item, rng) for key, item in value.items()}
    if isinstance(value, list):
        return [nudged(item, rng) for item in value]
    return value + 9e-7 * np.maximum(1, abs(value)) * rng.choice([-1, 1], np.shape(value))


def test_every_function_but_tuning_has_laws():
    for lab_name in {lab_name for lab_name, _ in WITH_LAWS}:
        names = {n for n, e in lab(lab_name).exercises.items() if not isinstance(e, Answer)}
        assert names - {"tune_rbf"} == {name for other, name in WITH_LAWS if other == lab_name}


@each_exercise
def test_the_laws_allow_the_error_that_the_lab_allows(lab_name, name):
    right, rng = lab(lab_name).exercises[name].reference, np.random.default_rng(0)
    answer = right if name in NOT_TO_1E_6 else lambda *args: nudged(plain(right(*args)), rng)
    mark = try_answer(on_fresh_draws(frozen(lab_name, name), 15), answer).mark()
    assert mark.passed, mark.feedback


@pytest.mark.parametrize(
    ("lab_name", "name"), [pair for pair in WITH_LAWS if pair[1] != "solve_dual"]
)
def test_a_law_charges_a_known_mistake_only_to_parts_that_it_gets_wrong(lab_name, name):
    question = frozen(lab_name, name)
    if len(question.parts) == 1:
        assert {law.part for law in question.laws} == set(question.parts)
        return
    ordinary, fresh = question.keeping_laws(()), on_fresh_draws(question, 15)
    for label, mistake in lab(lab_name).exercises[name].mistakes.items():
        earned = {p.name for p in try_answer(ordinary, mistake.function).mark().parts if p.passed}
        for part in try_answer(fresh, mistake.function).mark().parts:
            assert part.passed or part.name not in earned, f"{label}: {part.feedback}"


@pytest.mark.parametrize(
    ("lab_name", "name", "solver"),
    [
        ("duality", "solve_dual", reference.solve_dual),
        ("practice", "coordinate_ascent", reference.coordinate_ascent),
    ],
)
@pytest.mark.parametrize("small", [False, True])
def test_a_planted_optimum_is_the_optimum(lab_name, name, solver, small):
    question = frozen(lab_name, name)
    source = Source(question, question.laws[0], 0, small=small)
    for case in (source.draw() for _ in range(30)):
        for alpha in (case.centre, solver(case.K, case.y, case.C)):
            assert reference.dual_objective(alpha, case.K, case.y) == pytest.approx(case.optimum)
        assert case.centre.min() >= 0
        assert case.centre.max() <= case.C


def test_the_solvers_draws_are_of_the_family_on_which_honest_solvers_pass():
    for case in on_fresh_draws(frozen("duality", "solve_dual"), 50).cases:
        alpha, K, y, C = case.centre, case.K, case.y, case.C
        free = (alpha > 0.01 * C) & (alpha < 0.99 * C)
        assert len(y) >= 20
        assert np.diag(K).mean() == pytest.approx(1)
        assert C * np.linalg.eigvalsh(K)[-1] <= 100
        assert min(free[y > 0].sum(), free[y < 0].sum()) >= 2
        assert free.sum() >= 10
        assert (alpha == C).sum() >= 3
        assert abs(case.b) >= 0.2
        assert alpha @ y == pytest.approx(0, abs=1e-12)


def test_the_bias_draws_keep_the_promised_distance_from_the_bounds():
    for case in on_fresh_draws(frozen("duality", "recover_bias"), 50).cases:
        room = np.minimum(case.alpha, case.C - case.alpha) / case.C
        assert ((room < 1e-10) | (room > 1e-3)).all()
        assert (room > 1e-3).any() == (case.part == "free support vectors")
