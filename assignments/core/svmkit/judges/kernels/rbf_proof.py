from typing import Any

from svmkit.authoring import Frozen, Wrong, proof

GOAL = "exp(-gamma*|x - z|^2)"
EXPONENTIAL, COUPLING, WHOLE = "an exponential of x·z", "the coupling factor", "the whole proof"
# The known mistake that each kind of problem points to.
SYMPTOMS = {
    "negative": "negative_coefficient",
    "diverges": "divergent_series",
    "unproved": "assumes_the_conclusion",
    "wrong linear": "more_than_linear",
    "whole term": "term_for_coefficient",
    "wrong series": "wrong_sum",
    "wrong sandwich": "wrong_exponent",
    "points": "constant_uses_the_points",
    "two points": "g_uses_both_points",
    "power": "fractional_power",
    "unfinished": "stops_short",
}


def reaches_the_milestone(got: Any, case: Frozen) -> None:
    report = proof.check(got, GOAL)
    reached = {
        EXPONENTIAL: report.exponential,
        COUPLING: report.coupling,
        WHOLE: not report.problem,
    }
    if not reached[case.part]:
        # Without a form, students would be sent each mistaken proof, to be matched against theirs.
        raise Wrong(report.problem, form=report.kind, mistake=SYMPTOMS.get(report.kind, ""))
