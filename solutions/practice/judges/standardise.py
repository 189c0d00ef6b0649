from typing import Any

import numpy as np

from autograder.authoring import Frozen, Wrong, array, close, unpack

VARYING, CONSTANT = "columns that vary", "a constant column"


def both_scaled(got: Any, case: Frozen) -> None:
    train, test = unpack(got, "scaled X_train", "scaled X_test")
    close(train, case.want[0], "The scaled X_train")
    test = array(test, case.X_test.shape, "The scaled X_test")
    is_constant = np.ptp(case.X_train, axis=0) == 0
    if (largest := abs(test[:, is_constant]).max(initial=0)) > 1e5:
        raise Wrong(f"The scaled X_test holds {largest:.3g}.", mistake="tiny_divisor")
    close(test, case.want[1], "The scaled X_test")
