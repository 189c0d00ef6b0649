from typing import Any

from autograder.authoring import Case, Draw, Frozen, array, close, law, small, st


def swapped(draw: Draw) -> Case:
    X, Z = draw(small.points(most=4)), draw(small.points(most=4))
    degree = draw(st.sampled_from([2, 1, 3, 4]))
    return Case(X, Z, degree, again=[(Z, X, degree)])


@law(swapped, frozen=2)
def symmetry(got: Any, case: Frozen) -> None:
    """k(x, z) = k(z, x), so swapping X and Z transposes the result."""
    first = array(got[0], (len(case.X), len(case.Z)))
    close(got[1], first.T, "The second result", tolerance=1e-5)


def raised(draw: Draw) -> Case:
    X, Z = draw(small.points(most=4)), draw(small.points(most=4))
    degree = draw(st.sampled_from([1, 2, 3]))
    return Case(X, Z, degree, again=[(X, Z, 1), (X, Z, degree + 1)])


@law(raised, frozen=2)
def degrees_add(got: Any, case: Frozen) -> None:
    """Entry by entry, the kernel of degree p times that of degree 1 is that of degree p + 1."""
    first, second = (array(K, (len(case.X), len(case.Z))) for K in got[:2])
    close(got[2], first * second, "The third result", tolerance=1e-5)
