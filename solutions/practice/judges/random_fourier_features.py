from typing import Any

import numpy as np

from autograder.authoring import Array, Frozen, Wrong, array, within

MANY = 20_000


def approximates_the_kernel(got: Any, case: Frozen) -> None:
    if isinstance(got[0], np.ndarray) and got[0].shape == (len(case.X), 2 * case.n_features):
        message = f"There should be {case.n_features} columns, not {2 * case.n_features}."
        raise Wrong(message, mistake="twice_the_columns")
    maps = [array(g, (len(c[0]), case.n_features)) for g, c in zip(got, case.calls, strict=True)]
    if case.n_features == MANY:
        require_the_kernel(np.vstack(maps), case)
    else:
        require_a_map_for_each_seed(*maps)


def require_a_map_for_each_seed(whole: Array, without_first: Array, reseeded: Array) -> None:
    if not within(abs(whole[1:] - without_first), 1e-5):
        message = "With the same seed, the same point got other features in a second call."
        raise Wrong(message, mistake="seed_unused")
    if (whole == reseeded).all():
        message = "Another seed gave the very same features."
        raise Wrong(message, mistake="seed_fixed" if np.ptp(whole) else "")


def require_the_kernel(features: Array, case: Frozen) -> None:
    gram = features @ features.T
    # Noise has a deviation of at most 0.007, and halving gamma moves an entry by up to 0.25.
    if within(error := abs(gram - case.kernel), 0.12):
        return
    i, j = np.unravel_index(error.argmax(), error.shape)
    message = (
        f"φ(point {i})·φ(point {j}) is {gram[i, j]:.4g}, but the kernel is "
        f"{case.kernel[i, j]:.4g}. They may differ by 0.12."
    )
    raise Wrong(message, form=gram, mistake=symptom(gram, error, split=len(case.X)))


def symptom(gram: Array, error: Array, split: int) -> str:
    """The first `split` points were mapped in one call, and the rest in another."""
    lengths = np.diag(gram)
    if max(np.ptp(lengths[:split]), np.ptp(lengths[split:])) > 0.1 * lengths.mean():
        return "no_phase"
    if np.ptp(lengths) > 0.25 * lengths.mean():  # alike within a call, and not between the two
        return "seed_unused"
    if abs(lengths.mean() - 1) > 0.06:
        return "wrong_length"
    right_within_calls = max(error[:split, :split].max(), error[split:, split:].max()) < 0.05
    right_for_first_rows = error[0, split] < 0.05 and abs(gram[1, split]) < 0.1
    return "seed_unused" if right_within_calls or right_for_first_rows else "wrong_spread"
