from dataclasses import replace

from autograder.authoring import Conditions, Derivation, Formula

from ._formulation import EVERY, Formulation, Loss, family
from ._model_lines import ModelLines
from ._my_derivation_mistakes import add_mistakes

# Other terms' SVMs, and the textbooks', whose margin is 1 and whose cost is C.
OTHERS = [ModelLines.of(svm) for svm in family.members.values()]
OTHERS += [
    replace(ModelLines.of(svm), margin="eps" if svm.loss is Loss.TUBE else "1")
    for svm in EVERY
    if not svm.own_costs and not svm.own_margins
]


@family.exercise
def my_derivation(svm: Formulation) -> Derivation:
    model = ModelLines.of(svm)
    eliminated = [*model.primal_variables, *(["mu_i"] if model.has_mu else [])]
    unknowns = {name: "vector" if name == "w" else "number" for name in eliminated}
    unknowns |= dict.fromkeys([*model.multipliers, "L", "D"], "number")
    data = {"x_i": "vector", "y_i": "number" if model.is_tube else "label"}
    exercise = Derivation(
        "my_derivation",
        symbols=unknowns | data | {model.cost: "positive", model.margin: "positive"},
        define=[f"f_i = {model.score}", "K_ij = x_i.x_j"],
        rivals=[other.answer for other in OTHERS],
        steps=[
            Formula(
                "Lagrangian",
                "L",
                stated=True,
                allows=[*model.signs, *model.primal_constraints],
                points=3,
                answer=model.lagrangian(),
            ),
            Conditions(
                "stationarity",
                given=[f"dL/d{name} = 0" for name in model.primal_variables],
                allows=model.signs or model.primal_constraints,
                points=3,
                answer=model.stationarity,
            ),
            Conditions(
                "constraints",
                uses="stationarity",
                given=model.signs,
                without=" ".join(eliminated),
                points=2,
                answer=model.constraints,
            ),
            Formula(
                "dual",
                "D",
                uses=["Lagrangian", "stationarity"],
                given="D = L",
                allows=model.signs,
                without=" ".join(eliminated),
                points=4,
                answer=model.dual,
            ),
        ],
    )
    add_mistakes(exercise, model)
    return exercise


@family.text
def my_lagrangian_model(svm: Formulation) -> str:
    return ModelLines.of(svm).lagrangian()


@family.text
def my_stationarity_model(svm: Formulation) -> str:
    return ModelLines.of(svm).stationarity


@family.text
def my_constraints_model(svm: Formulation) -> str:
    return ModelLines.of(svm).constraints


@family.text
def my_dual_model(svm: Formulation) -> str:
    return ModelLines.of(svm).dual
