from typing import Any

import numpy as np

from autograder.authoring import Case, Draw, Frozen, close, law, small, st

COLUMNS = {3: "01 02 12", 4: "01 02 03 12 13 23"}


def tournament(draw: Draw, classes: int, results: list[str]) -> list[float]:
    """One row. Each result, such as "20", has the winner first. The other duels go either way."""
    row = []
    for pair in COLUMNS[classes].split():
        score = draw(small.one_of(1, -1, 3, -3, 0.5, -0.5))
        if pair in results:
            score = abs(score)
        elif pair[::-1] in results:
            score = -abs(score)
        row.append(score)
    return row


def with_winners(draw: Draw, *, tied: bool) -> Case:
    classes, table, winners = draw(st.sampled_from([3, 4])), [], []
    for _ in range(draw(st.sampled_from([2, 3]))):
        ranking = "".join(draw(st.permutations("0123"[:classes])))
        top, rest = (ranking[:3], ranking[3:]) if tied else (ranking[0], ranking[1:])
        results = [winner + loser for winner in top for loser in rest]
        if tied:
            results += [top[:2], top[1:], top[2] + top[0]]
        table.append(tournament(draw, classes, results))
        winners.append(int(min(top)))
    return Case(np.array(table), classes, facts={"winners": winners})


@law(lambda draw: with_winners(draw, tied=False), part="clear winners", frozen=2)
def an_unbeaten_class_wins(got: Any, case: Frozen) -> None:
    """A class that wins all its duels is chosen, however narrowly it wins them."""
    close(got, case.winners)


@law(lambda draw: with_winners(draw, tied=True), part="ties", frozen=2)
def a_circle_goes_to_the_lowest(got: Any, case: Frozen) -> None:
    """If three classes beat each other in a circle and beat the rest, the lowest is chosen."""
    close(got, case.winners)
