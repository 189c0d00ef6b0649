"""Why each step of the derivation is what it is, for the worked solutions."""

from . import _symbols as symbols
from ._formulation import Formulation, Intercept, Loss, family


@family.text
def why_this_lagrangian(svm: Formulation) -> str:
    C, pulls = symbols.cost(svm), rf"\sum_i {symbols.pull(svm)}"
    groups = {"in $w$": rf"\frac12 \|w\|^2 - w \cdot {pulls} \, x_i"}
    if svm.intercept is not Intercept.ABSENT:
        penalty = "b^2 " if svm.intercept is Intercept.PENALISED else ""
        groups["in $b$"] = f"{penalty}- b {pulls}"
    if svm.loss.is_quadratic:
        groups[r"in each $\xi_i$"] = rf"{C} \xi_i^2 - \alpha_i \xi_i"
    else:
        groups[r"in each $\xi_i$"] = rf"({symbols.mu(svm)} - \mu_i) \, \xi_i"
    groups["in none of them"] = symbols.without_unknowns(svm)
    return "\n".join(
        [
            "Wherever the constraints hold, what is subtracted is 0 or more, so $L$ is at most the "
            "primal's objective. Multiply the brackets out and sort the terms by unknown, since "
            "each group can then be minimised by itself:",
            "",
            *(f"- {where}: ${terms}$" for where, terms in groups.items()),
        ]
    )


@family.text
def why_this_stationarity(svm: Formulation) -> str:
    C, pulls = symbols.cost(svm), rf"\sum_i {symbols.pull(svm)}"
    lines = [
        rf"- The terms in $w$ are a bowl, which is lowest at $w = {pulls} \, x_i$. So the weights "
        "are a combination of the points, as the representer theorem promises."
    ]
    if svm.intercept is Intercept.FREE:
        lines.append(
            f"- The term in $b$ is a straight line, which falls without end unless ${pulls} = 0$. "
            "This says nothing of $b$, and becomes a constraint on the multipliers."
        )
    elif svm.intercept is Intercept.PENALISED:
        lines.append(
            rf"- The penalty makes a bowl of the terms in $b$, lowest at $b = \frac12 {pulls}$. "
            "This gives $b$ itself, and asks nothing of the multipliers."
        )
    if svm.loss.is_quadratic:
        lines.append(
            rf"- The terms in $\xi_i$ are a bowl, lowest at $\xi_i = \alpha_i / (2 {C})$. So a "
            "point's multiplier grows in step with its slack."
        )
    else:
        lines.append(
            rf"- The term in $\xi_i$ is a straight line, so its slope must vanish: "
            rf"$\mu_i = {symbols.mu(svm)}$."
        )
    return "\n".join(lines)


@family.text
def why_these_constraints(svm: Formulation) -> str:
    if svm.loss is Loss.SQUARED:
        signs = (
            "An equality's left side is exactly 0 wherever it holds, so $L$ stays a lower bound "
            r"whatever the sign of $\alpha_i$."
        )
    elif svm.loss is Loss.SQUARED_HINGE:
        signs = (
            r"An inequality's multiplier cannot be negative, so $\alpha_i \ge 0$. There is no "
            r"$\mu_i$ here, and so nothing caps $\alpha_i$."
        )
    else:
        signs = (
            r"No inequality's multiplier can be negative. For $\mu_i$, which stationarity has "
            rf"fixed, that means ${symbols.total(svm)} \le {symbols.cost(svm)}$."
        )
    from_b = {
        Intercept.FREE: "The free intercept adds its equality.",
        Intercept.PENALISED: "The lectures' equality is gone, since $L$ is bounded in $b$ anyway.",
        Intercept.ABSENT: "The lectures' equality came from $b$, and is gone with it.",
    }
    return f"{signs} {from_b[svm.intercept]}"


@family.text
def why_this_dual(svm: Formulation) -> str:
    lines = [r"- The terms in $w$ come to $\frac12 \|w\|^2 - \|w\|^2 = -\frac12 \|w\|^2$."]
    if svm.intercept is Intercept.FREE:
        lines.append("- The term in $b$ is 0, by the equality.")
    elif svm.intercept is Intercept.PENALISED:
        lines.append("- The terms in $b$ come to $b^2 - 2 b^2 = -b^2$.")
    if svm.loss.is_quadratic:
        paid = rf"{symbols.cost(svm)} \xi_i^2"
        lines.append(rf"- The terms in $\xi_i$ come to ${paid} - 2 {paid} = -{paid}$.")
    else:
        lines.append(r"- The term in $\xi_i$ is 0, since its slope is.")
    paragraphs = [
        "Take each group of terms at its lowest point.",
        "\n".join(lines),
        "Written in the multipliers, and with the terms that held no unknown, that is",
        symbols.dual(svm),
    ]
    return "\n\n".join(paragraphs)
