from typing import Any

from autograder.authoring import Frozen, Wrong, close, unpack

TOLERANCE = 1e-4


def the_optimal_classifier(got: Any, case: Frozen) -> None:
    require_classifier(got, *case.want)


def require_classifier(got: Any, best_w: Any, best_b: float) -> None:
    w, b = unpack(got, "w", "b")
    close(w, best_w, "w", TOLERANCE)
    try:
        close(b, best_b, "b", TOLERANCE)
    except Wrong as wrong:
        raise Wrong(f"w is right. {wrong}", form=wrong.form) from None
