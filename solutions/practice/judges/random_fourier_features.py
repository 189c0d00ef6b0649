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
        stacked = np.vstack(maps)
        return require_close(stacked @ stacked.T, case.kernel, len(case.X))
    if not within(abs(maps[0][1:] - maps[1]), 1e-5):
        message = "With the same seed, the same point got other features in a second call."
        raise Wrong(message, mistake="seed_unused")
    if (maps[0] == maps[2]).all():
        message = "Another seed gave the very same features."
        raise Wrong(message, mistake="seed_fixed" if np.ptp(maps[0]) else "")
    return None


def require_close(gram: Array, kernel: Array, split: int) -> None:
    """The first `split` points were mapped in one call, and the rest in another."""
    # Noise has a deviation of at most 0.007, and halving gamma moves an entry by up to 0.25.
    if within(error := abs(gram - kernel), 0.12):
        return
    lengths, mistake = np.diag(gram), "wrong_spread"
    right_within_calls = max(error[:split, :split].max(), error[split:, split:].max()) < 0.05
    right_for_first_rows = error[0, split] < 0.05 and abs(gram[1, split]) < 0.1
    if np.ptp(lengths) > 0.1 * lengths.mean():
        mistake = "no_phase"
    elif abs(lengths.mean() - 1) > 0.06:
        mistake = "wrong_length"
    elif right_within_calls or right_for_first_rows:
        mistake = "seed_unused"
    i, j = np.unravel_index(error.argmax(), error.shape)
    message = (
        f"φ(point {i})·φ(point {j}) is {gram[i, j]:.4g}, but the kernel is {kernel[i, j]:.4g}. "
        "They may differ by 0.12."
    )
    raise Wrong(message, form=gram, mistake=mistake)
