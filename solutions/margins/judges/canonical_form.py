from typing import Any

import numpy as np

from autograder.authoring import Frozen, Wrong, array, number, show, unpack, within


def judge(got: Any, case: Frozen) -> None:
    w, b = unpack(got, "w", "b")
    plane, want = np.append(array(w, case.w.shape, "w"), number(b, "b")), np.append(*case.want)
    if within(abs(plane - want), 1e-6 * np.maximum(1, abs(want))):
        return
    ratios = plane / want
    if ratios[0] > 0 and np.allclose(ratios, ratios[0]):
        reason = f"is the same plane, but its least y·f is {ratios[0]:.7g}, not 1"
    else:
        reason = "is no positive multiple of the given (w, b), so it is another classifier"
    raise Wrong(f"w = {show(plane[:-1])}, b = {show(plane[-1])} {reason}.", form=plane)
