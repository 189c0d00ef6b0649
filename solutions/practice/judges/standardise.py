from typing import Any

from autograder.authoring import Frozen, Wrong, array, close, unpack

VARYING, CONSTANT = "columns that vary", "a constant column"


def both_scaled(got: Any, case: Frozen) -> None:
    train, test = unpack(got, "scaled X_train", "scaled X_test")
    close(train, case.want[0], "The scaled X_train")
    test = array(test, case.X_test.shape, "The scaled X_test")
    if case.part == CONSTANT and (largest := abs(test).max()) > 1e5:
        raise Wrong(f"The scaled X_test holds {largest:.3g}.", mistake="tiny_divisor")
    close(test, case.want[1], "The scaled X_test")
