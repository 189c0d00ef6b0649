from typing import Any

import numpy as np

from svmkit.authoring import (
    Case,
    Draw,
    Frozen,
    WrongAt,
    array,
    law,
    numbers,
    show,
    small,
    st,
    within,
)

# Points x for which a step that adds 1 to x·z has short decimals.
STEPS = {
    (1, 1): (0.5, 0.5), (2, 0): (0.5, 0), (0, -1): (0, -1), (1, 2): (0.2, 0.4),
    (-2, 1): (-0.4, 0.2), (3, -1): (0.3, -0.1), (-2, -2): (-0.25, -0.25),
}  # fmt: skip


def with_known_products(draw: Draw, degree: int) -> Case:
    x = draw(st.sampled_from(list(STEPS)))
    bases, sideways = draw(small.table((3, 1, 2, 0, -1, -2), (0, 1, -1), most=4)).T
    Z = small.tidy(np.outer(bases - 1, STEPS[x]) + np.outer(sideways, [-x[1], x[0]]))
    X = np.array([x, (0, 0)], dtype=float)
    return Case(X, degree, again=[(Z, degree)], facts={"Z": Z, "bases": bases})


def require_the_kernel(got: Any, case: Frozen) -> None:
    columns = numbers(got[0]).size // 2
    x, _ = array(got[0], (2, columns))
    features = array(got[1], (len(case.Z), columns), "The second result")
    products, kernel = features @ x, case.bases**case.degree
    # Large terms cancel in the sum, but their rounding errors do not.
    error = abs(products - kernel) / np.maximum(1, abs(features) @ abs(x))
    if not within(error, 1e-5):
        j = int(error.argmax())
        raise WrongAt(
            f"For x = {show(case.X[0])} and z = {show(case.Z[j])}, your φ(x)·φ(z) is "
            f"{show(products[j])}, but the kernel is {show(kernel[j])}.",
            case.Z[j],
            form=products,
        )


@law(lambda draw: with_known_products(draw, 2), part="degree 2")
def the_kernel_trick(got: Any, case: Frozen) -> None:
    """φ(x)·φ(z) is the quadratic kernel of x and z, even when they come in separate calls."""
    require_the_kernel(got, case)


def of_another_degree(draw: Draw) -> Case:
    return with_known_products(draw, draw(st.sampled_from([1, 3, 4])))


@law(of_another_degree, part="any degree")
def the_kernel_trick_at_any_degree(got: Any, case: Frozen) -> None:
    """φ(x)·φ(z) is the polynomial kernel of that degree, even across separate calls."""
    require_the_kernel(got, case)
