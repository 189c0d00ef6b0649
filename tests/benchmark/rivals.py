"""What svmlab is measured against: otter at its best, `otter run`, and the floor."""

import compileall
import contextlib
import multiprocessing
import os
import pickle
import sys
import time
from pathlib import Path

import nbformat
import otter
from nbformat.v4 import new_code_cell, new_notebook
from otter.execute import grade_notebook

from autograder.kit.plain import plain
from tests.support import put, run, zip_of

# The same calls as ours, with next to no judging, which favours otter.
TEST = """from otter.test_files import test_case
OK_FORMAT = False
name = {name!r}
@test_case(points=1)
def test({name}):
    import pickle
    with open({calls!r}, "rb") as file:
        assert all({name}(*args) is not None for args in pickle.load(file))
"""


def answers_only(lab):
    solutions = (cell.source for cell in lab.solutions.cells if cell.cell_type == "code")
    return ["import numpy as np", *(source for source in solutions if "SOLUTION" in source)]


def calls_of(exercise):
    return [args for case in exercise.cases for args in case.calls]


def for_otter(lab, folder):
    compileall.compile_dir(Path(otter.__file__).parent, quiet=1)
    tests = {}
    for exercise in lab.release.exercises:
        put(folder, {f"{exercise.name}.pickle": pickle.dumps(calls_of(exercise))})
        calls = str(folder / f"{exercise.name}.pickle")
        tests[f"tests/{exercise.name}.py"] = TEST.format(name=exercise.name, calls=calls)
    notebook = new_notebook(cells=list(map(new_code_cell, answers_only(lab))))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    bundle = zip_of(tests | {"otter_config.json": "{}"})
    return put(folder, tests | {"answers.ipynb": nbformat.writes(notebook), "otter.zip": bundle})


def otter_rates(folder, processes, runs, each=3):
    """Notebooks a second in each run, from warm processes that call `grade_notebook`."""
    with multiprocessing.get_context("fork").Pool(processes) as pool:
        pool.map(_otter_grades, [folder] * processes, 1)
        for _ in range(runs):
            start = time.perf_counter()
            pool.map(_otter_grades, [folder] * (processes * each), 1)
            yield processes * each / (time.perf_counter() - start)


def otter_run_seconds(folder):
    start = time.perf_counter()
    command = Path(sys.executable).with_name("otter")
    assert "100.000%" in run(command, "run", "-a", "otter.zip", "answers.ipynb", cwd=folder)
    return time.perf_counter() - start


def floor_seconds(lab, repeats=10):
    """For one notebook: its functions, called on the same cases in this process."""
    namespace, times = {}, []
    exec("\n".join(answers_only(lab)), namespace)
    calls = [(e.name, args) for e in lab.release.exercises for args in calls_of(e)]
    for _ in range(repeats):
        fresh = plain(calls)
        start = time.perf_counter()
        for name, args in fresh:
            namespace[name](*args)
        times.append(time.perf_counter() - start)
    return min(times)


def _otter_grades(folder):
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # each kernel warns about its transport
    with contextlib.chdir(folder):
        tests = sorted(map(str, Path("tests").glob("*.py")))
        results = grade_notebook(
            "answers.ipynb", tests_glob=tests, cwd=str(folder), test_dir="tests"
        )
    assert results.total == len(tests)
