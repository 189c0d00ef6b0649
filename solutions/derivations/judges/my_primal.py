from typing import Any

from autograder.authoring import Frozen, Wrong, close, unpack


def slacks_and_value(got: Any, case: Frozen) -> None:
    xi, value = unpack(got, "xi", "value")
    close(xi, case.want[0], "xi")
    try:
        close(value, case.want[1], "The value")
    except Wrong as wrong:
        raise Wrong(f"Your slacks are right. {wrong}", form=wrong.form) from None
