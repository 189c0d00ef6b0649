from typing import Any

import numpy as np

from autograder.authoring import Mistakes

from ._kkt_errors import Report, report

known = Mistakes("check_kkt")


@known.mistake("You reject errors that are far below tol. Let every clause be off by up to tol.")
def exact_comparison(*args: Any) -> Report:
    return report(args[:7], tol=0)


@known.mistake(
    "You reject errors that a generous tol allows. Does some comparison use a fixed number instead?"
)
def tol_ignored(*args: Any) -> Report:
    return report(args[:7])


@known.mistake(
    "You call a negative slack feasible. Primal feasibility has a clause about the sign of ξ."
)
def negative_slack_allowed(*args: Any) -> Report:
    return report(args, xi=0)


@known.mistake(
    "You call a point infeasible although its slack covers its shortfall. Check how ξ enters y·f "
    "≥ 1 - ξ."
)
def hard_margin(*args: Any) -> Report:
    X, y, _, w, b = args[:5]
    return report(args, margin=1 - y * (X @ w + b))


@known.mistake("You accept an alpha above C. With a soft margin, alpha has an upper bound too.")
def no_upper_bound(*args: Any) -> Report:
    return report(args, upper=0)


@known.mistake(
    "Your dual feasibility fails when Σαy is not 0. In this lab that belongs under stationarity "
    "alone."
)
def equality_misfiled(*args: Any) -> Report:
    return report(args, lower=np.append(-args[6], abs(args[6] @ args[1])))


@known.mistake(
    "Your stationarity holds when Σαy is not 0. The Lagrangian must be flat in b as well as in w."
)
def equality_unchecked(*args: Any) -> Report:
    return report(args, balance=0)


@known.mistake(
    "You accept a negative Σαy. An equality can fail on either side of 0, so compare the size of "
    "its error."
)
def signed_balance(*args: Any) -> Report:
    return report(args, balance=args[6] @ args[1])


@known.mistake("You accept negative products. They must be 0, so compare their size.")
def signed_product(*args: Any) -> Report:
    X, y, C, w, b, xi, alpha = args[:7]
    return report(args, alpha=alpha * (y * (X @ w + b) - 1 + xi), mu=(C - alpha) * xi)


@known.mistake(
    "You accept a negative (C - α)ξ, which a negative ξ gives. It must be 0, so compare its size."
)
def signed_slack_product(*args: Any) -> Report:
    return report(args, mu=(args[2] - args[6]) * args[5])


@known.mistake(
    "You accept products of opposite signs, as when they cancel in a sum. Each point's must be 0."
)
def products_summed(*args: Any) -> Report:
    X, y, C, w, b, xi, alpha = args[:7]
    return report(args, alpha=abs(alpha @ (y * (X @ w + b) - 1 + xi)), mu=abs((C - alpha) @ xi))


@known.mistake("You accept a w that only has the length, or the sum, of Σαyx. Compare every entry.")
def w_summed(*args: Any) -> Report:
    X, y, _, w, _, _, alpha = args[:7]
    return report(args, w=abs(np.sum(w - (alpha * y) @ X)))


@known.mistake(
    "You accept slack at a point with α < C. The constraint ξ ≥ 0 has a multiplier too, C - α, and "
    "so a product of its own."
)
def slack_product_unchecked(*args: Any) -> Report:
    return report(args, mu=0)


@known.mistake(
    "You reject a capped point with slack, which an optimum may have. The product with alpha has "
    "ξ inside its bracket, and the multiplier of ξ itself is C - α."
)
def product_without_slack(*args: Any) -> Report:
    X, y, _, w, b, _, alpha = args[:7]
    return report(args, alpha=abs(alpha * (y * (X @ w + b) - 1)))


@known.mistake(
    "You accept a w that is not Σαyx. Stationarity compares the w that you were given with that "
    "sum."
)
def w_unchecked(*args: Any) -> Report:
    return report(args, w=0)


@known.mistake("You accept a negative alpha. A Lagrange multiplier is never below 0.")
def no_lower_bound(*args: Any) -> Report:
    return report(args, lower=0)


@known.mistake("You call a point feasible although y·f is below 1 - ξ.")
def margin_unchecked(*args: Any) -> Report:
    return report(args, margin=0)


@known.mistake(
    "You accept a w that is off in one direction. Compare the size of each entry's error."
)
def signed_weights(*args: Any) -> Report:
    X, y, _, w, _, _, alpha = args[:7]
    return report(args, w=w - (alpha * y) @ X)


@known.mistake(
    "You reject an alpha that sits on a bound. tol should widen the box, and not narrow it."
)
def bounds_excluded(*args: Any) -> Report:
    return report(args, lower=1 * (args[6] < 1e-6))


@known.mistake("When tol is not given, you reject errors far below 1e-6. Check its default.")
def default_too_tight(*args: Any) -> Report:
    return report(args, tol=1e-10)
