"""Whole processes: a batch is repeatable, loses nothing, and tells our faults from students'."""

import json
import os
import random
import resource
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace

import pytest

from autograder.formats.releases import to_files
from tests.support import SVMLAB, Released, leftovers, put, svmlab, zip_of

NAME = "functional_margins"
DEF = f"def {NAME}(X, y, w, b):\n"
RIGHT, WRONG = f"{DEF}    return y * (X @ w + b)", f"{DEF}    return X @ w + b"
COINS = (
    "np.random.rand()", "np.random.default_rng().random()", "np.random.RandomState().rand()",
    "random.random()", "random.Random().random()", "random.seed() or random.random()",
    "hash(str(b)) % 100 / 100",
)  # fmt: skip


def lucky_class(lab, folder, count):
    """Each answer is right by chance, so marks repeat only if its random numbers do."""
    sources = (
        f"import random\n{RIGHT} * (({COINS[i % len(COINS)]}) < {0.6 + 0.4 * i / count})"
        for i in range(count)
    )
    return put(folder, {f"s{i}.ipynb": lab.notebook(**{NAME: s}) for i, s in enumerate(sources)})


def without_pointing(folder):
    """For a large class: the search for a line takes far longer than the marking."""
    return "--config", put(folder, {"quick.toml": "point_at_lines = false"}) / "quick.toml"


def outputs(out):
    files = [out / "grades.csv", out / "marks.csv", *out.glob("results/*"), *out.glob("feedback/*")]
    return {path.relative_to(out): path.read_bytes() for path in files}


def started(stack, *command, **options):
    process = stack.enter_context(subprocess.Popen(list(map(str, command)), **options))
    stack.callback(process.kill)
    return process


@pytest.mark.slow
def test_marks_are_the_same_with_one_job_eight_jobs_and_a_busy_machine(starter, tmp_path):
    slow = f"import time\n{DEF}    t = time.process_time()\n"
    slow += (
        "    while len(X) == 3 and time.process_time() < t + 0.3: pass\n    return y * (X @ w + b)"
    )
    folder = put(
        lucky_class(starter, tmp_path / "class", 28),
        {"slow.ipynb": starter.notebook(**{NAME: slow})},
    )
    limits = ("--config", put(tmp_path, {"c.toml": "limits.call_seconds = 0.5"}) / "c.toml")
    one = starter.grade(folder, tmp_path / "one", "--jobs", 1, *limits)
    with ExitStack() as stack:
        for _ in range(3):
            started(stack, sys.executable, "-c", "for _ in range(10**9): pass")
        starter.grade(folder, tmp_path / "eight", "--jobs", 8, *limits)
    assert outputs(tmp_path / "one") == outputs(tmp_path / "eight")
    assert {row[NAME] for row in one.rows.values()} == {"0", "2"}
    assert not one.lost("slow")


@pytest.mark.slow
def test_a_batch_killed_twenty_times_ends_as_an_undisturbed_one(starter, tmp_path):
    folder, out, rng = (
        lucky_class(starter, tmp_path / "class", 120),
        tmp_path / "out",
        random.Random(0),
    )
    quick = without_pointing(tmp_path)
    starter.grade(folder, tmp_path / "calm", *quick)
    env = os.environ | {"TMPDIR": str(put(tmp_path / "tmp", {".keep": ""}))}
    for attempt in range(20):
        with ExitStack() as stack:
            done = len(list(out.glob(".svmlab/cache/*/*.json")))
            command = SVMLAB, "grade", starter.folder, folder, "--out", out, *quick
            process = started(
                stack, *command, env=env, stdout=subprocess.PIPE, start_new_session=True
            )
            process.stdout.readline()
            # At start-up, amid the grading, or, once all is graded, amid the reports.
            target = min(done + rng.choice([0, 1, 5, 20]), 120)
            while len(list(out.glob(".svmlab/cache/*/*.json"))) < target and process.poll() is None:
                time.sleep(0.005)
            time.sleep(rng.uniform(0, 0.08))
            if attempt % 4:
                process.kill()
            elif process.poll() is None:
                os.killpg(process.pid, signal.SIGINT)  # as Ctrl-C does
            process.wait(30)
        assert all(json.loads(path.read_bytes()) for path in out.glob("results/*.json"))
    assert not leftovers(tmp_path)
    starter.grade(folder, out, *quick)
    assert outputs(out) == outputs(tmp_path / "calm")


def test_a_failed_write_leaves_the_old_file_and_the_next_run_finishes(starter, tmp_path):
    folder, out = lucky_class(starter, tmp_path / "class", 3), tmp_path / "out"
    starter.grade(folder, out)
    before = (out / "report.html").read_bytes()
    put(folder, {"s3.pdf": "%PDF"})

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    said = svmlab("grade", starter.folder, folder, "--out", out, code=1, preexec_fn=little_room)
    assert "too large" in said or "cannot be written" in said
    assert (out / "report.html").read_bytes() == before
    assert list(starter.grade(folder, out).rows) == ["s0", "s1", "s2", "s3"]
    assert not list(out.glob("**/*.partial"))


