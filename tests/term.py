"""A TA's folder for one lab, worked through the real commands.

They run in this process, and notebooks go to a sandbox that is kept warm between them.
tests/course/test_batches.py covers the pool and whole processes.
"""

import atexit
import csv
import io
from dataclasses import replace
from unittest.mock import patch

from click.testing import CliRunner

from autograder.cli import main
from autograder.formats.releases import to_files
from autograder.grading import batch
from autograder.grading.autograder import Autograder
from tests.support import Graded, put, rows_of, zip_of

NAME, CHOICE, WHY = "functional_margins", "negative_margin", "why_scale"
RIGHT = f"def {NAME}(X, y, w, b): return y * (X @ w + b)"
WRONG = f"def {NAME}(X, y, w, b): return X @ w + b"
RULES = 'due = "2026-10-05 13:30"\ntimezone = "America/Chicago"\nlate.percent_per_day = 10'
_WARM = {}


def _grade_all(job, tasks, load, **_):
    basis = batch.basis(job.release)
    if basis not in _WARM:
        _WARM[basis] = Autograder(job)
        atexit.register(_WARM[basis].close)
    return ((task, _WARM[basis].grade(load(task))) for task in tasks)


class Term:
    def __init__(self, lab, folder):
        self.lab, self.folder = lab, folder
        self.out, self.release = folder / "out", lab.folder

    def notebook(self, code=RIGHT, why="", **others):
        """Worth 3 of 5, or 1 with the WRONG code, and up to 2 more if it says `why`."""
        notebook = self.lab.notebook(**{NAME: code}, **others)
        next(cell for cell in notebook.cells if "Doubling" in cell.source).source = why
        return notebook

    def file(self, name, content):
        return put(self.folder, {name: content}) / name

    def zip(self, name, files):
        return self.file(name, zip_of(files))

    def revise(self, drop=(), **points):
        """Grade from now on against a release without these, or with other maxima for writing."""
        release = self.lab.release
        release = replace(
            release,
            exercises=tuple(e for e in release.exercises if e.name not in drop),
            written=tuple(
                replace(w, points=points.get(w.name, w.points))
                for w in release.written
                if w.name not in drop
            ),
        )
        self.release = self.zip("revised.zip", to_files(release))

    def svmlab(self, *args, code=0):
        with patch.object(batch, "grade_all", _grade_all):
            done = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)
        assert done.exit_code == code, done.output
        return done.output

    def grade(self, *args):
        return Graded(self.out, self.svmlab("grade", self.release, *args, "--out", self.out))

    def refusal(self, *args):
        return self.svmlab("grade", self.release, *args, "--out", self.out, code=1)

    def run(self, command, *args):
        return Graded(self.out, self.svmlab(command, self.out, *args))

    def rows(self, name):
        return rows_of(self.out / name)

    def text(self, name):
        return (self.out / name).read_text("utf-8-sig")

    def finals(self):
        """Each total that could be uploaded."""
        final = (r for r in self.rows("grades.csv") if r["total"] and r["awaiting"] == "0")
        return {row["student"]: float(row["total"]) for row in final}

    def sheet(self):
        return {(row["student"], row["question"]): row for row in self.rows("marks.csv")}

    def mark(self, student, question, mark, **cells):
        """Open marks.csv, fill in a row or add one, and save it."""
        rows = self.sheet()
        row = rows.setdefault((student, question), {"student": student, "question": question})
        row |= {"mark": mark} | {name.replace("_", " "): cell for name, cell in cells.items()}
        self.save_sheet(rows.values())

    def save_sheet(self, rows, header=None):
        text = io.StringIO()
        writer = csv.DictWriter(text, header or self.text("marks.csv").splitlines()[0].split(","))
        writer.writeheader()
        writer.writerows(rows)
        (self.out / "marks.csv").write_bytes(text.getvalue().encode("utf-8-sig"))
