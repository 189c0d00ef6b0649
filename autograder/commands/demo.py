"""svmlab demo: release a lab, make up a class, and grade it."""

import random
from pathlib import Path

import click
import nbformat
from nbformat.v4 import new_code_cell

from ..files import write
from ..release.folder import holds_release, require_room, write_release
from ..release.lab import load_lab
from ..release.made_up import answered, declared_sources
from ..release.pipeline import draft
from .grade import Request, grade

LAB, SEED, CLASS_SIZE = "duality", 1, 24
LOOP = "def duality_gap(alpha, b, K, y, C):\n    while True:\n        pass"
TYPO = "def recover_weights(alpha, X, y)\n    return X.T @ (alpha * y)"
COLAB = "from google.colab import drive\n!pip install cvxopt\nwhile True:\n    pass"


def demo(out: Path, unconfined: bool) -> int:
    release, submissions, results = out / "release", out / "submissions", out / "results"
    if not holds_release(release):
        click.echo(f"Releasing {LAB}, and making up a class.")
        require_room(release)
        _release_with_class(release, submissions)
    code = grade(Request(release, [submissions], results, unconfined=unconfined))
    click.echo(f"A student's feedback: {results / 'feedback' / 'student-02.html'}")
    click.echo(f"The lab itself: {release / 'student' / LAB}.ipynb")
    return code


def _release_with_class(release: Path, submissions: Path) -> None:
    lab = load_lab(LAB)
    made, rng = draft(lab, SEED), random.Random(SEED)
    mistakes = declared_sources(lab, made.release)[1]
    for number in range(1, CLASS_SIZE + 1):
        count = {1: 0, 2: 3}.get(number, rng.choice([0, 1, 1, 2, 3, 5]))
        answers = {
            n: rng.choice(list(mistakes[n].values())[:2]) for n in rng.sample(list(mistakes), count)
        }
        answers |= {3: {"duality_gap": LOOP}, 4: {"recover_weights": TYPO}}.get(number, {})
        notebook = answered(made.notebooks.solutions, answers)
        if number == 5:
            notebook.cells.insert(0, new_code_cell(COLAB))
        write(submissions / f"student-{number:02}.ipynb", nbformat.writes(notebook))
    write(submissions / f"student-{CLASS_SIZE + 1}.pdf", b"%PDF-1.7 a notebook, printed")
    write_release(made, release)
