"""Habits that rearrange a whole session: when cells are run, and where they end up."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from tests.differential.recipe import BOTTOM, TOP, Step


@dataclass(frozen=True)
class Order:
    weight: float
    rearrange: Callable[[list[Step], random.Random], list[Step]]


ORDERS: dict[str, Order] = {}  # applied in the order of this file


def order(weight):
    def register(rearrange):
        ORDERS[rearrange.__name__] = Order(weight, rearrange)
        return rearrange

    return register


def having(role, steps):
    return [step for step in steps if step.role == role]


@order(weight=4)
def checks_left_to_the_end(steps, rng):
    checks = having("check", steps)
    for check in checks:
        check.position = BOTTOM
    return [step for step in steps if step not in checks] + checks


@order(weight=4)
def helpers_moved_below(steps, rng):
    for step in having("support", steps):
        step.position = BOTTOM
    return steps


@order(weight=2)
def answers_moved_to_the_top(steps, rng):
    for step in having("answer", steps):
        step.position = TOP
    return steps


@order(weight=2)
def numpy_imported_below(steps, rng):
    for step in having("imports", steps):
        step.position = BOTTOM
    return steps


@order(weight=5)
def notes_between_cells(steps, rng):
    notes = [
        "TODO: ask about this in office hours",
        "Remember: $\\xi_i = \\max(0, 1 - y_i f(x_i))$ 🙂",
        "First try:\n\n```python\ndef signed_distance(X, w, b):\n    return X @ w\n```",
    ]
    steps = list(steps)
    for note in notes:
        steps.insert(rng.randint(1, len(steps)), Step(note, kind="markdown", ran=False))
    return steps


@order(weight=5)
def empty_cells(steps, rng):
    return [*steps, Step("", ran=False), Step("# scratch\n"), Step("", ran=False)]


@order(weight=3)
def check_run_too_early(steps, rng):
    check = rng.choice(having("check", steps))
    return [steps[0], Step(check.source, saved=False), *steps[1:]]


@order(weight=8)
def answers_run_twice(steps, rng):
    start = steps.index(rng.choice(having("check", steps)))
    return steps[:start] + having("answer", steps[:start]) + steps[start:]


@order(weight=6)
def everything_run_again(steps, rng):
    return steps + steps


@order(weight=6)
def checks_run_again(steps, rng):
    checks = having("check", steps)
    return steps + rng.sample(checks, len(checks))
