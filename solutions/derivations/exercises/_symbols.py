"""How a formulation's parts are written, in LaTeX."""

from ._formulation import Formulation, Intercept, Loss


def cost(svm: Formulation) -> str:
    return "C_i" if svm.own_costs else "C"


def margin(svm: Formulation) -> str:
    letter = r"\varepsilon" if svm.loss is Loss.TUBE else "m"
    return f"{letter}_i" if svm.own_margins else letter


def score(svm: Formulation) -> str:
    return r"w \cdot x_i" if svm.intercept is Intercept.ABSENT else r"w \cdot x_i + b"


def objective(svm: Formulation) -> str:
    terms = [r"\frac12 \|w\|^2"]
    if svm.intercept is Intercept.PENALISED:
        terms.append("b^2")
    slack = r"\xi_i^2" if svm.loss.is_quadratic else r"\xi_i"
    terms.append(rf"\sum_i C_i \, {slack}" if svm.own_costs else rf"C \sum_i {slack}")
    return " + ".join(terms)


def constraints(svm: Formulation) -> dict[str, str]:
    """The left side of each, by its multiplier."""
    sides = {r"\alpha_i": rf"y_i f_i - {margin(svm)} + \xi_i"}
    if svm.loss is Loss.TUBE:
        sides = {
            r"\alpha_i": rf"{margin(svm)} + \xi_i - y_i + f_i",
            r"\beta_i": rf"{margin(svm)} + \xi_i + y_i - f_i",
        }
    return sides if svm.loss.is_quadratic else sides | {r"\mu_i": r"\xi_i"}
