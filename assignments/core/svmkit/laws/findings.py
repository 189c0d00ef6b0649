"""How hard an answer's laws are tried in the notebook, and what comes of it."""

from dataclasses import dataclass
from textwrap import indent

from ..judge import Trial, gave_a_value, report, verdict
from ..mistakes import Failure
from ..outcomes import Outcome
from ..questions import Autograded, Frozen


@dataclass(frozen=True, kw_only=True)
class Effort:
    """In seconds."""

    drawing: float
    shrinking: float


@dataclass(frozen=True)
class Counterexample:
    question: Autograded
    case: Frozen
    outcome: Outcome
    failure: Failure

    @classmethod
    def among(cls, trial: Trial) -> "Counterexample | None":
        """The first of the laws' frozen draws that fails."""
        for i, failure in trial.verdicts.items():
            if failure and trial.question.cases[i].law:
                return cls(trial.question, trial.question.cases[i], trial.outcomes[i], failure)
        return None

    @classmethod
    def of(cls, question: Autograded, case: Frozen, outcome: Outcome) -> "Counterexample | None":
        failure = verdict(question, case, outcome)
        return cls(question, case, outcome, failure) if failure else None

    @property
    def returned(self) -> bool:
        return gave_a_value(self.case, self.outcome)

    @property
    def is_fair(self) -> bool:
        """Whether any right answer passes this case. One from `small_cases` may be too hard."""
        return not self.question.law_of(self.case).judge.target.small_cases

    def __str__(self) -> str:
        law = self.question.law_of(self.case)
        verb = "Broken law" if self.returned else "No result on a case of the law"
        shown = report(self.case, self.outcome, self.failure, "A case that shows it")
        return f"{verb}, {law.name}: {law.statement}\n{indent(shown, '  ')}"


@dataclass(frozen=True, kw_only=True)
class Findings:
    draws: int = 0  # fresh ones that passed
    counterexample: Counterexample | None = None
    remark: str = ""  # on why there were fewer draws than usual
