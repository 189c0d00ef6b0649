"""What a student waits for, in a real Jupyter kernel."""

import shutil

from autograder.kit.questions import FunctionQuestion
from autograder.release.lab import load_lab
from autograder.release.made_up import declared_sources
from tests.benchmark.timing import TAUGHT, WORK, released, seconds, show
from tests.kit.test_export import desk_in
from tests.support import put

EXPLORERS = ("explore.hyperplane()", "explore.losses()", "pictures.explorer()")
LATEST_SLIDER = """
from ipywidgets.widgets.widget import _instances
slider = [w for w in _instances.values() if "Slider" in type(w).__name__][-1]
"""


def kernel(*labs):
    for name in labs or TAUGHT:
        lab = released(name)
        folder = shutil.copytree(lab.folder / "student", WORK / f"desk-{name}")
        notebook = lab.notebook()
        put(folder, {f"{name}.ipynb": notebook})
        with desk_in(lab, folder) as desk:
            cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
            _solved(desk, name, [cell for cell in cells if "grader.export(" not in cell])
            show(f"{name}: export", seconds(desk.run, "assert grader.export().passed_all"))
            _failing(desk, name)


def _solved(desk, name, cells):
    checks, others = {}, {}
    for cell in cells:
        times = checks if cell.startswith("grader.check(") else others
        times[cell] = seconds(desk.run, cell)
        if cell in EXPLORERS:
            desk.run(LATEST_SLIDER)
            move = "slider.value = slider.max if slider.value < slider.max else slider.min"
            show(f"{name}: a move in {cell}", seconds(desk.run, move, repeats=5))
    show(f"{name}: the set-up cell", others.pop(cells[0]))
    _spread(f"{name}: passing check", checks)
    _spread(f"{name}: other cell", others)


def _failing(desk, name):
    """Each function's first two known mistakes."""
    release = desk.lab.release
    _, mistakes = declared_sources(load_lab(name), release)
    times = {}
    for exercise in (e for e in release.exercises if isinstance(e, FunctionQuestion)):
        desk.run(f"_right = {exercise.name}")
        for mistake, source in list(mistakes[exercise.name].items())[:2]:
            desk.run(source)
            check = f"grader.check({exercise.name!r})"
            times[f"{exercise.name}, {mistake}"] = seconds(desk.run, check)
        desk.run(f"{exercise.name} = _right")
    if times:  # a family's mistakes have no source of their own
        _spread(f"{name}: failing check", times)


def _spread(label, times):
    ordered = sorted(times, key=times.get)
    show(f"{label}, median", times[ordered[len(ordered) // 2]])
    show(f"{label}, slowest: {ordered[-1].splitlines()[-1]}"[:59], times[ordered[-1]])
