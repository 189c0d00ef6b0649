from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.margin_losses import judge
from ._planes import mixed_margins

LOSSES, EXTREME = ("hinge", "logistic", "squared", "zero_one"), "logistic at ±1000"
exercise = Exercise(reference.margin_losses, points=dict.fromkeys(LOSSES, 0.5) | {EXTREME: 1})
exercise.judge(judge)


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


def losses(m: Array, **changed: Any) -> dict[str, Any]:
    """A right answer, but for the losses that are changed."""
    logistic = np.logaddexp2(0, -m / np.log(2))
    right = {"hinge": (1 - m).clip(0), "logistic": logistic, "squared": np.square(m - 1)}
    return right | {"zero_one": m < 0} | changed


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


@exercise.mistake("Your logistic loss is 0.69 at m = 0, where it should be 1. Which base is it in?")
def natural_logarithm(m: Array) -> Any:
    return losses(m, logistic=np.logaddexp(0, -m))


@exercise.mistake(
    "Your logistic loss is infinite at m = -1000, where exp(-m) overflows. Its logarithm is "
    "small, so avoid ever forming it."
)
def overflow(m: Array) -> Any:
    return losses(m, logistic=np.log2(1 + np.exp(-m)))


@exercise.mistake(
    "Only huge margins go wrong, so try m = 1000 and m = -1000. Neither may form exp(1000), "
    "the loss has no cap, and a shortcut for huge margins must be in base 2 as well.",
    by_pattern=True,
)
def wrong_for_huge_margins(m: Array) -> Any:
    return losses(m, logistic=np.log2(1 + np.exp(-m.clip(-500, 500))))


@exercise.mistake("Your logistic loss rises with m. A confident right answer should cost least.")
def logistic_mirrored(m: Array) -> Any:
    return losses(m, logistic=np.logaddexp(0, m) / np.log(2))


@exercise.mistake("That is the squared hinge. Plain squared loss rises again beyond m = 1.")
def squared_hinge(m: Array) -> Any:
    return losses(m, squared=(1 - m).clip(0) ** 2)


@exercise.mistake(
    "Your 0-1 loss charges up to m = 1, but a point inside the corridor can be classified "
    "correctly."
)
def error_below_one(m: Array) -> Any:
    return losses(m, zero_one=m < 1)


@exercise.mistake("Your 0-1 loss counts the right answers. A loss counts the wrong ones.")
def counts_successes(m: Array) -> Any:
    return losses(m, zero_one=m > 0)


@exercise.mistake("That is the perceptron's loss, which bends at 0. Where does the hinge bend?")
def hinge_at_zero(m: Array) -> Any:
    return losses(m, hinge=(-m).clip(0))


@exercise.mistake("Only the logarithm is in base 2. The exponential is still e to the -m.")
def both_bases_changed(m: Array) -> Any:
    return losses(m, logistic=np.logaddexp2(0, -m))


@exercise.mistake("Your hinge turns negative beyond m = 1. It should stay at 0 there.")
def hinge_not_clipped(m: Array) -> Any:
    return losses(m, hinge=1 - m)


@exercise.mistake(
    "Your hinge is one number. np.max reduces an array, and np.maximum goes entry by entry."
)
def one_hinge_for_all(m: Array) -> Any:
    return losses(m, hinge=np.max(1 - m))


@exercise.mistake("Your squared loss squares m alone. The square is on all of 1 - m.")
def square_misplaced(m: Array) -> Any:
    return losses(m, squared=1 - m**2)


@exercise.mistake("You multiply by ln 2. To reach base 2, should the loss at m = 0 shrink or grow?")
def base_changed_backwards(m: Array) -> Any:
    return losses(m, logistic=np.logaddexp(0, -m) * np.log(2))
