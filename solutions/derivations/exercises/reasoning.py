"""Why the answers are what they are, for the worked solutions of the SVM that was drawn."""

from . import _symbols as symbols
from ._formulation import Formulation, Intercept, Loss, family


def pull(svm: Formulation, i: str = "i") -> str:
    """A point's coefficient in w."""
    return rf"(\alpha_{i} - \beta_{i})" if svm.loss is Loss.TUBE else rf"\alpha_{i} y_{i}"


def total(svm: Formulation) -> str:
    return r"\alpha_i + \beta_i" if svm.loss is Loss.TUBE else r"\alpha_i"


def mu(svm: Formulation) -> str:
    return f"{symbols.cost(svm)} - {total(svm).replace('+', '-')}"


def without_unknowns(svm: Formulation) -> str:
    """The terms of L that hold none of w, b and ξ."""
    if svm.loss is Loss.TUBE:
        return rf"\sum_i y_i {pull(svm)} - \sum_i {symbols.margin(svm)} ({total(svm)})"
    return rf"\sum_i {symbols.margin(svm)} \alpha_i"


@family.text
def why_this_lagrangian(svm: Formulation) -> str:
    C, pulls = symbols.cost(svm), rf"\sum_i {pull(svm)}"
    groups = {"in $w$": rf"\frac12 \|w\|^2 - w \cdot {pulls} \, x_i"}
    if svm.intercept is not Intercept.ABSENT:
        penalty = "b^2 " if svm.intercept is Intercept.PENALISED else ""
        groups["in $b$"] = f"{penalty}- b {pulls}"
    if svm.loss.is_quadratic:
        groups[r"in each $\xi_i$"] = rf"{C} \xi_i^2 - \alpha_i \xi_i"
    else:
        groups[r"in each $\xi_i$"] = rf"({mu(svm)} - \mu_i) \, \xi_i"
    groups["in none of them"] = without_unknowns(svm)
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
    C, pulls = symbols.cost(svm), rf"\sum_i {pull(svm)}"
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
            rf"$\mu_i = {mu(svm)}$."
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
            rf"fixed, that means ${total(svm)} \le {symbols.cost(svm)}$."
        )
    from_b = {
        Intercept.FREE: "The free intercept adds its equality.",
        Intercept.PENALISED: "The lectures' equality is gone, since $L$ is bounded in $b$ anyway.",
        Intercept.ABSENT: "The lectures' equality came from $b$, and is gone with it.",
    }
    return f"{signs} {from_b[svm.intercept]}"


def dual(svm: Formulation) -> str:
    terms = [without_unknowns(svm), rf"\frac12 \sum_{{ij}} {pull(svm)} {pull(svm, 'j')} K_{{ij}}"]
    if svm.intercept is Intercept.PENALISED:
        terms.append(rf"\frac14 \Big( \sum_i {pull(svm)} \Big)^2")
    if svm.loss.is_quadratic:
        terms.append(rf"\sum_i \frac{{\alpha_i^2}}{{4 {symbols.cost(svm)}}}")
    return f"$$D = {' - '.join(terms)}.$$"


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
        dual(svm),
    ]
    return "\n\n".join(paragraphs)


@family.text
def why_this_value(svm: Formulation) -> str:
    return (
        f"{dual(svm)}\n\nThe double sum is the squared length of the $w$ that stationarity gives. "
        "Finding that vector first spares a matrix with a row and a column for every point."
    )


@family.text
def why_these_slacks(svm: Formulation) -> str:
    m = symbols.margin(svm)
    if svm.loss is Loss.SQUARED:
        return rf"The equality leaves no choice: $\xi_i = {m} - y_i f_i$, whatever its sign."
    if svm.loss is Loss.TUBE:
        return (
            rf"The three constraints ask that $\xi_i$ be at least $y_i - f_i - {m}$, at least "
            rf"$f_i - y_i - {m}$, and at least 0. The cheapest slack is the largest of the three."
        )
    return (
        rf"The margin constraint asks that $\xi_i$ be at least ${m} - y_i f_i$. Of the slacks that "
        "are allowed, the cheapest is the one nearest to 0."
    )


@family.text
def why_this_program(svm: Formulation) -> str:
    said = [
        r"The solver minimises $-D$. Its linear terms give $q$, and since the form has $\frac12$ "
        "in front, $P$ holds twice the coefficients of its quadratic ones."
    ]
    if svm.loss is Loss.TUBE:
        said.append(
            r"Multiplying out $(\alpha - \beta)^\top K (\alpha - \beta)$ gives the four blocks."
        )
    if svm.intercept is Intercept.PENALISED:
        said.append(
            r"The square of a sum is a double sum, so the penalty adds $\frac12$ to every $K_{ij}$."
        )
    if svm.loss.is_quadratic:
        said.append(rf"The slacks add $1 / (2 {symbols.cost(svm)})$ to the diagonal of $P$.")
    if svm.loss is Loss.SQUARED:
        said.append("With no inequality, this program is really a system of linear equations.")
    return " ".join(said)


@family.text
def why_this_intercept(svm: Formulation) -> str:
    if svm.intercept is Intercept.ABSENT:
        return "Stationarity gives $w$, and there is no intercept to find."
    if svm.intercept is Intercept.PENALISED:
        return "Stationarity gives both $w$ and $b$, so complementary slackness is not needed."
    C, m = symbols.cost(svm), symbols.margin(svm)
    tight = {
        Loss.HINGE: (
            rf"If $0 < \alpha_i < {C}$, then $\mu_i > 0$ too, and complementary slackness makes "
            rf"both constraints tight: $\xi_i = 0$ and $y_i f_i = {m}$."
        ),
        Loss.SQUARED_HINGE: (
            r"If $\alpha_i > 0$, complementary slackness makes the constraint tight, and "
            rf"stationarity gives its slack: $y_i f_i = {m} - \alpha_i / (2 {C})$."
        ),
        Loss.SQUARED: (
            "Every constraint is an equality, and stationarity gives its slack: "
            rf"$y_i f_i = {m} - \alpha_i / (2 {C})$."
        ),
        Loss.TUBE: (
            rf"If $0 < \alpha_i + \beta_i < {C}$, then $\mu_i > 0$, and complementary slackness "
            rf"puts the point on an edge of the tube: $y_i - f_i = {m}$ if $\alpha_i > 0$, and "
            rf"$-{m}$ if $\beta_i > 0$."
        ),
    }
    return (
        f"Stationarity gives $w$, but not a free $b$. {tight[svm.loss]} That is one equation for "
        "$b$ from each such point. They agree, and their average smooths out rounding errors."
    )


@family.text
def why_these_conditions(svm: Formulation) -> str:
    if svm.loss is Loss.SQUARED:
        return (
            "Dual feasibility and complementary slackness concern inequalities, and this SVM has "
            "none, so both always hold. What is left is linear in the unknowns."
        )
    if svm.loss is Loss.SQUARED_HINGE:
        return (
            "Each point has one inequality, and so one sign to check and one product. Stationarity "
            r"in $\xi_i$ ties the slack to the multiplier, and must be checked too."
        )
    return (
        r"Stationarity in $\xi_i$ holds by the choice of $\mu_i$. That multiplier then has a sign "
        r"to check, which is the cap, and a product with its own constraint, $\xi_i \ge 0$."
    )
