"""Why each function is what it is, for the worked solutions."""

from . import _symbols as symbols
from ._formulation import Formulation, Intercept, Loss, family


@family.text
def why_this_value(svm: Formulation) -> str:
    return (
        f"{symbols.dual(svm)}\n\nThe double sum is the squared length of the $w$ that "
        "stationarity gives. Finding that vector first spares a matrix with a row and a column "
        "for every point."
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
