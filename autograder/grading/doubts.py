"""Decide which automatic marks a TA must look at: those whose loss may not be the student's."""

from msgspec.structs import replace

from ..intake.notebooks import Notebook
from ..kit.compare import show
from ..kit.judge import Trial
from ..kit.outcomes import Cause, Missing, Raised, Returned, Stopped
from ..kit.questions import SecretValue
from ..model.doubts import CAUSES, Doubt, MayBeOurs, OutOfTime, RuledOut, TwoValues
from ..model.release import Release
from ..notebook.setup import setups_in
from .runs import AnswerRuns, Observed
from .saved_checks import SavedChecks

# In a call, breaking a limit is the student's own doing. These are not.
OURS_IN_A_CALL = (Cause.SYSTEM, Cause.CRASH, Cause.HELPER_IMPORT, Cause.OLD_NUMPY)


def doubt_about(runs: AnswerRuns, checks: SavedChecks) -> Doubt | None:
    doubt = _without_help(runs, checks)
    if isinstance(doubt, RuledOut):
        return doubt
    if runs.helped and runs.helped.ruled_out:
        return RuledOut(tuple(sorted(runs.helped.ruled_out)))
    if runs.mark.passed:
        return None
    if doubt and runs.dependencies.calls:  # follow-through clears it if the hidden cases pass too
        return replace(doubt, in_public=False)
    return doubt or (OutOfTime() if runs.help_unfinished else None)


def _without_help(runs: AnswerRuns, checks: SavedChecks) -> Doubt | None:
    """Going by the answer's own runs, before any follow-through."""
    counted = runs.counted
    mark = counted.trial.mark()
    if runs.ruled_out_in_public and runs.fast.trial.mark(hidden=False).score:
        return RuledOut(tuple(sorted(runs.ruled_out_in_public)), in_public=True)
    if counted.ruled_out and mark.score:
        return RuledOut(tuple(sorted(counted.ruled_out)))
    if mark.passed:
        return None
    if not (runs.full or runs.fast).finished:
        return OutOfTime(in_public=not runs.public.passed)
    if two := _two_values(runs):
        return two
    if promise := checks.promise(counted.trial):
        return promise
    troubles = _troubles(counted)
    if runs.full and runs.full is not counted:
        troubles += _troubles(runs.full)
    troubles += [
        MayBeOurs(Cause.OLD_NUMPY, advice, in_public=True) for advice in runs.dependencies.old_numpy
    ]
    for trouble in sorted(troubles, key=lambda trouble: not trouble.in_public):
        if trouble.cause is not Cause.OLD_NUMPY or not checks.had_our_numpy():
            return replace(trouble, in_public=trouble.in_public and not runs.public.passed)
    return None


def is_from_another_release(notebook: Notebook, release: Release, runs: list[AnswerRuns]) -> bool:
    code = "\n".join(source for _, source in notebook.code)
    stamps = {setup.release for setup in setups_in(code) if setup.release}
    if stamps:
        return release.id not in stamps
    if release.variants:  # their numbers are not in the notebook's text
        return False
    # With no stamp, the sign is a by-hand question that is there, but with other numbers.
    return any(
        f"`{question.name}`" in notebook.text and not _shows(notebook.text, question.prompt)
        for trial in (answer.counted.trial for answer in runs)
        if isinstance(question := trial.question, SecretValue) and not trial.mark().passed
    )


def _shows(text: str, prompt: str) -> bool:
    return all(line.strip() in text for line in prompt.split("\n"))


def _two_values(runs: AnswerRuns) -> TwoValues | None:
    """The fast run's value counts and is wrong, where the full run's would earn more."""
    fast, full = runs.fast.trial, runs.full.trial if runs.full else None
    if full and runs.counted is runs.fast and full.mark().score > fast.mark().score:
        return TwoValues(_value(fast), _value(full))
    return None


def _value(trial: Trial) -> str:
    outcome = trial.outcomes.get(0)
    return show(outcome.value if isinstance(outcome, Returned) else None)


def _troubles(observed: Observed) -> list[MayBeOurs]:
    found = [
        MayBeOurs(setback.cause, setback.message[:1500], in_public=True)
        for setback in observed.setbacks
        if setback.cause in CAUSES
    ]
    cases = observed.trial.question.cases
    for i, outcome in observed.trial.outcomes.items():
        if isinstance(outcome, Raised | Missing | Stopped) and outcome.cause in OURS_IN_A_CALL:
            found.append(MayBeOurs(outcome.cause, outcome.message, in_public=cases[i].public))
    return found
