"""Judge an answer in this process, as the audit does."""

from functools import cache

from autograder.release.freeze import freeze, try_answer
from autograder.release.lab import load_lab

lab = cache(load_lab)


@cache
def frozen(lab_name, name, seed=0):
    return freeze(lab(lab_name).exercises[name], seed)[0]


def marked(lab_name, name, answer, seed=0, hidden=True):
    """The Mark that a function or a value gets."""
    exercise = frozen(lab_name, name, seed)
    return try_answer(exercise, answer).mark(exercise, hidden=hidden)
