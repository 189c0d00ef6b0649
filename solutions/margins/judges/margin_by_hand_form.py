from typing import Any

import numpy as np

from autograder.authoring import Frozen, array, number, unpack


def plane(got: Any) -> Any:
    w, b = unpack(got, "w", "b")
    return np.append(array(w, (2,), "w"), number(b, "b"))


def a_plane(got: Any, case: Frozen) -> None:
    plane(got)
