from typing import Any

import numpy as np

from autograder.authoring import (
    Case,
    Draw,
    Frozen,
    Wrong,
    law,
    number,
    show,
    small,
    st,
    unpack,
    within,
)

# For a class of each size, the probability that its points' target gives to their own label.
CONFIDENCE = {2: 3 / 4, 3: 4 / 5, 6: 7 / 8, 8: 9 / 10}


def two_scores(draw: Draw) -> Case:
    sizes = [draw(st.sampled_from(list(CONFIDENCE))) for _ in range(2)]
    places = np.array([draw(small.one_of(1, 2, 0.5)), draw(small.one_of(-1, -2, -0.5))])
    best = np.array([CONFIDENCE[sizes[0]], 1 - CONFIDENCE[sizes[1]]])
    facts = {"places": places, "sizes": np.array(sizes), "best": best}
    return Case(np.repeat(places, sizes), np.repeat([1.0, -1], sizes), facts=facts)


@law(two_scores, frozen=1)
def two_targets_are_met(got: Any, case: Frozen) -> None:
    """If each class has just one score, the best curve passes through both targets."""
    first, second = unpack(got, "A", "B")
    yours = (1 - np.tanh((number(first, "A") * case.places + number(second, "B")) / 2)) / 2
    # By Pinsker's inequality, a curve that misses by more is over 1e-3 above the least log-loss.
    if not within(2 * np.average((yours - case.best) ** 2, weights=case.sizes), 1e-3):
        raise Wrong(
            f"At the scores {show(case.places)} your curve gives {show(yours.round(4))}, "
            f"but the targets are {show(case.best)}."
        )
