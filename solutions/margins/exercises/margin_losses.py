from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.margin_losses import judge
from ._margin_losses_mistakes import known, losses
from ._planes import mixed_margins

LOSSES, EXTREME = ("hinge", "logistic", "squared", "zero_one"), "logistic at ±1000"
exercise = Exercise(reference.margin_losses, points=dict.fromkeys(LOSSES, 0.5) | {EXTREME: 1})
exercise.judge(judge)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    for loss in LOSSES:
        yield Case(np.array([-2, -0.5, 0.25, 1, 3]), part=loss, public=True, facts={"loss": loss})
        m = np.append(
            mixed_margins(rng, 6), rng.uniform([-12, -0.1, 0.02, 6], [-6, -0.02, 0.1, 12])
        )
        yield Case(rng.permutation(m).round(3), part=loss, facts={"loss": loss})
    logistic = {"loss": "logistic"}
    yield Case(np.array([-1000.0, -50, 2, 1000]), part=EXTREME, public=True, facts=logistic)
    m = rng.uniform([-990, -90, 0.5, 750], [-750, -40, 3, 990]).round(1)
    yield Case(np.append(m, [1000, -1000]), part=EXTREME, facts=logistic)


@exercise.right
def with_scipy(m: Array) -> Any:
    from scipy.special import log_expit

    return losses(m, logistic=-log_expit(m) / np.log(2))


@exercise.right
def with_lists(m: Array) -> Any:
    from math import exp, log, log1p

    return {
        "zero_one": [0 if v > 0 else 1 for v in m],
        "squared": [(1 - v) ** 2 for v in m],
        "logistic": [(max(-v, 0) + log1p(exp(-abs(v)))) / log(2) for v in m],
        "hinge": [max(0, 1 - v) for v in m],
    }
