"""What the sections share: a working folder, releases, and a stopwatch."""

import shutil
import statistics
import tempfile
import time
from functools import cache
from pathlib import Path

from tests.support import Released, rows_of, svmlab

CLASS_SIZE = 300
TAUGHT = "margins", "duality", "kernels", "practice", "derivations"  # all but the capstone
_temporary = tempfile.TemporaryDirectory()
WORK = Path(_temporary.name)


def seconds(function, *args, repeats=1, **options):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        function(*args, **options)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


@cache
def released(lab, seed=1):
    folder = WORK / f"{lab}-{seed}"
    svmlab("release", lab, "--out", folder, "--seed", seed)
    return Released(folder)


def grade(lab, submissions, *, fresh=True):
    out = submissions.with_suffix(".out")
    if fresh:
        shutil.rmtree(out, ignore_errors=True)
    return seconds(svmlab, "grade", lab.folder, submissions, "--out", out), out


def assert_full_marks(lab, out):
    points = sum(exercise.points for exercise in lab.release.exercises)
    assert {float(row["total"]) for row in rows_of(out / "grades.csv")} == {points}


def show(label, value):
    print(f"{label:60}{value:7.2f} s", flush=True)
