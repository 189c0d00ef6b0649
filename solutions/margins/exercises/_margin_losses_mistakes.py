from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("margin_losses")


def losses(m: Array, **changed: Any) -> dict[str, Any]:
    """A right answer, but for the losses that are changed."""
    logistic = np.logaddexp2(0, -m / np.log(2))
    right = {"hinge": (1 - m).clip(0), "logistic": logistic, "squared": np.square(m - 1)}
    return right | {"zero_one": m < 0} | changed


@known.mistake("Your logistic loss is 0.69 at m = 0, where it should be 1. Which base is it in?")
def natural_logarithm(m: Array) -> Any:
    return losses(m, logistic=np.logaddexp(0, -m))


@known.mistake(
    "Your logistic loss is infinite at m = -1000, where exp(-m) overflows. Its logarithm is "
    "small, so avoid ever forming it."
)
def overflow(m: Array) -> Any:
    return losses(m, logistic=np.log2(1 + np.exp(-m)))


@known.mistake(
    "Only huge margins go wrong, so try m = 1000 and m = -1000. Neither may form exp(1000), "
    "the loss has no cap, and a shortcut for huge margins must be in base 2 as well.",
    by_pattern=True,
)
def wrong_for_huge_margins(m: Array) -> Any:
    return losses(m, logistic=np.log2(1 + np.exp(-m.clip(-500, 500))))


@known.mistake("Your logistic loss rises with m. A confident right answer should cost least.")
def logistic_mirrored(m: Array) -> Any:
    return losses(m, logistic=np.logaddexp(0, m) / np.log(2))


@known.mistake("That is the squared hinge. Plain squared loss rises again beyond m = 1.")
def squared_hinge(m: Array) -> Any:
    return losses(m, squared=(1 - m).clip(0) ** 2)


@known.mistake(
    "Your 0-1 loss charges up to m = 1, but a point inside the corridor can be classified "
    "correctly."
)
def error_below_one(m: Array) -> Any:
    return losses(m, zero_one=m < 1)


@known.mistake("Your 0-1 loss counts the right answers. A loss counts the wrong ones.")
def counts_successes(m: Array) -> Any:
    return losses(m, zero_one=m > 0)


@known.mistake("That is the perceptron's loss, which bends at 0. Where does the hinge bend?")
def hinge_at_zero(m: Array) -> Any:
    return losses(m, hinge=(-m).clip(0))


@known.mistake("Only the logarithm is in base 2. The exponential is still e to the -m.")
def both_bases_changed(m: Array) -> Any:
    return losses(m, logistic=np.logaddexp2(0, -m))


@known.mistake("Your hinge turns negative beyond m = 1. It should stay at 0 there.")
def hinge_not_clipped(m: Array) -> Any:
    return losses(m, hinge=1 - m)


@known.mistake(
    "Your hinge is one number. np.max reduces an array, and np.maximum goes entry by entry."
)
def one_hinge_for_all(m: Array) -> Any:
    return losses(m, hinge=np.max(1 - m))


@known.mistake("Your squared loss squares m alone. The square is on all of 1 - m.")
def square_misplaced(m: Array) -> Any:
    return losses(m, squared=1 - m**2)


@known.mistake("You multiply by ln 2. To reach base 2, should the loss at m = 0 shrink or grow?")
def base_changed_backwards(m: Array) -> Any:
    return losses(m, logistic=np.logaddexp(0, -m) * np.log(2))


@known.mistake(
    "Your logistic loss is the probability 1/(1 + exp(-m)). The loss is minus its logarithm."
)
def probability_for_loss(m: Array) -> Any:
    return losses(m, logistic=(1 + np.tanh(m / 2)) / 2)


@known.mistake("Your logistic loss is in base 10. It should be 1 at m = 0.")
def base_ten(m: Array) -> Any:
    return losses(m, logistic=np.logaddexp(0, -m) / np.log(10))


@known.mistake("Your squared loss is m², which is least at 0. It should be least at m = 1.")
def margin_squared(m: Array) -> Any:
    return losses(m, squared=m**2)


@known.mistake("Your squared loss has a factor of ½. It should be 1 at m = 0, like the others.")
def square_halved(m: Array) -> Any:
    return losses(m, squared=(1 - m) ** 2 / 2)


@known.mistake("Your hinge stops at 1. It keeps growing as the margin falls.")
def hinge_capped(m: Array) -> Any:
    return losses(m, hinge=(1 - m).clip(0, 1))


@known.mistake("You average each loss over the margins. Return one value for each margin.")
def averaged(m: Array) -> Any:
    return {name: np.mean(values) for name, values in losses(m).items()}
