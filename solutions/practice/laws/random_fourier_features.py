from typing import Any

import numpy as np

from autograder.authoring import Case, Draw, Frozen, array, close, law, small, st


def reordered(draw: Draw) -> Case:
    X, others = draw(small.points(most=3)), draw(small.points(least=1, most=2))
    rest = draw(small.positive()), draw(st.sampled_from([4, 6, 8])), draw(st.sampled_from(range(9)))
    return Case(X, *rest, again=[(np.vstack([others, X]), *rest)])


@law(reordered)
def one_map_for_each_seed(got: Any, case: Frozen) -> None:
    """With the same seed, a point gets the same features whichever points come with it."""
    n, together = len(case.X), len(case.calls[1][0])
    first = array(got[0], (n, case.n_features))
    second = array(got[1], (together, case.n_features), "The second result")
    close(second[-n:], first, f"In the second result, the block of the last {n} rows", 1e-5)
