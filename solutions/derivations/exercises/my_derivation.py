from dataclasses import replace

from autograder.authoring import Conditions, Derivation, Formula

from ._by_hand import ByHand
from ._formulation import EVERY, Formulation, Loss, family
from ._my_derivation_mistakes import add_mistakes

# Other terms' SVMs, and the textbooks', whose margin is 1 and whose cost is C.
OTHERS = [ByHand.of(svm) for svm in family.members.values()]
OTHERS += [
    replace(ByHand.of(svm), margin="eps" if svm.loss is Loss.TUBE else "1")
    for svm in EVERY
    if not svm.own_costs and not svm.own_margins
]


@family.exercise
def my_derivation(svm: Formulation) -> Derivation:
    hand = ByHand.of(svm)
    eliminated = [*hand.primal_variables, *(["mu_i"] if hand.has_mu else [])]
    unknowns = {name: "vector" if name == "w" else "number" for name in eliminated}
    unknowns |= dict.fromkeys([*hand.multipliers, "L", "D"], "number")
    data = {"x_i": "vector", "y_i": "number" if hand.is_tube else "label"}
    exercise = Derivation(
        "my_derivation",
        symbols=unknowns | data | {hand.cost: "positive", hand.margin: "positive"},
        define=[f"f_i = {hand.score}", "K_ij = x_i.x_j"],
        rivals=[other.answer for other in OTHERS],
        steps=[
            Formula(
                "Lagrangian",
                "L",
                stated=True,
                allows=[*hand.signs, *hand.primal_constraints],
                points=3,
                answer=hand.lagrangian(),
            ),
            Conditions(
                "stationarity",
                given=[f"dL/d{name} = 0" for name in hand.primal_variables],
                allows=hand.signs or hand.primal_constraints,
                points=3,
                answer=hand.stationarity,
            ),
            Conditions(
                "constraints",
                uses="stationarity",
                given=hand.signs,
                without=" ".join(eliminated),
                points=2,
                answer=hand.constraints,
            ),
            Formula(
                "dual",
                "D",
                uses=["Lagrangian", "stationarity"],
                given="D = L",
                allows=hand.signs,
                without=" ".join(eliminated),
                points=4,
                answer=hand.dual,
            ),
        ],
    )
    add_mistakes(exercise, hand)
    return exercise


@family.text
def my_lagrangian_model(svm: Formulation) -> str:
    return ByHand.of(svm).lagrangian()


@family.text
def my_stationarity_model(svm: Formulation) -> str:
    return ByHand.of(svm).stationarity


@family.text
def my_constraints_model(svm: Formulation) -> str:
    return ByHand.of(svm).constraints


@family.text
def my_dual_model(svm: Formulation) -> str:
    return ByHand.of(svm).dual
