"""An answer is not charged for a failed answer that it calls, and cannot be earned that way."""

from dataclasses import replace

import msgspec
import pytest

from autograder.formats.releases import open_release
from autograder.frontends.gradescope import results
from autograder.grading.autograder import Autograder, Job
from autograder.model.release import model_path
from autograder.settings import changed
from tests.grading.marking import graded, stub, verdicts
from tests.support import ROOT

SLACK = "def optimal_slack(X, y, w, b):\n    "
WRONG_SLACK = f"{SLACK}return np.maximum(0, 1 - y * (X @ w - b))"
OBJECTIVE = "def primal_objective(X, y, w, b, C):\n    "
CALLER = f"{OBJECTIVE}return w @ w / 2 + C * optimal_slack(X, y, w, b).sum()"
BOTH = {"optimal_slack": "lost", "primal_objective": "lost"}


def grade(autograder, margins, slack=WRONG_SLACK, objective=CALLER, **others):
    notebook = margins.notebook(optimal_slack=slack, primal_objective=objective, **others)
    return graded(autograder, notebook)


@pytest.mark.parametrize(
    ("slack", "objective"),
    [
        (WRONG_SLACK, CALLER),
        (f"{SLACK}return np.maximum(0, 1 - y * (X @ W + b))", CALLER),
        (f"{SLACK}np.maximum(0, 1 - y * (X @ w + b))", CALLER),
        (
            WRONG_SLACK.replace("w, b):", "weights, b, floor=0):").replace("@ w", "@ weights"),
            "def primal_objective(X, y, w, b, C, slack=optimal_slack):\n"
            "    return w @ w / 2 + C * slack(X, y, b=b, weights=w, floor=0).sum()",
        ),
    ],
    ids=["a wrong sign", "an error", "no return", "an alias and keywords"],
)
def test_a_mistake_is_charged_once(autograder, margins, slack, objective):
    result = grade(autograder, margins, slack, objective)
    assert verdicts(result) == {"optimal_slack": "lost"}
    answer = result.answers["primal_objective"]
    assert "fails only because it calls your optimal_slack" in answer.mark.feedback
    assert not answer.mark.hints
    assert not answer.public.passed
    assert "Mend that first" in answer.public.feedback
    assert not answer.public.pointers


@pytest.mark.parametrize("body", [None, "return 0", "return np.zeros(len(y))", "raise ValueError"])
def test_a_stub_or_a_token_earns_no_help(autograder, margins, body):
    slack = SLACK + body if body else stub(margins, "optimal_slack")
    assert verdicts(grade(autograder, margins, slack)) == BOTH


def test_its_own_mistake_is_still_charged_and_shows_nothing_of_the_models(autograder, margins):
    objective = (
        f"{OBJECTIVE}xi = optimal_slack(X, y, w, b)\n    print(xi)\n    raise ValueError(xi)"
    )
    result = grade(autograder, margins, f"{SLACK}return 0 * y * (X @ w + b) + 77", objective)
    assert verdicts(result) == BOTH
    feedback = result.answers["primal_objective"].mark.feedback
    assert "ValueError: [77. 77." in feedback
    assert "model" not in feedback


def test_a_loop_that_keeps_asking_the_model_is_stopped(margins):
    settings = changed(margins.release.settings, {"limits": {"call_seconds": 0.1}}, "the test")
    objective = f"{OBJECTIVE}while optimal_slack(X, y, w, b).min() >= 0: pass"
    with Autograder(Job(replace(margins.release, settings=settings))) as autograder:
        result = grade(autograder, margins, f"{SLACK}return 0 * y * (X @ w + b) - 1", objective)
    assert verdicts(result) == BOTH


def test_gradescope_does_not_show_early_whether_help_passed_the_hidden_cases(autograder, margins):
    slack = f"{SLACK}return np.maximum(0, 1 - y * (X @ w + b + float(open('b.txt').read())))"
    question = next(e for e in margins.release.exercises if e.name == "primal_objective")
    prices = [case.C for case in question.cases if case.public]
    early = []
    for slip in ("", f" + (C not in {prices})"):
        result = grade(autograder, margins, slack, CALLER + slip)
        assert bool(result.answers["primal_objective"].doubt) == bool(slip)
        early.append(results(result)["output"])
    assert early[0] == early[1]


def test_two_answers_cannot_earn_each_other(autograder, margins):
    slack = (
        f"{SLACK}rows = [(X[[i]], y[[i]]) for i in range(len(y))]\n"
        "    return np.array([primal_objective(*row, w, b, 1) - w @ w / 2 for row in rows])"
    )
    assert verdicts(grade(autograder, margins, slack)) == BOTH


def test_a_chain_borrows_only_its_first_link(autograder, margins):
    distance = "def signed_distance(X, w, b):\n    return X @ w + b"
    slack = f"{SLACK}return (1 - y * signed_distance(X, w, b) * np.sqrt(w @ w)).clip(0)"
    result = grade(autograder, margins, slack, signed_distance=distance)
    assert verdicts(result) == {"signed_distance": "lost"}
    assert "calls your signed_distance. " in result.answers["primal_objective"].mark.feedback


def test_merely_forwarding_earns_nothing(margins):
    """In this release one exercise's model does the whole of another's work."""
    release = margins.release
    model = release.judges[model_path("optimal_slack")].replace(b"optimal_slack", b"canonical_form")
    release = replace(release, judges={**release.judges, model_path("canonical_form"): model})
    attempt = "def canonical_form(X, y, w, b):\n    return y * (X @ w + b)"
    lost = {}
    with Autograder(Job(release)) as autograder:
        for call in ("list(canonical_form(X, y, 1.0 * w, b))", "canonical_form(-X, -y, w, -b)"):
            slack = f"{SLACK}return {call}"
            notebook = margins.notebook(canonical_form=attempt, optimal_slack=slack)
            lost[call] = set(verdicts(graded(autograder, notebook)))
    assert list(lost.values()) == [{"canonical_form", "optimal_slack"}, {"canonical_form"}]


def test_a_setting_turns_it_off(margins):
    settings = changed(margins.release.settings, {"follow_through": False}, "the test")
    with Autograder(Job(replace(margins.release, settings=settings))) as autograder:
        assert verdicts(grade(autograder, margins)) == BOTH


def test_the_models_are_private_and_format_1_has_it_off(margins):
    assert b"def optimal_slack" in margins.release.judges[model_path("optimal_slack")]
    assert not [name for name in margins.release.kit if name.startswith("models")]
    assert not open_release(ROOT / "tests/formats/1/release").settings.follow_through


@pytest.mark.parametrize(
    "objective",
    [
        f"{OBJECTIVE}return optimal_slack(X, y, w, '\\ud800')",
        f"{OBJECTIVE}print('\\ud800'); return optimal_slack(X, y, w, b).sum()",
        f"{OBJECTIVE}optimal_slack(X, y, w, b); raise ValueError('\\ud800')",
    ],
)
def test_half_a_character_is_no_fault_of_ours(autograder, margins, objective):
    result = grade(autograder, margins, objective=objective)
    assert verdicts(result) == BOTH
    assert msgspec.json.decode(msgspec.json.encode(result), type=type(result)) == result
