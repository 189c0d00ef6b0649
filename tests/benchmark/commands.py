"""Each command, as a TA or an instructor calls it."""

import shutil
import statistics
import sys
from pathlib import Path

from autograder.release.lab import built_in_labs
from autograder.tables import to_csv
from tests.benchmark import classes
from tests.benchmark.timing import CLASS_SIZE, WORK, grade, released, seconds, show
from tests.support import put, rows_of, run, svmlab


def commands():
    show("svmlab --help", seconds(svmlab, "--help", repeats=5))
    _grading()
    _releasing()


def _grading():
    lab = released("duality")
    folder = classes.right_class(lab, WORK / "class", CLASS_SIZE)
    one = Path(shutil.copy(next(folder.iterdir()), WORK / "one.ipynb"))
    show("grade one notebook", statistics.median(grade(lab, one)[0] for _ in range(3)))
    out = grade(lab, folder)[1]
    show(f"grade {CLASS_SIZE} again, nothing changed", grade(lab, folder, fresh=False)[0])
    rows = rows_of(out / "marks.csv")
    rows[0]["mark"] = 1
    (out / "marks.csv").write_text(to_csv([rows[0], *(row.values() for row in rows)]))
    show(f"grade {CLASS_SIZE} again, one mark changed", grade(lab, folder, fresh=False)[0])
    show("explain", seconds(svmlab, "explain", lab.folder, folder, "student-00007", "solve_dual"))
    show("history", seconds(svmlab, "history", out, "student-00007"))
    options = f"--svmlab-release={lab.folder}", f"--svmlab-submission={one}"
    show("pytest", seconds(run, sys.executable, "-m", "pytest", *options, cwd=WORK, repeats=3))
    otter = Path(sys.executable).with_name("otter"), "run", "-a", lab.folder / "autograder.zip"
    show("otter run", seconds(run, *otter, one, cwd=WORK))
    root = lab.as_on_gradescope(WORK / "gradescope", {"one.ipynb": one.read_bytes()})
    show("run_autograder", seconds(lab.run_autograder, root, repeats=3))


def _releasing():
    show("bank", seconds(svmlab, "bank"))
    for name in built_in_labs():
        show(f"release {name}", seconds(svmlab, "release", name, "--out", WORK / f"timed-{name}"))
    show("audit margins, with mutants", seconds(svmlab, "audit", "margins"))
    show("release core", seconds(svmlab, "release", "core", "--out", WORK / "timed-core"))
    labs = "margins", "duality", "kernels", "practice"
    everything = [f"{lab}/{name}" for lab in labs for name in _in_order(lab)]
    for chosen in (everything[:1], everything):
        name = f"hw{len(chosen)}"
        homework = put(WORK, {f"{name}.toml": f"exercises = {chosen}"}) / f"{name}.toml"
        took = seconds(svmlab, "release", homework, "--out", WORK / name)
        show(f"release a homework of {len(chosen)} exercise(s)", took)


def _in_order(lab):
    return [exercise.name for exercise in released(lab).release.exercises]
