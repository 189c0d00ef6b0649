"""What the notebook says of the student's SVM. Nothing here may come from its dual."""

from . import _symbols as symbols
from ._formulation import Formulation, Intercept, Loss, family

LOSSES = {
    Loss.HINGE: (
        "Yours is a classifier with the **hinge loss**. The labels are $y_i = \\pm 1$, and a point "
        "pays in proportion to how far its functional margin $y_i f_i$ falls short of ${margin}$."
    ),
    Loss.SQUARED_HINGE: (
        "Yours is a classifier with the **squared hinge loss**. The labels are $y_i = \\pm 1$, and "
        "a point pays for the square of how far its functional margin $y_i f_i$ falls short of "
        "${margin}$. No constraint asks for $\\xi_i \\ge 0$, since a negative slack never pays."
    ),
    Loss.SQUARED: (
        "Yours is a classifier with the **squared loss**. The labels are $y_i = \\pm 1$, and a "
        "point pays for the square of how far its functional margin $y_i f_i$ is from ${margin}$, "
        "on either side. So its constraint is an *equality*, and its slack may be negative."
    ),
    Loss.TUBE: (
        "Yours is a regression with the **ε-insensitive loss**. Each $y_i$ is a real number, which "
        "the score $f_i$ should predict. An error of up to ${margin}$ is free, so the fit has a "
        "*tube* round it. A point outside the tube, on either side, pays in proportion to how far "
        "out it is."
    ),
}
INTERCEPTS = {
    Intercept.FREE: "The intercept $b$ is **free**: it costs nothing.",
    Intercept.PENALISED: "The intercept $b$ is **penalised**: it costs $b^2$.",
    Intercept.ABSENT: "There is **no intercept**.",
}


@family.text
def my_svm(svm: Formulation) -> str:
    unknowns = r"w,\, \xi" if svm.intercept is Intercept.ABSENT else r"w,\, b,\, \xi"
    relation = "=" if svm.loss is Loss.SQUARED else r"\ge"
    rows = [f"| ${side} {relation} 0$ | ${by}$ |" for by, side in symbols.constraints(svm).items()]
    loss = LOSSES[svm.loss].format(margin=symbols.margin(svm))
    return "\n".join(
        [
            f"{loss} {_given(svm)} {INTERCEPTS[svm.intercept]}",
            "",
            rf"$$\min_{{{unknowns}}} \quad {symbols.objective(svm)}, \qquad "
            rf"\text{{where}} \quad f_i = {symbols.score(svm)}.$$",
            "",
            "| The constraints on every point $i$ | Their Lagrange multipliers |",
            "|:-:|:-:|",
            *rows,
        ]
    )


def _given(svm: Formulation) -> str:
    cost = f"cost ${symbols.cost(svm)} > 0$"
    margin = f"{_word(svm)} ${symbols.margin(svm)} > 0$"
    if svm.own_costs and svm.own_margins:
        return f"Each point has its own {cost} and its own {margin}."
    own, shared = (cost, margin) if svm.own_costs else (margin, cost)
    return f"Each point has its own {own}, and all share one {shared}."


def _word(svm: Formulation) -> str:
    return "half-width" if svm.loss is Loss.TUBE else "margin"


@family.text
def my_symbols(svm: Formulation) -> str:
    in_latex = [symbols.cost(svm), symbols.margin(svm), *symbols.constraints(svm)]
    typed = [name.replace("varepsilon", "eps").strip("\\") for name in in_latex]
    names = ["w", "xi_i", "x_i", "y_i", *typed]
    if svm.intercept is not Intercept.ABSENT:
        names.insert(1, "b")
    return "Your symbols are " + ", ".join(f"`{name}`" for name in names) + "."


@family.text
def my_arguments(svm: Formulation) -> str:
    def given(symbol: str, own: bool) -> str:
        return f"Shape `(n,)`: each point's ${symbol}$" if own else f"One number, ${symbol}$"

    is_tube = svm.loss is Loss.TUBE
    rows = {
        "X": "Shape `(n, d)`: one point $x_i$ in each row",
        "y": "Shape `(n,)`: the real targets" if is_tube else "Shape `(n,)`: the labels, −1 or +1",
        "C": given(symbols.cost(svm), svm.own_costs),
        "margin": given(symbols.margin(svm), svm.own_margins),
        "w": "Shape `(d,)`: the weights",
        "b": "Always 0 in your SVM" if svm.intercept is Intercept.ABSENT else "The intercept",
        "xi": "Shape `(n,)`: the slacks",
        "alpha": r"Shape `(n,)`: the multipliers $\alpha_i$",
    }
    if is_tube:
        rows["alpha"] = r"Shape `(2 * n,)`: all the $\alpha_i$, and then all the $\beta_i$"
    table = [f"| `{name}` | {meaning} |" for name, meaning in rows.items()]
    return "\n".join(["| Argument | What it holds |", "|:--|:--|", *table])
