"""Each is the model answer with one step changed, on the SVMs where that change is a mistake."""

from autograder.authoring import Derivation, Frozen

from ._formulation import Intercept, Loss
from ._model_lines import ModelLines, lines


def add_mistakes(exercise: Derivation, model: ModelLines) -> None:
    _in_the_lagrangian(exercise, model)
    _in_stationarity(exercise, model)
    _in_the_constraints(exercise, model)
    _in_the_dual(exercise, model)


def _in_the_lagrangian(exercise: Derivation, model: ModelLines) -> None:
    @exercise.mistake(
        "You add each multiplier times its constraint. Some books do, with the constraints turned "
        "round. Here each is taken as printed, and subtracted."
    )
    def multipliers_added(case: Frozen) -> list[str]:
        return exercise.replacing({"Lagrangian": model.lagrangian(sign="+")})

    @exercise.mistake("That is the primal objective alone. Each constraint brings a term.")
    def no_multipliers(case: Frozen) -> list[str]:
        return exercise.replacing({"Lagrangian": f"L = {model.objective}"})

    if model.has_mu:

        @exercise.mistake("That no slack is negative is a constraint too, with its own multiplier.")
        def no_multiplier_for_the_slack(case: Frozen) -> list[str]:
            return exercise.replacing({"Lagrangian": model.lagrangian(without="mu_i")})


def _in_stationarity(exercise: Derivation, model: ModelLines) -> None:
    @exercise.mistake("The slacks are primal variables too, and L must be stationary in each.")
    def slacks_not_varied(case: Frozen) -> list[str]:
        return exercise.replacing({"stationarity": lines(model.in_w, model.in_b)})

    @exercise.mistake("Your w has the wrong sign. Follow the minus of the multipliers' terms.")
    def sign_of_w(case: Frozen) -> list[str]:
        flipped = model.in_w.replace("w - ", "w + ")
        return exercise.replacing({"stationarity": lines(flipped, model.in_b, model.in_xi)})

    if model.has_b:

        @exercise.mistake("b is a primal variable too, and L must be stationary in it.")
        def intercept_not_varied(case: Frozen) -> list[str]:
            return exercise.replacing({"stationarity": lines(model.in_w, model.in_xi)})

    if model.intercept is Intercept.PENALISED:

        @exercise.mistake("In your SVM the objective has b in it too, and so must dL/db.")
        def penalty_not_differentiated(case: Frozen) -> list[str]:
            as_if_free = model.in_b.replace("2 b ", "")
            return exercise.replacing({"stationarity": lines(model.in_w, as_if_free, model.in_xi)})

    if not model.has_mu:

        @exercise.mistake("The squared slack has no ½ in front of it to cancel its power.")
        def square_without_its_two(case: Frozen) -> list[str]:
            halved = model.in_xi.replace("2 ", "")
            return exercise.replacing({"stationarity": lines(model.in_w, model.in_b, halved)})


def _in_the_constraints(exercise: Derivation, model: ModelLines) -> None:
    def constraints(*texts: str) -> list[str]:
        return exercise.replacing({"constraints": lines(*texts) or "none"})

    if model.loss is Loss.SQUARED:

        @exercise.mistake("Only the multiplier of an inequality has a sign.")
        def sign_for_an_equation(case: Frozen) -> list[str]:
            return constraints("alpha_i >= 0", model.balance)

    else:

        @exercise.mistake("The multiplier of an inequality has a sign, and the dual must keep it.")
        def signs_forgotten(case: Frozen) -> list[str]:
            return constraints(model.ceiling, model.balance)

    if model.has_mu:

        @exercise.mistake("mu leaves the dual, but its sign still limits the other multipliers.")
        def sign_of_mu_forgotten(case: Frozen) -> list[str]:
            return constraints(model.floors, model.balance)

    else:

        @exercise.mistake("The lectures' ceiling comes from the sign of mu. Has your SVM a mu?")
        def box_from_the_lectures(case: Frozen) -> list[str]:
            return constraints(f"0 <= alpha_i <= {model.cost}", model.balance)

    if model.is_tube:

        @exercise.mistake("alpha_i and beta_i share one slack, so they are not limited one by one.")
        def a_box_for_each(case: Frozen) -> list[str]:
            return constraints(f"0 <= alpha_i, beta_i <= {model.cost}", model.balance)

    if model.balance:

        @exercise.mistake("A stationarity condition with no primal variable in it is a constraint.")
        def balance_forgotten(case: Frozen) -> list[str]:
            return constraints(model.floors, model.ceiling)

    else:

        @exercise.mistake("The lectures' equality comes from a free intercept, which yours lacks.")
        def balance_from_the_lectures(case: Frozen) -> list[str]:
            return constraints(model.floors, model.ceiling, f"sum_i {model.weight()} = 0")


def _in_the_dual(exercise: Derivation, model: ModelLines) -> None:
    def dual(formula: str) -> list[str]:
        return exercise.replacing({"dual": f"D = {formula}"})

    rest = model.from_b + model.from_xi

    @exercise.mistake("That is minus D, as a solver that minimises takes it. D is maximised.")
    def negated(case: Frozen) -> list[str]:
        return dual(f"-({model.gain} - 1/2 {model.from_w}{rest})")

    @exercise.mistake("w is in L twice: in its own norm, and in the scores. Collect both.")
    def w_collected_once(case: Frozen) -> list[str]:
        return dual(f"{model.gain} + 1/2 {model.from_w}{rest}")

    @exercise.mistake("Stationarity gives w in terms of the multipliers. Put that in.")
    def w_left_in(case: Frozen) -> list[str]:
        return dual(f"{model.gain} - 1/2 w.w{rest}")

    if model.from_b:

        @exercise.mistake("The terms in b cancel only if b is free. Yours is penalised.")
        def intercept_cancelled(case: Frozen) -> list[str]:
            return dual(f"{model.gain} - 1/2 {model.from_w}{model.from_xi}")

    if model.from_xi:

        @exercise.mistake("The terms in xi cancel only if its cost is linear. Yours is squared.")
        def slacks_cancelled(case: Frozen) -> list[str]:
            return dual(f"{model.gain} - 1/2 {model.from_w}{model.from_b}")
