from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.check_kkt import its_own_key
from ._kkt_errors import Report, errors, report
from ._kkt_points import CLAUSES, LINE, PAIR, TURNED, candidate
from ._problems import BY_HAND

exercise = Exercise(reference.check_kkt, points=dict.fromkeys(CLAUSES, 1))
exercise.judge(its_own_key)
# For each key, a clause that is easily filed under it but belongs to another.
FOREIGN = dict(zip(CLAUSES, ("α(y·f - 1 + ξ) > 0", "Σαy > 0", "α > C", "y·f < 1 - ξ"), strict=True))


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    for key, clauses in CLAUSES.items():
        yield Case(*LINE, part=key, public=True, note=f"{BY_HAND}, optimal")
        yield Case(*PAIR, part=key, public=True, note="two points, optimal with no slack")
        for i, clause in enumerate(clauses):
            # Each clause fails slightly under the default tol, and plainly under a given one.
            for public in (True, False):
                error, tol = (2e-4, []) if public == (i % 2 == 0) else (0.03, [1e-4])
                note = f"{clause}, by {error:g}"
                yield Case(
                    *candidate(rng, {clause: error}), *tol, part=key, public=public, note=note
                )
        # Every other clause, since the two signs of one error would cancel.
        slight = clauses[::2] if clauses[2:] else clauses
        loose = candidate(rng, dict.fromkeys(slight, 1e-3))
        yield Case(*loose, 0.2, part=key, public=True, note="errors far below a generous tol")
        rounding = dict.fromkeys(slight, 5e-9)
        yield Case(*candidate(rng, rounding), part=key, public=True, note="errors far below tol")
        for public in (True, False):
            others = candidate(rng, rounding | {FOREIGN[key]: 0.03})
            note = f"{FOREIGN[key]}, which concerns another key; other errors are far below tol"
            yield Case(*others, part=key, public=public, note=note)
    # Errors that vanish when entries are added up, or when only lengths are compared.
    yield Case(*candidate(rng, {TURNED: 2e-4}), part="stationarity", public=True, note=TURNED)
    key = "complementary_slackness"
    for pair in (CLAUSES[key][:2], CLAUSES[key][2:]):
        opposite = candidate(rng, dict.fromkeys(pair, 0.03))
        yield Case(*opposite, part=key, public=True, note=" at some points, ".join(pair))
    # A lone fault at either end, for loops that are one point short.
    for key, name, change in (
        ("primal_feasibility", "xi", -0.5),
        ("dual_feasibility", "alpha", 1),
        ("complementary_slackness", "xi", 1),
    ):
        for i in (0, 4):
            given = {"xi": LINE[5].copy(), "alpha": LINE[6].copy()}
            given[name][i] += change
            note = f"{BY_HAND}, with {change:g} added to {name}[{i}]"
            yield Case(*LINE[:5], *given.values(), part=key, public=True, note=note)


@exercise.right
def with_norms(*args: Any) -> Report:
    tol = args[7] if args[7:] else 1e-6
    return {
        key: np.linalg.norm(np.hstack(list(clauses.values())).clip(0)) < tol
        for key, clauses in errors(*args[:7]).items()
    }


@exercise.right
def with_allclose(
    X: Array, y: Array, C: float, w: Array, b: float, xi: Array, alpha: Array, tol: float = 1e-6
) -> Report:
    reach = y * (X @ w + b) + xi
    return {
        "primal_feasibility": min(reach) >= 1 - tol and min(xi) >= -tol,
        "dual_feasibility": np.allclose(alpha, alpha.clip(0, C), atol=tol),
        "stationarity": np.allclose([*X.T @ (alpha * y), alpha @ y], [*w, 0], atol=tol),
        "complementary_slackness": np.allclose(reach[alpha > tol], 1, atol=tol)
        and np.allclose(xi[alpha < C - tol], 0, atol=tol),
    }


@exercise.mistake("You reject errors that are far below tol. Let every clause be off by up to tol.")
def exact_comparison(*args: Any) -> Report:
    return report(args[:7], tol=0)


@exercise.mistake(
    "You reject errors that a generous tol allows. Does some comparison use a fixed number instead?"
)
def tol_ignored(*args: Any) -> Report:
    return report(args[:7])


