"""Grade the model solution from the written autograder.zip. Exits with what it lost."""

import importlib.util
import os
import sys
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

import msgspec

from ...errors import UserError
from ...formats.releases import open_release
from ...intake.notebooks import read_notebook
from ...kit.libraries import given_modules
from ...kit.runs.fast import FastRun
from ...model.release import Release
from ...model.result import Graded, Submission
from ...notebook.program import Program, texts_of
from ..trials import try_run


def main(solutions: Path) -> str | None:
    release = open_release(Path("autograder.zip"))
    # The machine that releases need not have every library that the class may use.
    here = tuple(filter(importlib.util.find_spec, release.settings.libraries))
    release = replace(release, settings=msgspec.structs.replace(release.settings, libraries=here))
    grade = _in_a_worker if hasattr(os, "fork") else _in_this_process
    return "\n".join(grade(release, solutions.read_bytes())) or None


def _in_a_worker(release: Release, notebook: bytes) -> list[str]:
    from ...grading.autograder import Autograder, Job

    try:
        autograder = Autograder(Job(release))
    except UserError:  # this machine cannot confine, and the notebook is the instructor's own
        autograder = Autograder(Job(release, unconfined=True))
    with autograder:
        result = autograder.grade(Submission("model", {"solutions.ipynb": notebook}))
    if not isinstance(result, Graded):
        return [f"{result.status}: {result.reason}"]
    return [
        f"{name}: {answer.doubt.reason if answer.doubt else ''}\n{answer.mark.feedback}".strip()
        for name, answer in result.answers.items()
        if answer.doubt or not answer.mark.passed
    ]


def _in_this_process(release: Release, notebook: bytes) -> list[str]:
    """On Windows, which has no workers."""
    program = Program(read_notebook("solutions.ipynb", notebook).code, texts_of(release.cells))
    permitted = [*release.settings.libraries, *given_modules(release.kit)]
    run = FastRun(program, [exercise.name for exercise in release.exercises], permitted)
    with chdir("untouched"):
        sys.path.append(os.getcwd())
        run.load({})
        marks = [try_run(exercise, run).mark() for exercise in release.exercises]
    return [f"{mark.name}:\n{mark.feedback}" for mark in marks if not mark.passed]


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
