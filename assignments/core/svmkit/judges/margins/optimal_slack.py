from typing import Any

import numpy as np

from svmkit.authoring import Frozen, Wrong, array, within


def judge(got: Any, case: Frozen) -> None:
    xi = array(got, case.want.shape)
    excess = (xi - case.want) / np.maximum(1, case.want)
    if within(abs(excess), 1e-6):
        return
    i = int(abs(excess).argmax())
    if excess[i] > 0:
        reason = "is feasible, but a smaller slack would be too"
    elif xi[i] < 0:
        reason = "breaks ξ ≥ 0"
    else:
        reason = "breaks y·f ≥ 1 - ξ"
    raise Wrong(
        f"Point {i} has y·f = {case.margins[i]:.7g}. Your ξ = {xi[i] + 0:.7g} {reason}.", form=xi
    )
