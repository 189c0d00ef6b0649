from typing import Any

import numpy as np

from autograder.authoring import Array, Frozen, Wrong, number, within


def any_optimal_b(got: Any, case: Frozen) -> None:
    b = number(got, "b")
    if within(abs(b - np.clip(b, *case.optimal)), 1e-3):
        return
    message, _ = worst_point(b, case.y * (case.scores + b), case.kinds)
    raise Wrong(message, form=b)


def violations(margins: Array, kinds: Any) -> Any:
    """A point's kind is 0 if its alpha is 0, 1 if it is free, and 2 if it is C."""
    return np.choose(kinds, [1 - margins, abs(margins - 1), margins - 1])


def worst_point(b: float, margins: Array, kinds: Any) -> tuple[str, int]:
    i = int(violations(margins, kinds).argmax())
    has = ("alpha = 0", "0 < alpha < C", "alpha = C")[kinds[i]]
    needs = ("at least 1", "1", "at most 1")[kinds[i]]
    return (
        f"You returned {b + 0:.5g}. With that b, point {i} has {has} but y·f(x) = "
        f"{margins[i] + 0:.5g}, and KKT needs {needs}.",
        i,
    )
