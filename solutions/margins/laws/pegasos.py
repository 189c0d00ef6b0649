from typing import Any

import numpy as np

from autograder.authoring import Case, Draw, Frozen, array, close, law, small, st


def rescaled(draw: Draw) -> Case:
    # Margins are whole numbers over lam·t. With these values of lam, none within 8 steps is 1.
    lam, scale = draw(small.one_of(1.1, 2.3, 0.13)), draw(small.one_of(2, 0.5, 4))
    table = draw(small.labelled(small.NUMBERS, small.NUMBERS, most=4))
    X, y = table[:, :2], table[:, 2]
    order = draw(st.lists(st.sampled_from(range(4)), min_size=1, max_size=8))
    visits = np.array(order) % len(y)
    again = [(scale * X, y, scale**2 * lam, visits)]
    return Case(X, y, lam, visits, again=again, facts={"scale": scale})


@law(rescaled)
def change_of_units(got: Any, case: Frozen) -> None:
    """Multiplying X by c and lam by c² divides w by c."""
    close(got[1], array(got[0], (2,)) / case.scale, "The second w", tolerance=1e-5)
