from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.canonical_form import judge
from ._canonical_form_mistakes import known
from ._planes import separated, worked_example, worst_at

exercise = Exercise(reference.canonical_form, points=2)
exercise.judge(judge)
exercise.include(known)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield Case(*worked_example(), public=True, note="the example in the docstring")
    # Planes to shrink and planes to stretch, with the nearest point in either class and any row.
    for n, d, least, label, row in (
        (4, 3, 0.4, -1, -1),
        (5, 2, 0.3, 1, 0),
        (7, 3, 2.5, -1, 3),
        (10, 5, 6, 1, -1),
    ):
        given = separated(rng, n, d, least * rng.uniform(1, 1.5), label)
        yield Case(*worst_at(row, given), public=n < 6)


@exercise.right
def in_place(X: Array, y: Array, w: Array, b: float) -> Any:
    nearest = min(abs(np.dot(w, x) + b) for x in X)
    w /= nearest
    return [w, b / nearest]


@exercise.right
def as_one_vector(X: Array, y: Array, w: Array, b: float) -> Any:
    u = np.append(b, w)
    u = u / (y * (np.insert(X, 0, 1, axis=1) @ u)).min()
    return list(u[1:]), u[:1]
