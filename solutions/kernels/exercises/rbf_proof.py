from collections.abc import Iterator

from autograder.authoring import Answer, Case, Frozen, Rng

from ..judges.rbf_proof import COUPLING, EXPONENTIAL, GOAL, WHOLE, reaches_the_milestone

Proof = list[tuple[str | int, ...]]

DOT = ("dot", "x.z", "linear")
SCALED = ("scaled", "2*gamma*x.z", "scale", "dot", "2*gamma")
COUPLED = ("coupled", "exp(2*gamma*x.z)", "series", "scaled", "1/n!")
LAST = ("rbf", GOAL, "sandwich", "coupled", "exp(-gamma*|x|^2)")


def rbf_proof(case: Frozen) -> Proof:
    return [DOT, SCALED, COUPLED, LAST]


exercise = Answer(rbf_proof, points={EXPONENTIAL: 2, COUPLING: 1, WHOLE: 2})
exercise.judge(reaches_the_milestone)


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


@exercise.mistake(
    "A minus sign cannot come from a multiple or a series. If you need one for the goal, multiply "
    "out the squared distance, and see which sign x·z really has in the exponent."
)
def negative_coefficient(case: Frozen) -> Proof:
    return [DOT, SCALED, ("coupled", "exp(-2*gamma*x.z)", "series", "scaled", "(-1)^n/n!"), LAST]


@exercise.mistake("x·z can be as large as you like, so the coefficients must shrink very fast.")
def divergent_series(case: Frozen) -> Proof:
    return [DOT, SCALED, ("coupled", "1/(1 - 2*gamma*x.z)", "series", "scaled", 1), LAST]


@exercise.mistake(
    "Nothing may be assumed. Start from x·z or a constant, and cite only steps above."
)
def assumes_the_conclusion(case: Frozen) -> Proof:
    return [("rbf", GOAL, "scale", "rbf", 1)]


@exercise.mistake("Write out the first three terms of your series, and those of your formula.")
def wrong_sum(case: Frozen) -> Proof:
    return [DOT, ("coupled", "exp(2*gamma*x.z)", "series", "dot", "2*gamma/n!"), LAST]


@exercise.mistake(
    "Multiply out both sides, and compare the terms in ‖x‖², ‖z‖² and x·z one by one."
)
def wrong_exponent(case: Frozen) -> Proof:
    return [DOT, ("coupled", "exp(gamma*x.z)", "series", "dot", "gamma^n/n!"), LAST]


@exercise.mistake("A factor that changes with a point is no constant. Which rule allows one?")
def constant_uses_the_points(case: Frozen) -> Proof:
    return [DOT, SCALED, COUPLED, ("rbf", GOAL, "scale", "coupled", "exp(-gamma*(x.x + z.z))")]


@exercise.mistake("Give g(x) alone. The rule itself supplies the matching g(z).")
def g_uses_both_points(case: Frozen) -> Proof:
    return [DOT, SCALED, COUPLED, ("rbf", GOAL, "sandwich", "coupled", "exp(-gamma*(x.x + z.z))")]


@exercise.mistake(
    "A kernel may be raised only to the powers 0, 1, 2, ... If gamma has to reach an exponent, "
    "bring it in at an earlier step."
)
def fractional_power(case: Frozen) -> Proof:
    plain = ("plain", "exp(x.z)", "series", "dot", "1/n!")
    return [DOT, plain, ("coupled", "plain^(2*gamma)", "power", "plain", "2*gamma"), LAST]


@exercise.mistake("Multiply out the goal's exponent. What does your last line still lack?")
def stops_short(case: Frozen) -> Proof:
    return [DOT, SCALED, COUPLED]


@exercise.mistake(
    "The rule 'linear' gives x·z and nothing else. Even a multiple of it needs a further step."
)
def more_than_linear(case: Frozen) -> Proof:
    return [("scaled", "2*gamma*x.z", "linear"), COUPLED, LAST]


@exercise.mistake("Give the coefficient alone. The rule itself supplies the kernel's n-th power.")
def term_for_coefficient(case: Frozen) -> Proof:
    return [DOT, SCALED, ("coupled", "exp(scaled)", "series", "scaled", "scaled^n/n!"), LAST]
