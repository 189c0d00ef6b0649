from typing import Any

from autograder.authoring import Frozen, array


def four_numbers(got: Any, case: Frozen) -> None:
    array(got, (4,), "The answer")
