from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.check_kkt import its_own_key
from ._kkt_points import CLAUSES, TURNED, candidate
from ._problems import BY_HAND, LINE_ALPHA, LINE_X, LINE_Y

exercise = Exercise(reference.check_kkt, points=dict.fromkeys(CLAUSES, 1))
exercise.judge(its_own_key)
Report = dict[str, Any]
# For each key, a clause that is easily filed under it but belongs to another.
FOREIGN = dict(zip(CLAUSES, ("α(y·f - 1 + ξ) > 0", "Σαy > 0", "α > C", "y·f < 1 - ξ"), strict=True))


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    line = LINE_X, LINE_Y, 0.5, np.array([0.5]), -1.5, np.array([0, 1.5, 1, 0, 0]), LINE_ALPHA
    for key, clauses in CLAUSES.items():
        yield Case(*line, part=key, public=True, note=f"{BY_HAND}, optimal")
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
        for public, error in ((True, 5e-9), (False, 0)):
            others = candidate(rng, dict.fromkeys(slight, error) | {FOREIGN[key]: 0.03})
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
            given = {"xi": line[5].copy(), "alpha": line[6].copy()}
            given[name][i] += change
            note = f"{BY_HAND}, with {change:g} added to {name}[{i}]"
            yield Case(*line[:5], *given.values(), part=key, public=True, note=note)


def _errors(X: Array, y: Array, C: float, w: Array, b: float, xi: Array, alpha: Array) -> Report:
    """By how much each clause fails, entry by entry."""
    spare = y * (X @ w + b) - 1 + xi
    return {
        "primal_feasibility": {"margin": -spare, "xi": -xi},
        "dual_feasibility": {"lower": -alpha, "upper": alpha - C},
        "stationarity": {"w": abs(w - (alpha * y) @ X), "balance": abs(alpha @ y)},
        "complementary_slackness": {"alpha": abs(alpha * spare), "mu": abs((C - alpha) * xi)},
    }


def _report(args: tuple[Any, ...], tol: float = 1e-6, **changes: Any) -> Report:
    """The right answer, but with these clauses' errors changed. `args` may end with a tol."""
    tol = args[7] if args[7:] else tol
    return {
        key: all(np.max(changes.get(name, error)) <= tol for name, error in clauses.items())
        for key, clauses in _errors(*args[:7]).items()
    }


@exercise.right
def with_norms(*args: Any) -> Report:
    tol = args[7] if args[7:] else 1e-6
    return {
        key: np.linalg.norm(np.hstack(list(clauses.values())).clip(0)) < tol
        for key, clauses in _errors(*args[:7]).items()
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


@exercise.mistake("Rounding errors break exact comparisons. Let every clause be off by up to tol.")
def exact_comparison(*args: Any) -> Report:
    return _report(args[:7], tol=0)


@exercise.mistake("The caller chooses tol. Some comparison of yours uses a fixed number instead.")
def tol_ignored(*args: Any) -> Report:
    return _report(args[:7])


@exercise.mistake("Primal feasibility has a second clause, about the sign of each slack.")
def negative_slack_allowed(*args: Any) -> Report:
    return _report(args, xi=0)


@exercise.mistake("With a soft margin, a point may fall short of 1 by as much as its slack.")
def hard_margin(*args: Any) -> Report:
    X, y, _, w, b = args[:5]
    return _report(args, margin=1 - y * (X @ w + b))


@exercise.mistake("With a soft margin, alpha has an upper bound too.")
def no_upper_bound(*args: Any) -> Report:
    return _report(args, upper=0)


@exercise.mistake("In this lab Σαy = 0 belongs under stationarity alone: it is the slope in b.")
def equality_misfiled(*args: Any) -> Report:
    return _report(args, lower=np.append(-args[6], abs(args[6] @ args[1])))


@exercise.mistake("The Lagrangian must be flat in b as well as in w. What does that say of alpha?")
def equality_unchecked(*args: Any) -> Report:
    return _report(args, balance=0)


@exercise.mistake("An equality can fail on either side of 0. Compare the size of its error.")
def signed_balance(*args: Any) -> Report:
    return _report(args, balance=args[6] @ args[1])


@exercise.mistake("A product that should be 0 can also be negative. Compare its size.")
def signed_product(*args: Any) -> Report:
    X, y, C, w, b, xi, alpha = args[:7]
    return _report(args, alpha=alpha * (y * (X @ w + b) - 1 + xi), mu=(C - alpha) * xi)


@exercise.mistake("(C - α)ξ is negative when a given ξ is. It must be 0, so compare its size.")
def signed_slack_product(*args: Any) -> Report:
    return _report(args, mu=(args[2] - args[6]) * args[5])


@exercise.mistake("Each point's product must be 0. In a sum, errors of opposite signs cancel.")
def products_summed(*args: Any) -> Report:
    X, y, C, w, b, xi, alpha = args[:7]
    return _report(args, alpha=abs(alpha @ (y * (X @ w + b) - 1 + xi)), mu=abs((C - alpha) @ xi))


@exercise.mistake("Two vectors can differ and have the same length or sum. Compare every entry.")
def w_summed(*args: Any) -> Report:
    X, y, _, w, _, _, alpha = args[:7]
    return _report(args, w=abs(np.sum(w - (alpha * y) @ X)))


@exercise.mistake("The constraint ξ ≥ 0 has a price too, C - α, and so a product of its own.")
def slack_product_unchecked(*args: Any) -> Report:
    return _report(args, mu=0)


@exercise.mistake(
    "A capped point may have slack at an optimum. The product with alpha has ξ inside its bracket, "
    "and the price that multiplies ξ itself is C - α."
)
def product_without_slack(*args: Any) -> Report:
    X, y, _, w, b, _, alpha = args[:7]
    return _report(args, alpha=abs(alpha * (y * (X @ w + b) - 1)))


@exercise.mistake("Judge the xi that you were given. Slacks that you compute are always feasible.")
def slack_recomputed(*args: Any) -> Report:
    X, y, C, w, b = args[:5]
    return _report((X, y, C, w, b, (1 - y * (X @ w + b)).clip(0), *args[6:]))


@exercise.mistake("Stationarity compares the w that you were given with the one that alpha gives.")
def w_unchecked(*args: Any) -> Report:
    return _report(args, w=0)


@exercise.mistake("A condition holds only if it holds for all the points, not for any one of them.")
def any_for_all(*args: Any) -> Report:
    clauses = [clause for key in _errors(*args[:7]).values() for clause in key.items()]
    return _report(args, **{name: np.min(error) for name, error in clauses})
