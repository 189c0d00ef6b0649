"""Notebooks a second, beside otter and the floor."""

import sys

from autograder.grading.pool import cores
from tests.benchmark import classes, rivals
from tests.benchmark.timing import (
    CLASS_SIZE,
    TAUGHT,
    WORK,
    assert_full_marks,
    grade,
    released,
    seconds,
)
from tests.support import run

OTTER_RUNS = 3
FORGETFUL = """
from autograder import cli
from autograder.grading import trials
trials.MOST_BYTES = 1
cli.main()
"""


def rates(*labs):
    print(f"Notebooks a second, {CLASS_SIZE} notebooks on {cores()} cores, from start to exit")
    print(f"{'class':36}{'svmlab':>8}{'otter':>8}{'ratio':>8}{'floor':>8}{'of floor':>10}")
    for name in labs or TAUGHT:
        lab = released(name)
        baseline = rivals.for_otter(lab, WORK / f"{name}-otter")
        otter = max(rivals.otter_rates(baseline, cores(), OTTER_RUNS))
        floor = cores() / rivals.floor_seconds(lab)
        right = classes.right_class(lab, WORK / f"{name}-right", CLASS_SIZE)
        took, out = grade(lab, right)
        assert_full_marks(lab, out)
        _row(name, took, otter, floor)
        if name == "duality":
            command = sys.executable, "-c", FORGETFUL, "grade", lab.folder, right
            took = seconds(run, *command, "--out", WORK / "forgetful")
            _row("duality, every result judged afresh", took, otter, floor)
            took, _ = grade(lab, classes.realistic_class(lab, WORK / "real", CLASS_SIZE))
            _row("duality, realistic", took, otter)
            print(f"{'duality, otter run':44}{1 / rivals.otter_run_seconds(baseline):8.2f}")


def _row(label, took, otter, floor=None):
    rate = CLASS_SIZE / took
    share = f"{floor:8.0f}{rate / floor:10.0%}" if floor else ""
    print(f"{label:36}{rate:8.1f}{otter:8.2f}{rate / otter:8.1f}{share}", flush=True)
