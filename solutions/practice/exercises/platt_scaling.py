from collections.abc import Iterator

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ..judges.platt_scaling import least_log_loss
from ._platt_scaling_mistakes import by_gradient_descent, by_newton, known
from ._sigmoids import drawn, least_curvature, smoothed

exercise = Exercise(reference.platt_scaling, points=3, seconds=10)
exercise.judge(least_log_loss)
exercise.include(known)
exercise.right(by_newton)
exercise.right(by_gradient_descent)
ANYWHERE = ("too_flat", "too_steep", "falls_with_the_score")  # and so known by their symptoms


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield posed(np.array([1.0, 1, 1, -1]), np.array([1.0, 1, 1, -1]), public=True)
    scores, y = np.array([-2, -1, -1, -0.5, 0.5, 1, 1, 2, 4]), np.repeat([-1.0, 1, -1], [4, 4, 1])
    yield posed(scores, y, public=True)  # one confident error, which other losses weigh otherwise
    # A score's sign is no guide to its label here, and Newton's method needs the right Hessian.
    yield posed(np.repeat([-4, -0.5], [2, 4]), np.repeat([-1.0, 1], [2, 4]), public=True)
    # The check must hold the problems on which a descent is slowest, and the largest.
    problems = [drawn(rng, n) for n in (7, 8, 12, 16, 24)]
    problems.sort(key=lambda problem: least_curvature(*problem))
    for rank, problem in enumerate([drawn(rng, 40), *problems]):
        yield posed(*problem, public=rank < 4)


def posed(scores: Array, y: Array, public: bool) -> Case:
    fits = {name: each.function for name, each in known.mistakes.items() if name not in ANYWHERE}
    nearby = {name: fit(scores, y) for name, fit in fits.items()}
    return Case(scores, y, public=public, facts={"targets": smoothed(y), "nearby": nearby})
