from typing import Any

import numpy as np

from autograder.authoring import Array, Frozen, Wrong, array


def accurate_enough(got: Any, case: Frozen) -> None:
    said = array(got, case.truth.shape)
    if not (is_label := np.isin(said, case.labels)).all():
        raise Wrong(f"Each entry should be a class from 0 to 9, but one is {said[~is_label][0]:g}.")
    right = int(np.sum(said == case.truth))
    if 100 * right < case.percent * len(said):
        raise Wrong(
            f"You label {right} of the {len(said)} held-out images rightly, which is "
            f"{right / len(said):.1%}. This step needs {case.percent}%.",
            mistake=_symptom(said, case),
        )


def _symptom(said: Array, case: Frozen) -> str:
    if np.bincount(said.astype(int)).max() > len(said) / 2:
        return "one_class_for_all"
    accuracy, as_nearest = np.mean(said == case.truth), np.mean(said == case.nearest)
    if accuracy < 0.02:
        return "votes_for_the_losers"
    return "nearest_neighbour" if as_nearest > max(0.5, accuracy + 0.05) else ""
