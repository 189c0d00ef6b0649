from typing import Any

from autograder.authoring import Frozen, close, entries


def judge(got: Any, case: Frozen) -> None:
    (values,) = entries(got, case.loss)
    close(values, case.want[case.loss], f"The {case.loss} loss")
