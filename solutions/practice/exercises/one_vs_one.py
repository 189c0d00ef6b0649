from collections.abc import Iterator
from itertools import combinations

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._drawing import exposes
from ._one_vs_one_mistakes import (
    by_matrices,
    known,
    only_positive_votes,
    pairs_by_second_class,
    scores_summed,
    sign_reversed,
    tally,
    ties_by_scores,
    ties_to_first_seen,
    ties_to_highest,
)

CLEAR, TIES = "clear winners", "ties"
exercise = Exercise(reference.one_vs_one, points={CLEAR: 2, TIES: 1})
exercise.include(known)
exercise.right(by_matrices)


@exercise.cases
def cases(rng: Rng) -> Iterator[Case]:
    yield Case(np.array([[0.2, 0.1, 3], [-1, 2, 0.5], [1, -2, -0.5], [2, 1, -1]]), 3, public=True)
    yield Case(np.array([[1.0, -2, 3], [-1, 0.5, -2]]), 3, part=TIES, public=True)
    yield Case(np.array([[0.5], [-2], [-0.1]]), 2, public=True)
    always = [sign_reversed, scores_summed, pairs_by_second_class, only_positive_votes]
    on_ties = [*always, ties_to_highest, ties_by_scores, ties_to_first_seen]
    for part, mistakes in ((CLEAR, always), (TIES, on_ties)):
        for public, n_classes in ((True, 4), (False, 4), (False, 5), (False, 6)):
            while True:
                args = drawn(rng, n_classes, tied=part == TIES), n_classes
                if exposes(args, reference.one_vs_one, mistakes):
                    break
            yield Case(*args, part=part, public=public)


def drawn(rng: Rng, n_classes: int, tied: bool) -> Array:
    """Eight rows of scores, none of them 0."""
    rows = np.empty((0, n_classes * (n_classes - 1) // 2))
    while len(rows) < 8:
        shape = (20, rows.shape[1])
        more = rng.choice([-1, 1], shape) * (0.1 + rng.exponential(1, shape)).round(2)
        votes = np.sort(tally(more > 0, more < 0, n_classes))
        rows = np.vstack([rows, more[(votes[:, -1] == votes[:, -2]) == tied]])
    return rows[:8]


@exercise.right
def ballot_by_ballot(decisions: Array, n_classes: int) -> list[int]:
    pairs = list(combinations(range(n_classes), 2))
    ballots = [[i if f > 0 else j for (i, j), f in zip(pairs, r, strict=True)] for r in decisions]
    return [max(range(n_classes), key=cast.count) for cast in ballots]
