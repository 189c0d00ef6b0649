"""Whether two quadratic programs are the same problem, however each is written.

The `form` of each failure is unchanged by scaling and row order, so mistakes match through them.
"""

from typing import Any

import numpy as np

from .compare import Wrong, array, numbers, show, within
from .plain import Array

MOST_ROWS = 1000


def same_objective(P: Any, q: Any, want_P: Array, want_q: Array, names: str = "P q") -> None:
    """½uᵀPu + qᵀu, up to a positive factor and a diagonal jitter of 1e-5."""
    P_name, q_name = names.split()
    P, q = array(P, want_P.shape, P_name), array(q, want_q.shape, q_name)
    P = P / 2 + P.T / 2
    form = np.append(P, q) / (max(abs(P).max(), abs(q).max()) or 1)
    form = form.round(3)  # jitter must not hide a known mistake
    scale = q @ want_q / (want_q @ want_q) if want_q.any() else P.max() / want_P.max()
    if not scale > 0 or not within(abs(q / scale - want_q), 1e-6):
        name, value = (P_name, P) if not want_q.any() and not q.any() else (q_name, q)
        raise Wrong(f"{name} = {show(value)} gives a different objective.", form=form)
    jitter = 1.01e-5 * np.clip(1 / scale, 1, 100) * np.eye(len(P))
    error = abs(P / scale - want_P) - jitter
    if not within(error / np.maximum(1, abs(want_P)), 1e-6):
        i, j = np.unravel_index(error.argmax(), error.shape)
        raise Wrong(
            f"{P_name}[{i}, {j}] is {P[i, j]:.7g}, but this objective needs "
            f"{scale * want_P[i, j] + 0:.7g} there.",
            form=form,
        )


def rows(matrix: Any, side: Any, unknowns: int, names: str) -> Array:
    """[matrix | side], one constraint a row. None or an empty matrix means no constraints."""
    matrix_name, side_name = names.split()
    values = numbers([] if matrix is None else matrix, matrix_name)
    values = values.squeeze() if unknowns > 1 else values  # a lone row may come as a column
    count = len(values) if values.ndim > 1 else values.size // unknowns
    if not values.size:
        return np.empty((0, unknowns + 1))
    if count > MOST_ROWS:
        raise Wrong(f"{matrix_name} has {count} rows, far more than this problem needs.")
    if values.size != count * unknowns:
        raise Wrong(
            f"{matrix_name} needs one column for each of the {unknowns} unknowns, "
            f"but it has shape {values.shape}.",
            form=list(values.shape),
        )
    return np.column_stack([values.reshape(count, unknowns), array(side, (count,), side_name)])


def same_region(got: Array, want: Array, unknown: str) -> None:
    """Each row [a | c] means a·u ≤ c. Give an equality as a row and its negation."""
    got, want = _unit(got), _unit(want)
    equal = abs(got[:, None] - want[None]).max(axis=2) <= 1e-7 * (1 + abs(want[:, -1]))
    for region, extra, message in (
        (got, want[~equal.any(axis=0)], "meets your constraints, but it is not feasible"),
        (want, got[~equal.any(axis=1)], "is feasible, but your constraints rule it out"),
    ):
        for row in extra:
            if (point := _escape(region, row)) is not None:
                raise Wrong(f"{unknown} = {show(point.round(4))} {message}.", form=_distinct(got))


def _unit(constraints: Array) -> Array:
    sizes = abs(constraints[:, :-1]).max(axis=1, keepdims=True)
    unit: Array = constraints / np.where(sizes > 0, sizes, 1)
    return unit.clip(-1e15, 1e15)


def _distinct(constraints: Array) -> Array:
    return np.unique(constraints.round(4) + 0, axis=0)


def _escape(region: Array, row: Array) -> Array | None:
    """A point of the region that breaks this row, if there is one."""
    # Only for rows that differ from the reference's, so right answers rarely pay for the import.
    from scipy.optimize import linprog

    # Stopping just beyond the row keeps the program bounded and the point small.
    beyond = np.vstack([region, np.append(row[:-1], row[-1] + 1)])
    best = linprog(-row[:-1], A_ub=beyond[:, :-1], b_ub=beyond[:, -1], bounds=(None, None))
    if not best.success:  # then any point of the region is far beyond the row
        best = linprog(0 * row[:-1], A_ub=region[:, :-1], b_ub=region[:, -1], bounds=(None, None))
    if not best.success or row[:-1] @ best.x - row[-1] <= 3e-6 * (1 + abs(row[-1])):
        return None
    return np.asarray(best.x)