@exercise.mistake(
    "You call a negative slack feasible. Primal feasibility has a clause about the sign of ξ."
)
def negative_slack_allowed(*args: Any) -> Report:
    return report(args, xi=0)


@exercise.mistake(
    "You call a point infeasible although its slack covers its shortfall. Check how ξ enters y·f "
    "≥ 1 - ξ."
)
def hard_margin(*args: Any) -> Report:
    X, y, _, w, b = args[:5]
    return report(args, margin=1 - y * (X @ w + b))


@exercise.mistake("You accept an alpha above C. With a soft margin, alpha has an upper bound too.")
def no_upper_bound(*args: Any) -> Report:
    return report(args, upper=0)


@exercise.mistake(
    "Your dual feasibility fails when Σαy is not 0. In this lab that belongs under stationarity "
    "alone."
)
def equality_misfiled(*args: Any) -> Report:
    return report(args, lower=np.append(-args[6], abs(args[6] @ args[1])))


@exercise.mistake(
    "Your stationarity holds when Σαy is not 0. The Lagrangian must be flat in b as well as in w."
)
def equality_unchecked(*args: Any) -> Report:
    return report(args, balance=0)


@exercise.mistake(
    "You accept a negative Σαy. An equality can fail on either side of 0, so compare the size of "
    "its error."
)
def signed_balance(*args: Any) -> Report:
    return report(args, balance=args[6] @ args[1])


@exercise.mistake("You accept negative products. They must be 0, so compare their size.")
def signed_product(*args: Any) -> Report:
    X, y, C, w, b, xi, alpha = args[:7]
    return report(args, alpha=alpha * (y * (X @ w + b) - 1 + xi), mu=(C - alpha) * xi)


@exercise.mistake(
    "You accept a negative (C - α)ξ, which a negative ξ gives. It must be 0, so compare its size."
)
def signed_slack_product(*args: Any) -> Report:
    return report(args, mu=(args[2] - args[6]) * args[5])


@exercise.mistake(
    "You accept products of opposite signs, as when they cancel in a sum. Each point's must be 0."
)
def products_summed(*args: Any) -> Report:
    X, y, C, w, b, xi, alpha = args[:7]
    return report(args, alpha=abs(alpha @ (y * (X @ w + b) - 1 + xi)), mu=abs((C - alpha) @ xi))


@exercise.mistake(
    "You accept a w that only has the length, or the sum, of Σαyx. Compare every entry."
)
def w_summed(*args: Any) -> Report:
    X, y, _, w, _, _, alpha = args[:7]
    return report(args, w=abs(np.sum(w - (alpha * y) @ X)))


@exercise.mistake(
    "You accept slack at a point with α < C. The constraint ξ ≥ 0 has a price too, C - α, and so "
    "a product of its own."
)
def slack_product_unchecked(*args: Any) -> Report:
    return report(args, mu=0)


@exercise.mistake(
    "You reject a capped point with slack, which an optimum may have. The product with alpha has "
    "ξ inside its bracket, and the price that multiplies ξ itself is C - α."
)
def product_without_slack(*args: Any) -> Report:
    X, y, _, w, b, _, alpha = args[:7]
    return report(args, alpha=abs(alpha * (y * (X @ w + b) - 1)))


@exercise.mistake(
    "You accept a w that is not Σαyx. Stationarity compares the w that you were given with that "
    "sum."
)
def w_unchecked(*args: Any) -> Report:
    return report(args, w=0)


@exercise.mistake("You accept a negative alpha. A price is never below 0.")
def no_lower_bound(*args: Any) -> Report:
    return report(args, lower=0)


@exercise.mistake("You call a point feasible although y·f is below 1 - ξ.")
def margin_unchecked(*args: Any) -> Report:
    return report(args, margin=0)


@exercise.mistake(
    "You accept a w that is off in one direction. Compare the size of each entry's error."
)
def signed_weights(*args: Any) -> Report:
    X, y, _, w, _, _, alpha = args[:7]
    return report(args, w=w - (alpha * y) @ X)


@exercise.mistake(
    "You reject an alpha that sits on a bound. tol should widen the box, and not narrow it."
)
def bounds_excluded(*args: Any) -> Report:
    return report(args, lower=1 * (args[6] < 1e-6))


@exercise.mistake("When tol is not given, you reject errors far below 1e-6. Check its default.")
def default_too_tight(*args: Any) -> Report:
    return report(args, tol=1e-10)
