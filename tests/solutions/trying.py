"""Judge an answer in this process, as the audit does."""

from functools import cache

from autograder.kit.outcomes import Returned
from autograder.release.freeze import freeze
from autograder.release.lab import load_lab
from autograder.release.trials import try_answer

lab = cache(load_lab)


@cache
def frozen(lab_name, name, seed=0):
    return freeze(lab(lab_name), name, seed).question


def marked(lab_name, name, answer, seed=0, hidden=True):
    """The Mark that a function or a value gets.

    A typo in a test's wrong answer must not pass for the mistake that it was meant to show. So
    the answer may raise only the error that `raising` has declared.
    """
    trial = try_answer(frozen(lab_name, name, seed), answer)
    declared = getattr(answer, "raises", None)
    for i, outcome in trial.outcomes.items():
        if not isinstance(outcome, Returned) and not trial.question.cases[i].law:
            assert declared and declared in outcome.message, outcome.message
    return trial.mark(hidden=hidden)


def raising(words, answer):
    """A wrong answer whose very mistake makes it raise, with these words in the error."""
    answer.raises = words
    return answer
