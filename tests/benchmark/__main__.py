"""python -m tests.benchmark [SECTION ...]. docs/performance.md names the sections."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np
import psutil

import svm_reference as reference
from autograder.grading.pool import cores
from autograder.release.lab import built_in_labs
from autograder.tables import to_csv
from tests.benchmark import classes, rivals
from tests.benchmark.marking import measure, write_class
from tests.support import SVMLAB, Released, rows_of, run, svmlab

CLASS_SIZE = 300
CHECKS = """
import json, time
cells = json.load(open("../private/solutions.ipynb"))["cells"]
for source in ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"):
    if any(sign in source for sign in ("SOLUTION", "import numpy", "Grader(", "grader.check(")):
        start = time.perf_counter()
        exec(source)
        if "grader.check(" in source:
            print(time.perf_counter() - start, source)
"""


def seconds(function, *args, repeats=1, **options):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        function(*args, **options)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


@cache
def released(lab):
    svmlab("release", lab, "--out", WORK / lab, "--seed", 1)
    return Released(WORK / lab)


def grade(lab, submissions, *, fresh=True):
    out = submissions.with_suffix(".out")
    if fresh:
        shutil.rmtree(out, ignore_errors=True)
    return seconds(svmlab, "grade", lab.folder, submissions, "--out", out), out


def rates():
    print(f"Notebooks a second, {CLASS_SIZE} notebooks on {cores()} cores, from start to exit")
    print(f"{'class':20}{'svmlab':>8}{'otter':>8}{'ratio':>8}{'floor':>8}{'of floor':>10}")
    for name in built_in_labs():
        lab = released(name)
        baseline = rivals.for_otter(lab, WORK / f"{name}-otter")
        otter, floor = rivals.otter_rate(baseline, cores()), cores() / rivals.floor_seconds(lab)
        took, out = grade(lab, classes.right_class(lab, WORK / f"{name}-right", CLASS_SIZE))
        points = sum(exercise.points for exercise in lab.release.exercises)
        assert {float(row["total"]) for row in rows_of(out / "grades.csv")} == {points}
        rate = CLASS_SIZE / took
        print(
            f"{name:20}{rate:8.1f}{otter:8.2f}{rate / otter:8.1f}{floor:8.0f}{rate / floor:10.0%}"
        )
        if name == "duality":
            rate = (
                CLASS_SIZE / grade(lab, classes.realistic_class(lab, WORK / "real", CLASS_SIZE))[0]
            )
            print(f"{'duality, realistic':20}{rate:8.1f}{otter:8.2f}{rate / otter:8.1f}")
            print(f"{'duality, otter run':28}{1 / rivals.otter_run_seconds(baseline):8.2f}")


def interfaces():
    def show(label, value):
        print(f"{label:50}{value:7.2f} s")

    lab = released("duality")
    folder = classes.right_class(lab, WORK / "class", CLASS_SIZE)
    one = Path(shutil.copy(next(folder.iterdir()), WORK / "one.ipynb"))
    show("svmlab --help", seconds(svmlab, "--help", repeats=5))
    show("grade one notebook", statistics.median(grade(lab, one)[0] for _ in range(3)))
    out = grade(lab, folder)[1]
    show(f"grade {CLASS_SIZE} again, nothing changed", grade(lab, folder, fresh=False)[0])
    rows = rows_of(out / "marks.csv")
    rows[0]["mark"] = 1
    (out / "marks.csv").write_text(to_csv([rows[0], *(row.values() for row in rows)]))
    show(f"grade {CLASS_SIZE} again, one mark changed", grade(lab, folder, fresh=False)[0])
    show("explain", seconds(svmlab, "explain", lab.folder, folder, "student-00007", "solve_dual"))
    options = f"--svmlab-release={lab.folder}", f"--svmlab-submission={one}"
    show("pytest", seconds(run, sys.executable, "-m", "pytest", *options, cwd=WORK, repeats=3))
    otter = Path(sys.executable).with_name("otter")
    show(
        "otter run", seconds(run, otter, "run", "-a", lab.folder / "autograder.zip", one, cwd=WORK)
    )
    root = lab.as_on_gradescope(WORK / "gradescope", {"one.ipynb": one.read_bytes()})
    show("run_autograder", seconds(lab.run_autograder, root, repeats=3))
    for name in built_in_labs():
        show(f"release {name}", seconds(svmlab, "release", name, "--out", WORK / f"timed-{name}"))
        show(f"audit {name}", seconds(svmlab, "audit", name))
        lines = run(
            sys.executable, "-c", CHECKS, cwd=released(name).folder / "student"
        ).splitlines()
        slowest, check = max((float(t), c) for t, _, c in (line.partition(" ") for line in lines))
        show(f"slowest check: {check}", slowest)


def solver():
    from cvxopt import matrix, solvers
    from sklearn.svm import SVC

    print(f"{'n':>6}{'reference':>12}{'LIBSVM':>12}{'cvxopt':>12}   (ms; RBF kernel, C = 2)")
    for n in (10, 30, 100, 300, 1000, 2000):
        rng = np.random.default_rng(n)
        y = np.resize([1.0, -1.0], n)
        X = rng.normal(size=(n, 5)) + y[:, None] / 2
        K = reference.rbf_kernel(X, X, 0.3)
        qp = list(map(matrix, reference.dual_qp(K, y, 2)))
        repeats = 5 if n < 1000 else 1
        times = (
            seconds(reference.solve_dual, K, y, 2, repeats=repeats),
            seconds(SVC(C=2, kernel="precomputed").fit, K, y, repeats=repeats),
            seconds(solvers.qp, *qp, options={"show_progress": False}, repeats=repeats),
        )
        print(f"{n:6}" + "".join(f"{1000 * t:12.1f}" for t in times))


def scale():
    lab = released("duality")
    for count in (1000, 10_000):
        folder, out = (
            classes.right_class(lab, WORK / f"class-{count}", count),
            WORK / f"out-{count}",
        )
        start, peak = time.perf_counter(), 0
        command = [SVMLAB, "grade", lab.folder, folder, "--out", out]
        process = psutil.Popen(command, stdout=subprocess.DEVNULL)
        while process.poll() is None:
            try:
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children()]))
            except psutil.NoSuchProcess:
                continue
            time.sleep(0.2)
        took, size = time.perf_counter() - start, (out / "report.html").stat().st_size
        assert len(rows_of(out / "grades.csv")) == count
        print(f"{count:6} notebooks: {took:6.1f} s, judges {peak >> 20} MB, report {size >> 10} kB")


def late(count=3000):
    """A Canvas class is on record, half marked, when single files arrive."""
    lab, out = released("duality"), WORK / "term"
    folder = classes.right_class(lab, WORK / "canvas", count + 3, own_words=True)
    roster = [["Student", "ID", "Section"]]
    for id_, path in enumerate(sorted(folder.iterdir()), 10_000):
        path.rename(folder / f"student_{id_}_{id_}00_duality.ipynb")
        roster.append([f"Student {id_}", id_, "A"])
    (WORK / "roster.csv").write_text(to_csv(roster))
    files = [path.rename(WORK / path.name) for path in sorted(folder.iterdir())[count:]]
    svmlab("grade", lab.folder, folder, "--out", out, "--roster", WORK / "roster.csv")
    rows = rows_of(out / "marks.csv")
    rows = [row | {"mark": 1} if int(row["student"]) % 2 else row for row in rows]
    (out / "marks.csv").write_text(to_csv([rows[0], *(row.values() for row in rows)]))
    svmlab("grade", lab.folder, "--out", out)

    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    times = [seconds(svmlab, "grade", lab.folder, file, "--out", out) for file in files]
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / len(files)
    assert {row["status"] for row in rows_of(out / "grades.csv")} == {"graded"}
    print(
        f"one late file, {count} on record: {statistics.median(times):.2f} s ({cpu:.2f} s of CPU)"
    )


def variants():
    config, folder = WORK / "variants.toml", WORK / "varied"
    config.write_text("variants = 100")
    took = seconds(svmlab, "release", "duality", "--out", folder, "--seed", 1, "--config", config)
    print(f"release duality with 100 variants: {took:.1f} s")
    makers = {
        "without": (released("duality"), classes.right_class),
        "with": (Released(folder), classes.class_with_variants),
    }
    for label, (lab, make) in makers.items():
        took, out = grade(lab, make(lab, WORK / label, CLASS_SIZE))
        points = sum(exercise.points for exercise in lab.release.exercises)
        assert {float(row["total"]) for row in rows_of(out / "grades.csv")} == {points}
        print(f"{label} variants: {CLASS_SIZE / took:.1f} notebooks a second")


def marking():
    svmlab("new", WORK / "starter")
    svmlab("release", WORK / "starter", "--out", WORK / "starter-release", "--seed", 1)
    starter = Released(WORK / "starter-release")
    measure(grade(starter, write_class(starter, WORK / "written"))[1])


SECTIONS = {
    section.__name__: section
    for section in (rates, interfaces, solver, scale, late, variants, marking)
}
with tempfile.TemporaryDirectory() as temporary:
    WORK = Path(temporary)
    for chosen in sys.argv[1:] or ["rates", "interfaces", "solver"]:
        SECTIONS[chosen]()
        print(flush=True)
