"""Seeded working sessions of honest students in the margins lab.

`session(7)` is one student's notebook, the files beside it and the order in which cells were run.
Every answer is right, and is live in the kernel when the session ends. To read one:

    python -m tests.differential.habits 7

Most habits are recipes (see recipe.py). Those that rearrange a whole session are in orders.py.
"""

import random
import sys
from dataclasses import dataclass
from typing import Literal

from tests.differential.draft import Draft
from tests.differential.orders import ORDERS
from tests.differential.recipe import RECIPES, Step

WEIGHTS = {name: habit.weight for name, habit in (RECIPES | ORDERS).items()}


@dataclass(frozen=True)
class Cell:
    source: str
    kind: Literal["code", "markdown"] = "code"


@dataclass(frozen=True)
class Session:
    files: dict[str, str | bytes]  # beside the notebook before the first cell runs
    cells: list[Cell]  # as saved, without the lab's set-up and export cells
    runs: list[int | str]  # an index into cells, or source that was later edited or deleted
    habits: list[str]


def session(seed: int, including: str | None = None) -> Session:
    """A session with two to six habits, one of which may be chosen by name."""
    files, steps, habits = compose(seed, including)
    saved = [step for step in dict.fromkeys(steps) if step.saved]
    saved.sort(key=lambda step: step.position)
    return Session(
        files=files,
        cells=[Cell(step.source, step.kind) for step in saved],
        runs=[saved.index(step) if step.saved else step.source for step in steps if step.ran],
        habits=habits,
    )


def compose(
    seed: int, including: str | None = None
) -> tuple[dict[str, str | bytes], list[Step], list[str]]:
    """The files, the steps in order of time, and the names of the habits."""
    rng = random.Random(seed)
    draft = Draft(rng)
    wanted = rng.randint(2, 6)
    left = dict(WEIGHTS)
    habits = []
    while len(habits) < wanted:
        if including in left:
            name = including
        else:
            [name] = rng.choices(list(left), list(left.values()))
        del left[name]
        if name in ORDERS or draft.adopt(RECIPES[name]):
            habits.append(name)
    steps = draft.steps()
    for name, order in ORDERS.items():
        if name in habits:
            steps = order.rearrange(steps, rng)
    return draft.files, steps, habits


if __name__ == "__main__":
    shown = session(int(sys.argv[1]))
    print(f"# habits: {shown.habits}\n# files: {list(shown.files)}\n# runs: {shown.runs}")
    for index, cell in enumerate(shown.cells):
        print(f"\n# %% {index} {cell.kind}\n{cell.source}")
