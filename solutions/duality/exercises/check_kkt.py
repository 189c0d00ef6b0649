from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.check_kkt import its_own_key
from ._check_kkt_mistakes import known
from ._kkt_errors import Report, errors
from ._kkt_points import CLAUSES, LINE, NEARLY_CAPPED, PAIR, TURNED, candidate
from ._problems import BY_HAND

exercise = Exercise(reference.check_kkt, points=dict.fromkeys(CLAUSES, 1))
exercise.judge(its_own_key)
exercise.include(known)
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
    yield Case(*LINE, 1e-9, part=key, public=True, note=f"{BY_HAND}, optimal, with a strict tol")
    spare = LINE[5] + np.array([0, 0, 0, 0, 1e-3])
    note = f"{BY_HAND}, with a slack to spare that is far below a generous tol"
    yield Case(*LINE[:5], spare, LINE[6], 0.1, part=key, public=True, note=note)
    yield Case(
        *NEARLY_CAPPED, part=key, public=True, note="two points with slack, and α just under C"
    )
    for pair in (CLAUSES[key][:2], CLAUSES[key][2:]):
        opposite = candidate(rng, dict.fromkeys(pair, 0.03))
        yield Case(*opposite, part=key, public=True, note=" at some points, ".join(pair))
    # A lone fault at either end, for loops that are one point short, and at a capped point.
    for key, name, change, points in (
        ("primal_feasibility", "xi", -0.5, (0, 1, 4)),
        ("dual_feasibility", "alpha", -1, (0,)),
        ("dual_feasibility", "alpha", 1, (0, 4)),
        ("complementary_slackness", "xi", 1, (0, 1, 4)),
    ):
        for i in points:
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
