"""svmlab demo: release a lab, make up a class, and grade it."""

import random
import shlex
from pathlib import Path

import click
import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..files import write
from ..release.folder import holds_release, require_room, write_release
from ..release.lab import load_lab
from ..release.made_up import answered, declared_sources, save_passing_check
from ..release.made_up_prose import (
    SENTENCES,
    made_up_answer,
    pasted_photograph,
    printed,
    saved_plot,
    write_answer,
)
from ..release.pipeline import draft
from .grade import Request, grade

LAB, SEED, CLASS_SIZE = "duality", 1, 24
PRINTER, HELD = CLASS_SIZE + 1, CLASS_SIZE + 2  # two more students, who need a TA
LOOP = "def duality_gap(alpha, b, K, y, C):\n    while True:\n        pass"
TYPO = "def recover_weights(alpha, X, y)\n    return X.T @ (alpha * y)"
COLAB = "from google.colab import drive\n!pip install cvxopt\nwhile True:\n    pass"
SOCKET = """\
import socket

WHERE = socket.socket().getsockname()  # left over from another project


def dual_objective(alpha, K, y):
    print("running on", WHERE)
    return alpha.sum() - 0.5 * (alpha * y) @ K @ (alpha * y)"""
ACCIDENTS = {
    3: {"duality_gap": LOOP},
    4: {"recover_weights": TYPO},
    HELD: {"dual_objective": SOCKET},
}
MISTAKES_MADE = {1: 0, 2: 3}  # by student; the others' counts are drawn
COPIERS = (11, 12)  # they write what the first student did
PRINTED = """\
Duality: a notebook that was printed, and not exported

def recover_weights(alpha, X, y):
    return X.T @ (alpha * y)

A proof that proves nothing: they have solved the problem with b = 0."""


def demo(out: Path, unconfined: bool) -> int:
    release, submissions, results = out / "release", out / "submissions", out / "results"
    if not holds_release(release):
        click.echo(f"Releasing {LAB}, and making up a class.")
        require_room(release)
        _release_with_class(release, submissions)
    code = grade(Request(release, [submissions], results, unconfined=unconfined))
    click.echo(f"A student's feedback: {results / 'feedback' / 'student-02.html'}")
    click.echo(f"The lab itself: {release / 'student' / LAB}.ipynb")
    click.echo(
        f"Now mark the written answers in your browser: svmlab mark {shlex.quote(str(results))}"
    )
    return code


def _release_with_class(release: Path, submissions: Path) -> None:
    lab = load_lab(LAB)
    made, rng = draft(lab, SEED), random.Random(SEED)
    mistakes = declared_sources(lab, made.release)[1]
    for number in (*range(1, CLASS_SIZE + 1), HELD):
        count = MISTAKES_MADE.get(number, rng.choice([0, 1, 1, 2, 3, 5]))
        wrong = rng.sample(list(mistakes), count)
        # Of only two mistakes each, so that classmates share them.
        answers = {name: rng.choice(list(mistakes[name].values())[:2]) for name in wrong}
        notebook = answered(made.notebooks.solutions, answers | ACCIDENTS.get(number, {}))
        if number == 5:
            notebook.cells.insert(0, new_code_cell(COLAB))
        if number == HELD:
            exercise = next(e for e in made.release.exercises if e.name == "dual_objective")
            save_passing_check(notebook, exercise, SOCKET[SOCKET.index("def ") :])
        _write_answers(notebook, number)
        write(submissions / f"student-{number:02}.ipynb", nbformat.writes(notebook))
    write(submissions / f"student-{PRINTER}.pdf", printed(PRINTED))
    write_release(made, release)


def _write_answers(notebook: NotebookNode, number: int) -> None:
    """Most are typed in their place. The first question also gets each other way to answer."""
    rng = random.Random(1 if number in COPIERS else number)
    first, second = SENTENCES
    typed = new_markdown_cell(made_up_answer(first, rng))
    if number == 6:
        write_answer(notebook, first, [pasted_photograph()])
    elif number == 7:
        write_answer(notebook, first, [typed, saved_plot()])
    elif number == 8:
        write_answer(notebook, first, [], below=[typed])
    else:
        write_answer(notebook, first, [] if number == 9 else [typed])
    write_answer(notebook, second, [new_markdown_cell(made_up_answer(second, rng))])
