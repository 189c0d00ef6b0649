"""How the parts of an SVM and of its dual are written, in LaTeX."""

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


def pull(svm: Formulation, i: str = "i") -> str:
    """A point's coefficient in w."""
    return rf"(\alpha_{i} - \beta_{i})" if svm.loss is Loss.TUBE else rf"\alpha_{i} y_{i}"


def total(svm: Formulation) -> str:
    """Of the multipliers of a point's margin constraints."""
    return r"\alpha_i + \beta_i" if svm.loss is Loss.TUBE else r"\alpha_i"


def mu(svm: Formulation) -> str:
    return f"{cost(svm)} - {total(svm).replace('+', '-')}"


def without_unknowns(svm: Formulation) -> str:
    """The terms of L that hold none of w, b and ξ."""
    if svm.loss is Loss.TUBE:
        return rf"\sum_i y_i {pull(svm)} - \sum_i {margin(svm)} ({total(svm)})"
    return rf"\sum_i {margin(svm)} \alpha_i"


def dual(svm: Formulation) -> str:
    terms = [without_unknowns(svm), rf"\frac12 \sum_{{ij}} {pull(svm)} {pull(svm, 'j')} K_{{ij}}"]
    if svm.intercept is Intercept.PENALISED:
        terms.append(rf"\frac14 \Big( \sum_i {pull(svm)} \Big)^2")
    if svm.loss.is_quadratic:
        terms.append(rf"\sum_i \frac{{\alpha_i^2}}{{4 {cost(svm)}}}")
    return f"$$D = {' - '.join(terms)}.$$"
