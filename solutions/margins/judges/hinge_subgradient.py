from typing import Any

import numpy as np

from autograder.authoring import Frozen, Wrong, array, number, show, unpack, within


def judge(got: Any, case: Frozen) -> None:
    grad_w, grad_b = unpack(got, "grad_w", "grad_b")
    g = np.append(array(grad_w, case.w.shape, "grad_w"), number(grad_b, "grad_b"))
    corner = np.append(*case.want)
    valid = corner + ((g - corner) @ case.inverse).clip(0, 1) @ case.edges
    if within(abs(g - valid), 1e-6 * np.maximum(1, abs(valid))):
        return
    if case.kinks.size:
        reason = (
            f"is no subgradient. Each point on the kink (here {show(case.kinks)}) may count with "
            "a share from 0 to 1, the same in grad_w and grad_b. With shares of 0 the answer is"
        )
    else:
        reason = "is not the gradient. No point is on the kink, so the only answer is"
    raise Wrong(f"{show([g[:-1], g[-1]])} {reason} {show(case.want)}.", form=g)