def test_a_rerun_grades_only_what_changed(starter, tmp_path):
    folder, out = lucky_class(starter, tmp_path / "class", 4), tmp_path / "out"
    assert "Ran 4 " in starter.grade(folder, out).output
    assert "Ran 0 " in starter.grade(folder, out).output
    put(folder, {"s1.ipynb": starter.notebook(**{NAME: WRONG})})
    graded = starter.grade(folder, out)
    assert "Ran 1 " in graded.output
    assert graded.entry("s1", NAME)["extra_data"]["mistakes"] == ["labels_ignored"]
    put(tmp_path, {"c.toml": "limits.memory_mb = 900"})
    assert "Ran 4 " in starter.grade(folder, out, "--config", tmp_path / "c.toml").output


def test_a_fault_of_ours_is_no_zero_and_stops_nobody_else(starter, tmp_path):
    release, exercise = starter.release, starter.release.exercises[0]
    faulty = f"from .{exercise.judge.module} import {exercise.judge.function} as sound\n"
    faulty += "def judge(got, case):\n    1 / len(str(got).strip('?'))\n    sound(got, case)"
    judge = replace(exercise.judge, module="faulty", function="judge")
    release = replace(
        release,
        exercises=(replace(exercise, judge=judge),),
        judges={**release.judges, "svmkit/faulty.py": faulty.encode()},
    )
    put(tmp_path, {"release/autograder.zip": zip_of(to_files(release))})
    put(
        tmp_path / "class",
        {
            "a.ipynb": starter.notebook(**{NAME: f"{DEF}    return '?'"}),
            "b.ipynb": starter.notebook(),
        },
    )
    lab = Released(tmp_path / "release")
    for expected in ("Ran 2 ", "Ran 1 "):  # a fault is never stored
        graded = lab.grade(tmp_path / "class", tmp_path / "out", "--jobs", 1, code=3)
        assert expected in graded.output
    assert graded.rows["a"]["status"].startswith("grader fault")
    assert (graded.rows["a"]["total"], graded.rows["b"]["total"]) == ("", "2")
    assert "score" not in graded.result("a")
    assert "ZeroDivisionError" in (graded.out / "faults.log").read_text()


def test_nobody_overwrites_anybody(starter, tmp_path):
    right, wrong = starter.notebook(), starter.notebook(**{NAME: WRONG})
    files = {"Al.ipynb": right, "al.ipynb": wrong, "a:b.ipynb": right, "a_b.ipynb": wrong}
    files |= {
        "bo.ipynb": right,
        "bo.zip": zip_of({"x.ipynb": wrong}),
        "cy.ipynb": right,
        "cy/x.ipynb": right,
    }
    (tmp_path / "class" / "di").mkdir(parents=True)
    graded = starter.grade(put(tmp_path / "class", files), tmp_path / "class" / "out")
    totals = {student: row["total"] for student, row in graded.rows.items()}
    assert totals == {"Al": "3", "al": "1", "a:b": "3", "a_b": "1", "bo": "", "cy": "3", "di": ""}
    assert len({path.name.casefold() for path in graded.out.glob("results/*")}) == 7
    assert starter.grade(tmp_path / "class", graded.out).rows == graded.rows


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_marks_even_if_a_worker_is_killed(starter, tmp_path):
    from distributed import Client, LocalCluster

    folder, out = lucky_class(starter, tmp_path / "class", 80), tmp_path / "cluster"
    quick = without_pointing(tmp_path)
    starter.grade(folder, tmp_path / "local", *quick)
    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        LocalCluster(n_workers=2, **settings) as cluster,
        Client(cluster) as client,
        ExitStack() as stack,
    ):
        pids = list(client.run(os.getpid).values())
        command = SVMLAB, "grade", starter.folder, folder, "--out", out, *quick
        process = started(stack, *command, "--scheduler", cluster.scheduler_address)
        while len(list(out.glob(".svmlab/cache/*/*.json"))) < 10:
            assert process.poll() is None
            time.sleep(0.005)
        os.kill(pids[0], signal.SIGKILL)
        assert not (out / "grades.csv").exists()
        assert process.wait(100) == 0
    assert outputs(out) == outputs(tmp_path / "local")


def test_a_terminal_may_lack_a_letter_of_a_name(starter, tmp_path):
    folder = put(tmp_path / "class", {"Zoë.pdf": "%PDF", "锅\x1b.pdf": "%PDF"})
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for name, env in (("ascii", plain), ("cp1252", {"PYTHONIOENCODING": "cp1252"})):
        for _ in range(2):
            graded = starter.grade(folder, tmp_path / name, env=os.environ | env, errors="replace")
        assert "Zoë" in graded.rows
        assert "\x1b" not in graded.output
        assert graded.result("Zoë")["tests"] == []
