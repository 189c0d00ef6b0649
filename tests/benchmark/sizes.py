"""Large classes: ten thousand notebooks, a late file, and a hundred variants."""

import os
import resource
import statistics
import subprocess
import time

import psutil

from autograder.tables import to_csv
from tests.benchmark import classes
from tests.benchmark.timing import CLASS_SIZE, WORK, assert_full_marks, grade, released, seconds
from tests.support import SVMLAB, Released, rows_of, svmlab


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
    folder = classes.right_class(lab, WORK / "canvas", count + 5, own_words=True)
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

    os.sync()  # a late file does not come while the disk is still taking in the class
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
        assert_full_marks(lab, out)
        print(f"{label} variants: {CLASS_SIZE / took:.1f} notebooks a second")
