"""Play a generated session in a real kernel, save it, export it, and grade what was handed in.

    python -m tests.differential.playing RELEASE FIRST_SEED COUNT

RELEASE is a release of the margins lab.
"""

import ast
import shutil
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from autograder.grading.autograder import Autograder, Job
from autograder.model.result import Submission
from tests.differential.habits import session
from tests.support import Released, put

EXPORT = """
_passing = [name for name in {names!r} if grader.check(name).passed_all]
_exported = grader.export()
print(repr((_passing, _exported.passed_all)))
_exported
"""


@dataclass
class Played:
    habits: list[str]
    passed: list[str]  # in the kernel, at the end
    approved: bool
    held: dict[str, str]
    lost: dict[str, str]  # though they passed, with no flag


def play(lab, autograder, seed, folder, including=None):
    made = session(seed, including)
    shutil.copytree(lab.folder / "student", folder)
    put(folder, made.files)
    setup = next(cell.source for cell in lab.blank.cells if "Grader(" in cell.source)
    kinds = {"code": new_code_cell, "markdown": new_markdown_cell}
    cells = [kinds[cell.kind](cell.source) for cell in made.cells]
    saved = new_notebook(cells=[new_code_cell(setup), *cells, new_code_cell("grader.export()")])
    live = new_notebook(cells=[new_code_cell("")])
    client = NotebookClient(live, allow_errors=True, timeout=400)

    def run(cell):
        live.cells[0] = cell
        return client.execute_cell(cell, 0)

    with client.setup_kernel(cwd=folder):
        run(saved.cells[0])
        for step in made.runs:
            run(cells[step] if isinstance(step, int) else new_code_cell(step))
        nbformat.write(saved, folder / "margins.ipynb")
        names = [exercise.name for exercise in lab.release.exercises]
        outputs = run(new_code_cell(EXPORT.format(names=names))).outputs
    printed = "".join(output.get("text", "") for output in outputs)
    passed, approved = ast.literal_eval(printed.splitlines()[-1])
    handed_in = {"work.zip": (folder / "margins-submission.zip").read_bytes()}
    answers = autograder.grade(Submission(str(seed), handed_in)).answers
    return Played(
        habits=made.habits,
        passed=passed,
        approved=approved,
        held={name: answer.doubt.reason for name, answer in answers.items() if answer.doubt},
        lost={
            name: answers[name].mark.feedback
            for name in passed
            if not answers[name].mark.passed and not answers[name].doubt
        },
    )


def report(lab, seeds):
    counts = Counter()
    with Autograder(Job(lab.release)) as autograder:
        for seed in seeds:
            with tempfile.TemporaryDirectory() as temporary:
                played = play(lab, autograder, seed, Path(temporary) / "lab")
            counts.update(
                sessions=1,
                answers=len(played.passed),
                approved=played.approved,
                held=bool(played.held),
                held_though_approved=bool(played.held) and played.approved,
                lost=bool(played.lost),
            )
            if played.held or played.lost or not played.approved:
                print(seed, played, flush=True)
    print(dict(counts))


if __name__ == "__main__":
    first, count = map(int, sys.argv[2:])
    report(Released(Path(sys.argv[1])), range(first, first + count))
