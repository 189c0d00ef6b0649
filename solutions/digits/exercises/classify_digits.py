"""Digits in a disguise that an SVM does not notice, and that leaves nothing to look up."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import READY_MADE_SVMS, Array, Case, Exercise, Rng

from ..judges.classify_digits import accurate_enough

STEPS = {"75%": 75, "85%": 85, "90%": 90}
# Draws vary, so one is kept only if the reference's accuracy is in this range, and if a vote of
# the nearest training images, which needs no SVM, stays clear of the first step.
FAIR, MOST_BY_NEIGHBOURS = (0.93, 0.95), 0.72
OTHER_CLASSIFIERS = [
    "DecisionTreeClassifier", "ExtraTreesClassifier", "GaussianProcessClassifier",
    "GradientBoostingClassifier", "HistGradientBoostingClassifier", "KNeighborsClassifier",
    "KernelRidge", "LinearSVR", "MLPClassifier", "NuSVR", "RandomForestClassifier", "SVR",
    "discriminant_analysis", "linear_model", "naive_bayes",
]  # fmt: skip

exercise = Exercise(
    reference.classify_digits,
    points=dict.fromkeys(STEPS, 2),
    seconds=30,
    forbids=[*READY_MADE_SVMS, *OTHER_CLASSIFIERS, "load_digits"],
    keep_result=False,
)
exercise.judge(accurate_enough)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    """The steps share their two problems, so that reaching one means reaching those below it."""
    for public in (True, False):
        X, labels, X_new, truth = fair_problem(rng)
        facts = {"truth": truth, "nearest": nearest_neighbour(X, labels, X_new)}
        note = f"{len(X)} training images and {len(X_new)} held-out ones"
        for part, percent in STEPS.items():
            step = facts | {"percent": percent}
            yield Case(X, labels, X_new, part=part, public=public, facts=step, note=note)


def fair_problem(rng: Rng) -> tuple[Array, Array, Array, Array]:
    from ..digits_pictures import problem  # late, since Matplotlib is slow to import

    while True:
        (training, new), classes = problem(rng), rng.permutation(10)
        given = training.rotated, classes[training.digits], new.rotated
        truth = classes[new.digits]
        by_neighbours = max(np.mean(neighbours_vote(*given, k) == truth) for k in (1, 3, 5, 9))
        if by_neighbours > MOST_BY_NEIGHBOURS:
            continue
        if FAIR[0] <= np.mean(reference.classify_digits(*given) == truth) <= FAIR[1]:
            return *given, truth


def neighbours_vote(X: Array, labels: Any, X_new: Array, k: int) -> Array:
    order = np.argsort((X**2).sum(axis=1) - 2 * X_new @ X.T, axis=1)
    return np.asarray(np.eye(10)[labels[order[:, :k]]].sum(axis=1).argmax(axis=1))


def least_squares_scores(X: Array, labels: Array, X_new: Array) -> Array:
    """One-vs-rest least-squares SVMs, on a kernel that is blind to negatives."""
    targets = np.where(labels[:, None] == np.arange(10), 1.0, -1.0)
    return np.asarray(
        (X_new @ X.T) ** 2 @ np.linalg.solve((X @ X.T) ** 2 + np.eye(len(X)), targets)
    )


@exercise.right
def quadratic_one_vs_rest(X: Array, labels: Array, X_new: Array) -> list[int]:
    return [int(row.argmax()) for row in least_squares_scores(X, labels, X_new)]


@exercise.mistake(
    "Your labels agree with the nearest training image more often than with the truth, and the "
    "smudges mislead that rule. An RBF machine comes close to it when gamma is too large."
)
def nearest_neighbour(X: Array, labels: Array, X_new: Array) -> Array:
    return neighbours_vote(X, labels, X_new, 1)


@exercise.mistake(
    "Most images get one and the same class. Print one machine's scores on the new images. If they "
    "hardly vary, gamma or C is far out. If they vary well, look at how the votes are counted."
)
def one_class_for_all(X: Array, labels: Array, X_new: Array) -> Array:
    return np.full(len(X_new), labels[0])


@exercise.mistake(
    "That is far worse than guessing, which gets 10%. Does a positive score vote for the class "
    "that you trained as +1, and does the class with the most votes win under its own number?"
)
def votes_for_the_losers(X: Array, labels: Array, X_new: Array) -> Array:
    return np.asarray(least_squares_scores(X, labels, X_new).argmin(axis=1))
