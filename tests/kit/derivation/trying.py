"""Check lines against the built-in lab's derivations. Each is frozen once, for all the tests."""

from functools import cache

import numpy as np

from autograder.kit import derivation
from autograder.kit.cases import frozen
from tests.solutions.trying import lab

HINGE = "hinge-free-Ci-mi"
PENALISED = "squared_hinge-penalised-C-mi"
TUBE = "tube-free-C-mi"
SQUARED = "squared-penalised-Ci-m"


def last_case(exercise, seed=0):
    *_, case = exercise.generator(np.random.default_rng(seed))
    return frozen(case, case.part, [])


@cache
def posed(name, seed=0):
    """The exercise and its last case, by the name of a warm-up or of an SVM."""
    derivations = lab("derivations")
    if name in derivations.versions:
        exercise = derivations.as_member(name).exercises["my_derivation"]
    else:
        exercise = derivations.exercises[name]
    return exercise, last_case(exercise, seed)


def checked(name, *texts, seed=0):
    """Each step's verdict. None stands for the model's lines."""
    exercise, case = posed(name, seed)
    models = exercise.replacing({})
    answer = [model if text is None else text for text, model in zip(texts, models, strict=False)]
    return derivation.check(answer, case)[: len(texts)]


def step(name, number, text, seed=0):
    """The verdict on that step, after right ones."""
    return checked(name, *[None] * (number - 1), text, seed=seed)[-1]


def typeset(name, number, text):
    exercise, case = posed(name)
    answer = [*exercise.replacing({})[: number - 1], text]
    return derivation.typeset(answer, case, slice(number - 1, number))
