from typing import Any

import numpy as np

from autograder.authoring import Frozen, Wrong, number, within


def any_optimal_b(got: Any, case: Frozen) -> None:
    b = number(got, "b")
    if within(abs(b - np.clip(b, *case.optimal)), 1e-3):
        return
    margins = case.y * (case.scores + b)
    broken = np.choose(case.kinds, [1 - margins, abs(margins - 1), margins - 1])
    i = int(broken.argmax())
    has = ("alpha = 0", "0 < alpha < C", "alpha = C")[case.kinds[i]]
    needs = ("at least 1", "1", "at most 1")[case.kinds[i]]
    raise Wrong(
        f"You returned {b:.5g}. With that b, point {i} has {has} but y·f(x) = {margins[i]:.5g}, "
        f"and KKT needs {needs}.",
        form=b,
    )
