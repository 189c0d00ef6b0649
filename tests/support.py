"""Run the real command, and make up submissions."""

import csv
import json
import os
import shutil
import subprocess
import sys
import time
from functools import cached_property
from pathlib import Path
from textwrap import dedent

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell

from autograder.files import zipped
from autograder.formats.releases import open_release
from autograder.release.lab import built_in_labs
from autograder.release.made_up import answered

ROOT = Path(__file__).parents[1]
SVMLAB = str(Path(sys.executable).with_name("svmlab"))
SLOW_LABS = ("derivations", "digits", "kernels", "practice")
EACH_LAB = [
    pytest.param(name, marks=[pytest.mark.slow] if name in SLOW_LABS else [])
    for name in built_in_labs()
]


def run(*command, code=0, **options):
    """Its output and errors together, after checking the exit code."""
    done = subprocess.run(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        stdin=subprocess.DEVNULL,
        text=True,
        timeout=280,
        **options,
    )
    assert done.returncode == code, done.stdout
    return done.stdout


def svmlab(*args, **options):
    output = run(SVMLAB, *args, **options)
    assert "Traceback" not in output
    return output


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def as_bytes(content):
    if isinstance(content, dict):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


def zip_of(files):
    return zipped((name, as_bytes(content)) for name, content in files.items())


def rows_of(path, **options):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **options))


def leftovers(marker):
    """Processes whose command mentions this folder."""
    for _ in range(100):
        found = [
            p.info
            for p in psutil.process_iter(["cmdline", "status"])
            if str(marker) in " ".join(p.info["cmdline"] or ()) and p.info["status"] != "zombie"
        ]
        if not found:
            break
        time.sleep(0.05)
    return found


class Released:
    def __init__(self, folder):
        self.folder = folder

    @cached_property
    def release(self):
        return open_release(self.folder)

    @cached_property
    def solutions(self):
        return nbformat.read(self.folder / "private" / "solutions.ipynb", 4)

    @cached_property
    def blank(self):
        return nbformat.read(self.folder / "student" / f"{self.release.name}.ipynb", 4)

    def notebook(self, first=None, last=None, **answers):
        """Right, but for these answers and extra cells."""
        notebook = answered(self.solutions, {k: dedent(v).strip() for k, v in answers.items()})
        if first:
            notebook.cells.insert(0, new_code_cell(dedent(first).strip()))
        if last:
            notebook.cells.append(new_code_cell(dedent(last).strip()))
        return notebook

    def grade(self, submissions, out, *args, **options):
        output = svmlab("grade", self.folder, submissions, "--out", out, *args, **options)
        return Graded(out, output)

    def as_on_gradescope(self, root, files):
        shutil.unpack_archive(self.folder / "autograder.zip", root / "source")
        put(root, {"submission_metadata.json": {"created_at": "2027-01-02T10:00:00-08:00"}})
        put(root / "submission", files)
        return root

    def run_autograder(self, root, python=sys.executable, **options):
        env = os.environ | {"SVMLAB_PYTHON": python}
        run("bash", root / "source" / "run_autograder", root, env=env, **options)
        return json.loads((root / "results" / "results.json").read_bytes())


class Graded:
    def __init__(self, out, output):
        self.out, self.output = out, output
        self.rows = {row["student"]: row for row in rows_of(out / "grades.csv")}

    def result(self, student):
        return json.loads((self.out / "results" / f"{student}.json").read_bytes())

    def entry(self, student, name):
        return next(test for test in self.result(student)["tests"] if test["name"] == name)

    def lost(self, student):
        """The exercises that did not get full marks."""
        assert self.rows[student]["status"] == "graded"
        tests = self.result(student)["tests"]
        return {test["name"] for test in tests if test.get("status") == "failed"}
