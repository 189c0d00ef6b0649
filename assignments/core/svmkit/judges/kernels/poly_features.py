from typing import Any

import numpy as np

from svmkit.authoring import Frozen, Wrong, array, numbers, show, within


def reproduces_the_kernel(got: Any, case: Frozen) -> None:
    """Any columns in any order will do, if their inner products are right across both calls."""
    X, Z = (arguments[0] for arguments in case.calls)
    if not isinstance(got, list) or len(got) != 2:
        raise Wrong(f"Each call should return an array, but they gave {show(got)}.")
    first = numbers(got[0])
    columns = first.shape[1] if first.ndim == 2 and len(first) == len(X) else case.columns
    first = array(first, (len(X), columns))
    rows = np.vstack([first, array(got[1], (len(Z), columns), "The result for other points")])
    gram = rows @ rows.T
    if columns != case.columns:
        raise Wrong(
            f"There should be {case.columns} columns, one for each monomial, not {columns}.",
            form=[gram, columns],
        )
    error = abs(gram - case.gram) / np.maximum(1, abs(case.gram))
    if not within(error, 1e-6):
        i, j = np.argwhere(~(error < min(1e-6, error.max())))[0]
        points = np.vstack([X, Z])
        calls = " (from separate calls)" if (i < len(X)) != (j < len(X)) else ""
        raise Wrong(
            f"For x = {show(points[i])} and z = {show(points[j])}{calls}, your φ(x)·φ(z) is "
            f"{gram[i, j]:.7g}, but the kernel is {case.gram[i, j]:.7g}.",
            form=[gram, columns],
        )
