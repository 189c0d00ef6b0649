from typing import Any

from autograder.authoring import Frozen, Wrong, close, numbers

INVERTIBLE, SINGULAR = "invertible K_mm", "singular K_mm"


def right_inner_products(got: Any, case: Frozen) -> None:
    n, m = case.K_nm.shape
    features = numbers(got)
    if features.shape == (n,):
        features = features[:, None]
    if features.ndim != 2 or len(features) != n or features.shape[1] > m:
        raise Wrong(f"The result should have shape ({n}, r), r ≤ {m}, but it has {features.shape}.")
    close(features @ features.T, case.gram, "φφᵀ", tolerance=1e-4)
