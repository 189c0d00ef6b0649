"""Decide whether a check goes on to fresh draws, and run them."""

import os
from dataclasses import replace
from importlib.util import find_spec

from ..checking import Checked
from ..edition import SOLVED
from ..judge import gave_a_value
from ..kernel import Kernel
from ..questions import Frozen
from .findings import Counterexample, Effort, Findings
from .traces import leaving_no_trace

NO_HYPOTHESIS = (
    "To try the laws on fresh cases too, and get small ones to work by hand, "
    "run `%pip install hypothesis` in a cell."
)
THOROUGH = Effort(drawing=0.3, shrinking=0.8)
QUICK = Effort(drawing=0.1, shrinking=0.8)


def try_laws(
    checked: Checked, kernel: Kernel, effort: Effort, *, seconds: float, earlier: Frozen | None
) -> Findings:
    """`seconds` is how long the public cases took. `earlier` is a case that failed last time."""
    trial, question = checked.trial, checked.trial.question
    frozen = Counterexample.among(trial)
    # After an error or an interrupt, there is plainer news than a law.
    all_ran = all(gave_a_value(question.cases[i], o) for i, o in trial.outcomes.items())
    if not question.laws or checked.objection or not all_ran:
        return Findings()
    if SOLVED in os.environ:  # the same seed must give the same release
        return Findings(counterexample=frozen)
    if not find_spec("hypothesis"):
        return Findings(counterexample=frozen, remark=NO_HYPOTHESIS)
    from .fresh import Search

    search = Search(question, kernel, effort, call_seconds=1 + seconds)
    with leaving_no_trace(kernel.answer(question.name), kernel.shell):
        found = search.run(failing=not checked.passed, earlier=earlier)
    return replace(found, counterexample=found.counterexample or frozen)
