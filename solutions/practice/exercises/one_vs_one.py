from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

import svm_reference as reference
from autograder.authoring import Array, Case, Exercise, Rng

from ._drawing import exposes

CLEAR, TIES = "clear winners", "ties"
exercise = Exercise(reference.one_vs_one, points={CLEAR: 2, TIES: 1})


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


def tally(to_first: Any, to_second: Any, n_classes: int) -> Any:
    first, second = np.eye(n_classes)[np.array(np.triu_indices(n_classes, 1))]
    return to_first @ first + to_second @ second


@exercise.right
def by_matrices(decisions: Array, n_classes: int) -> Any:
    return tally(decisions > 0, decisions < 0, n_classes).argmax(axis=1)


@exercise.right
def ballot_by_ballot(decisions: Array, n_classes: int) -> list[int]:
    pairs = list(combinations(range(n_classes), 2))
    ballots = [[i if f > 0 else j for (i, j), f in zip(pairs, r, strict=True)] for r in decisions]
    return [max(range(n_classes), key=cast.count) for cast in ballots]


@exercise.mistake("Your votes go to the losers. A positive score is a vote for the pair's first.")
def sign_reversed(decisions: Array, n_classes: int) -> Any:
    return by_matrices(-decisions, n_classes)


@exercise.mistake("You add up scores. Each machine has one vote, however sure it is.")
def scores_summed(decisions: Array, n_classes: int) -> Any:
    return tally(decisions, -decisions, n_classes).argmax(axis=1)


@exercise.mistake(
    "You read the third column as the pair (1, 2). All of class 0's pairs come first."
)
def pairs_by_second_class(decisions: Array, n_classes: int) -> Any:
    second, first = np.eye(n_classes)[np.array(np.tril_indices(n_classes, -1))]
    return ((decisions > 0) @ first + (decisions < 0) @ second).argmax(axis=1)


@exercise.mistake("A negative score is a vote too, for the second class of the pair.")
def only_positive_votes(decisions: Array, n_classes: int) -> Any:
    return tally(decisions > 0, 0 * decisions, n_classes).argmax(axis=1)


@exercise.mistake("Your ties go to the highest class. They should go to the lowest.")
def ties_to_highest(decisions: Array, n_classes: int) -> Any:
    return n_classes - 1 - tally(decisions > 0, decisions < 0, n_classes)[:, ::-1].argmax(axis=1)


@exercise.mistake(
    "You settle ties by the scores. That is sensible, but here the lowest class wins."
)
def ties_by_scores(decisions: Array, n_classes: int) -> Any:
    nudge = decisions / 1000
    return tally((decisions > 0) + nudge, (decisions < 0) - nudge, n_classes).argmax(axis=1)


@exercise.mistake("Your ties go to whichever class got a vote first. They should go to the lowest.")
def ties_to_first_seen(decisions: Array, n_classes: int) -> list[int]:
    ballots = np.where(decisions > 0, *np.triu_indices(n_classes, 1)).tolist()
    return [max(cast, key=cast.count) for cast in ballots]


@exercise.mistake("Classes are numbered from 0.")
def counted_from_one(decisions: Array, n_classes: int) -> Any:
    return by_matrices(decisions, n_classes) + 1


@exercise.mistake("Those are the winners' numbers of votes. Return which class has them.")
def winning_tally(decisions: Array, n_classes: int) -> Any:
    return tally(decisions > 0, decisions < 0, n_classes).max(axis=1)


@exercise.mistake(
    "You pick a row for each class. Each row needs its class, so compare along the other axis."
)
def wrong_axis(decisions: Array, n_classes: int) -> Any:
    return tally(decisions > 0, decisions < 0, n_classes).argmax(axis=0)


@exercise.mistake(
    "That is the column with the largest score. A column is a pair of classes, with one vote."
)
def strongest_machine(decisions: Array, n_classes: int) -> Any:
    return decisions.argmax(axis=1)
