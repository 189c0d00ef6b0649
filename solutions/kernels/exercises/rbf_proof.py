from collections.abc import Iterator

from autograder.authoring import Answer, Case, Frozen, Rng

from ..judges.rbf_proof import COUPLING, EXPONENTIAL, WHOLE, reaches_the_milestone
from ._rbf_proof_mistakes import COUPLED, DOT, LAST, SCALED, Proof, known


def rbf_proof(case: Frozen) -> Proof:
    return [DOT, SCALED, COUPLED, LAST]


exercise = Answer(rbf_proof, points={EXPONENTIAL: 2, COUPLING: 1, WHOLE: 2})
exercise.judge(reaches_the_milestone)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    for part in exercise.parts:
        yield Case(part=part, public=True)


@exercise.right
def in_one_series(case: Frozen) -> Proof:
    return [DOT, ("coupled", "e^(2γ x·z)", "series", "dot", "(2γ)^n / n!"), LAST]


@exercise.right
def by_squaring(case: Frozen) -> Proof:
    return [
        DOT,
        ("half", "exp(gamma * x@z)", "series", "dot", "gamma**n / factorial(n)"),
        ("wide", "exp(-gamma * ||x-z||**2 / 2)", "sandwich", "half", "exp(-gamma * z@z / 2)"),
        ("rbf", "wide**2", "power", "wide", 2),
    ]


@exercise.right
def from_cosh_and_sinh(case: Frozen) -> Proof:
    return [
        DOT,
        SCALED,
        ("even", "cosh(scaled)", "series", "scaled", "1/(2n)!", "2n"),
        ("odd", "sinh(scaled)", "series", "scaled", "(1 - (-1)^n) / (2 n!)"),
        ("coupled", "even + odd", "sum", "even", "odd"),
        LAST,
    ]
