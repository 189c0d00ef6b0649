from typing import Any

import numpy as np

from autograder.authoring import (
    Array,
    Case,
    Draw,
    Frozen,
    array,
    close,
    law,
    numbers,
    show,
    small,
    st,
)

BASES = (((1, 0), (0, 2)), ((1, 1), (0, 1)), ((2, 1), (-1, 1)), ((1, -2), (2, 0)))


def spanned(draw: Draw, spare: int) -> Case:
    basis = np.array(draw(st.sampled_from(BASES)), dtype=float)
    with_spares = small.points(least=spare, most=spare).map(lambda rows: np.vstack([basis, rows]))
    landmarks = draw(with_spares.filter(has_distinct_eigenvalues))
    X = draw(small.points(most=5))
    note = f"the linear kernel, for the points {show(X)} and the landmarks {show(landmarks)}"
    facts = {"X": X, "Z": landmarks}
    return Case(X @ landmarks.T, landmarks @ landmarks.T, facts=facts, note=note)


def has_distinct_eigenvalues(landmarks: Array) -> bool:
    """For a repeated one, `np.linalg.eig` may give eigenvectors that are not at right angles."""
    return bool(np.ptp(np.linalg.eigvalsh(landmarks.T @ landmarks)) > 0.1)


def require_the_kernel(got: Any, case: Frozen) -> None:
    n = len(case.X)
    features = array(got, (n, numbers(got).size // n))
    close(features @ features.T, case.X @ case.X.T, "φφᵀ", tolerance=1e-4)


@law(lambda draw: spanned(draw, 0), part="invertible K_mm", frozen=2)
def exact_in_the_span(got: Any, case: Frozen) -> None:
    """If the landmarks span the feature space, φφᵀ is the kernel itself."""
    require_the_kernel(got, case)


@law(lambda draw: spanned(draw, draw(st.sampled_from([1, 2]))), part="singular K_mm", frozen=2)
def spare_landmarks_do_no_harm(got: Any, case: Frozen) -> None:
    """With more landmarks than it takes to span the feature space, φφᵀ is still the kernel."""
    require_the_kernel(got, case)
