from itertools import combinations
from typing import Any

import numpy as np

from autograder.authoring import Array, Mistakes

known = Mistakes("one_vs_one")


def tally(to_first: Any, to_second: Any, n_classes: int) -> Any:
    first, second = np.eye(n_classes)[np.array(np.triu_indices(n_classes, 1))]
    return to_first @ first + to_second @ second


def by_matrices(decisions: Array, n_classes: int) -> Any:
    return tally(decisions > 0, decisions < 0, n_classes).argmax(axis=1)


@known.mistake("Your votes go to the losers. A positive score is a vote for the pair's first.")
def sign_reversed(decisions: Array, n_classes: int) -> Any:
    return by_matrices(-decisions, n_classes)


@known.mistake("You add up scores. Each machine has one vote, however sure it is.")
def scores_summed(decisions: Array, n_classes: int) -> Any:
    return tally(decisions, -decisions, n_classes).argmax(axis=1)


@known.mistake("You read the third column as the pair (1, 2). All of class 0's pairs come first.")
def pairs_by_second_class(decisions: Array, n_classes: int) -> Any:
    second, first = np.eye(n_classes)[np.array(np.tril_indices(n_classes, -1))]
    return ((decisions > 0) @ first + (decisions < 0) @ second).argmax(axis=1)


@known.mistake("A negative score is a vote too, for the second class of the pair.")
def only_positive_votes(decisions: Array, n_classes: int) -> Any:
    return tally(decisions > 0, 0 * decisions, n_classes).argmax(axis=1)


@known.mistake("Your ties go to the highest class. They should go to the lowest.")
def ties_to_highest(decisions: Array, n_classes: int) -> Any:
    return n_classes - 1 - tally(decisions > 0, decisions < 0, n_classes)[:, ::-1].argmax(axis=1)


@known.mistake("You settle ties by the scores. That is sensible, but here the lowest class wins.")
def ties_by_scores(decisions: Array, n_classes: int) -> Any:
    nudge = decisions / 1000
    return tally((decisions > 0) + nudge, (decisions < 0) - nudge, n_classes).argmax(axis=1)


@known.mistake("Your ties go to whichever class got a vote first. They should go to the lowest.")
def ties_to_first_seen(decisions: Array, n_classes: int) -> list[int]:
    ballots = np.where(decisions > 0, *np.triu_indices(n_classes, 1)).tolist()
    return [max(cast, key=cast.count) for cast in ballots]


@known.mistake("Classes are numbered from 0.")
def counted_from_one(decisions: Array, n_classes: int) -> Any:
    return by_matrices(decisions, n_classes) + 1


@known.mistake("Those are the winners' numbers of votes. Return which class has them.")
def winning_tally(decisions: Array, n_classes: int) -> Any:
    return tally(decisions > 0, decisions < 0, n_classes).max(axis=1)


@known.mistake(
    "You pick a row for each class. Each row needs its class, so compare along the other axis."
)
def wrong_axis(decisions: Array, n_classes: int) -> Any:
    return tally(decisions > 0, decisions < 0, n_classes).argmax(axis=0)


@known.mistake(
    "That is the column with the largest score. A column is a pair of classes, with one vote."
)
def strongest_machine(decisions: Array, n_classes: int) -> Any:
    return decisions.argmax(axis=1)


@known.mistake(
    "You look for the pair (i, j) in column i + j - 1, which holds only up to three classes."
)
def column_for_three_classes(decisions: Array, n_classes: int) -> Any:
    first, second = np.triu_indices(n_classes, 1)
    return by_matrices(decisions[:, first + second - 1], n_classes)


@known.mistake(
    "You weight each vote by the size of its score. Each machine has one vote, however sure it is."
)
def votes_weighted(decisions: Array, n_classes: int) -> Any:
    return tally(decisions.clip(0), -decisions.clip(max=0), n_classes).argmax(axis=1)


@known.mistake("Each row's count includes the votes of the rows before it. Start each from 0.")
def votes_carried_over(decisions: Array, n_classes: int) -> Any:
    return tally(decisions > 0, decisions < 0, n_classes).cumsum(axis=0).argmax(axis=1)


@known.mistake("Those are the votes. Return the class that has most, for each row.")
def votes_returned(decisions: Array, n_classes: int) -> Any:
    return tally(decisions > 0, decisions < 0, n_classes)


@known.mistake("You hold a knock-out, in which one loss ends a class. Count every machine's vote.")
def knock_out(decisions: Array, n_classes: int) -> Any:
    pairs = list(combinations(range(n_classes), 2))
    winners = np.zeros(len(decisions), dtype=int)
    for rival in range(1, n_classes):
        columns = [pairs.index((winner, rival)) for winner in winners]
        winners[decisions[range(len(decisions)), columns] < 0] = rival
    return winners


@known.mistake(
    "Only ties go wrong. They go to the lowest of the tied classes: argmax takes the first, but "
    "the last of a sort, or the first of a set or dict, may be any.",
    by_pattern=True,
)
def wrong_on_ties(decisions: Array, n_classes: int) -> Any:
    votes = tally(decisions > 0, decisions < 0, n_classes)
    return [np.flatnonzero(row == row.max())[:2][-1] for row in votes]
