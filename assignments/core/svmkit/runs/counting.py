"""Which of a notebook's two runs counts for an answer."""

from ..judge import Trial
from ..outcomes import Missing, Returned
from ..questions import SecretValue


def counted(fast: Trial, full: Trial, *, hidden: bool = True) -> Trial:
    """The one that earns more, or else the one that says more of the student's own code."""
    if isinstance(fast.question, SecretValue) and fast.mark(hidden=False).score:
        return fast  # a well-formed value is the student's one guess
    reach = _reach(full, hidden)
    return full if any(reach) and reach >= _reach(fast, hidden) else fast


def _reach(trial: Trial, hidden: bool) -> tuple[float, int, int]:
    """Its score, and on how many cases it gave a value, and was at least called."""
    cases = trial.question.cases
    outcomes = [outcome for i, outcome in trial.outcomes.items() if hidden or cases[i].public]
    mark = trial.mark(hidden=hidden)
    if not mark.answered:
        return 0, 0, 0
    return (
        mark.score,
        sum(isinstance(outcome, Returned) for outcome in outcomes),
        sum(not isinstance(outcome, Missing) for outcome in outcomes),
    )
