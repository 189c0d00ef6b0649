from typing import Any

import numpy as np

from autograder.authoring import Case, Draw, Frozen, assume, law

from ..judges.my_classifier import require_classifier
from ._primal import CLEAR, solved


def optimal(draw: Draw, example: Frozen) -> Case:
    """As the notebook promises: no multiplier is nearly 0, and some point has none that is 0."""
    best = solved(draw, example)
    every = abs(np.append(best.multipliers, best.others))
    assume(((every == 0) | (every > CLEAR)).all())
    pulling = abs(best.multipliers).reshape(-1, len(best.xi)).sum(axis=0)
    assume(pulling[best.others > 0].any() if len(best.others) else pulling.any())
    return best.case(best.multipliers, classifier=[best.w, best.b])


@law(optimal, frozen=2)
def back_to_the_primal(got: Any, case: Frozen) -> None:
    """The optimal multipliers lead to the w and b that solve the primal."""
    require_classifier(got, *case.classifier)
