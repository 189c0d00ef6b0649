from autograder.authoring import Frozen, Mistakes

from ..judges.rbf_proof import GOAL

known = Mistakes("rbf_proof")

Proof = list[tuple[str | int, ...]]


# The model answer's steps, for the answers below to vary.
DOT = ("dot", "x.z", "linear")
SCALED = ("scaled", "2*gamma*x.z", "scale", "dot", "2*gamma")
COUPLED = ("coupled", "exp(2*gamma*x.z)", "series", "scaled", "1/n!")
LAST = ("rbf", GOAL, "sandwich", "coupled", "exp(-gamma*|x|^2)")


@known.mistake(
    "A minus sign cannot come from a multiple or a series. If you need one for the goal, multiply "
    "out the squared distance, and see which sign x·z really has in the exponent."
)
def negative_coefficient(case: Frozen) -> Proof:
    return [DOT, SCALED, ("coupled", "exp(-2*gamma*x.z)", "series", "scaled", "(-1)^n/n!"), LAST]


@known.mistake("x·z can be as large as you like, so the coefficients must shrink very fast.")
def divergent_series(case: Frozen) -> Proof:
    return [DOT, SCALED, ("coupled", "1/(1 - 2*gamma*x.z)", "series", "scaled", 1), LAST]


@known.mistake("Nothing may be assumed. Start from x·z or a constant, and cite only steps above.")
def assumes_the_conclusion(case: Frozen) -> Proof:
    return [("rbf", GOAL, "scale", "rbf", 1)]


@known.mistake("Write out the first three terms of your series, and those of your formula.")
def wrong_sum(case: Frozen) -> Proof:
    return [DOT, ("coupled", "exp(2*gamma*x.z)", "series", "dot", "2*gamma/n!"), LAST]


@known.mistake("Multiply out both sides, and compare the terms in ‖x‖², ‖z‖² and x·z one by one.")
def wrong_exponent(case: Frozen) -> Proof:
    return [DOT, ("coupled", "exp(gamma*x.z)", "series", "dot", "gamma^n/n!"), LAST]


@known.mistake("A factor that changes with a point is no constant. Which rule allows one?")
def constant_uses_the_points(case: Frozen) -> Proof:
    return [DOT, SCALED, COUPLED, ("rbf", GOAL, "scale", "coupled", "exp(-gamma*(x.x + z.z))")]


@known.mistake("Give g(x) alone. The rule itself supplies the matching g(z).")
def g_uses_both_points(case: Frozen) -> Proof:
    return [DOT, SCALED, COUPLED, ("rbf", GOAL, "sandwich", "coupled", "exp(-gamma*(x.x + z.z))")]


@known.mistake(
    "A kernel may be raised only to the powers 0, 1, 2, ... If gamma has to reach an exponent, "
    "bring it in at an earlier step."
)
def fractional_power(case: Frozen) -> Proof:
    plain = ("plain", "exp(x.z)", "series", "dot", "1/n!")
    return [DOT, plain, ("coupled", "plain^(2*gamma)", "power", "plain", "2*gamma"), LAST]


@known.mistake("Multiply out the goal's exponent. What does your last line still lack?")
def stops_short(case: Frozen) -> Proof:
    return [DOT, SCALED, COUPLED]


@known.mistake(
    "The rule 'linear' gives x·z and nothing else. Even a multiple of it needs a further step."
)
def more_than_linear(case: Frozen) -> Proof:
    return [("scaled", "2*gamma*x.z", "linear"), COUPLED, LAST]


@known.mistake("Give the coefficient alone. The rule itself supplies the kernel's n-th power.")
def term_for_coefficient(case: Frozen) -> Proof:
    return [DOT, SCALED, ("coupled", "exp(scaled)", "series", "scaled", "scaled^n/n!"), LAST]
