"""The audit's mutants."""

from dataclasses import replace

from autograder.release.freeze import freeze
from autograder.release.lab import load_lab
from autograder.release.mutants import audit_mutants


def test_weak_cases_let_mutants_through():
    lab = load_lab("margins")
    question = freeze(lab, "signed_distance", 0).question
    whole = audit_mutants(lab, question, 0, draws=1)
    assert whole.count > 100
    assert not [*whole.warnings]

    case = question.cases[0]
    X, w, _ = case.calls[0]
    want = lab.exercises["signed_distance"].reference(X, w, 0.0)
    no_bias = replace(case, calls=[[X, w, 0.0]], want=want)

    def found(*cases):
        return audit_mutants(lab, replace(question, cases=list(cases)), 0, draws=1)

    slip = ("scores = X @ w + b", "scores = X @ w - b")
    weak = found(no_bias)
    assert slip in [(mutant.before, mutant.after) for mutant in weak.missed]
    assert "get full marks" in next(weak.warnings)
    hidden = found(no_bias, replace(case, public=False))
    assert slip in [(mutant.before, mutant.after) for mutant in hidden.hidden_only]
    assert slip not in [(mutant.before, mutant.after) for mutant in hidden.missed]
