"""Made-up classes in which no two notebooks are the same."""

import base64
import json
import random

from nbformat.v4 import new_code_cell, new_output

from autograder.kit.questions import FunctionQuestion
from autograder.kit.variants import variant_of
from autograder.release.lab import load_lab
from autograder.release.made_up import declared_sources
from autograder.release.notebooks import as_typed

EXPERIMENT = """
import matplotlib.pyplot as plt
for size in range(100, 3000, 100):
    points = np.random.randn(size, 5)
    plt.plot(solve_dual(points @ points.T, np.sign(points[:, 0]), 1.0))
"""
LIBRARIES = ("with_cvxopt", "with_cvxpy", "with_slsqp")


def right_class(lab, folder, count, own_words=False):
    notebook = lab.notebook()
    models = {question.model for question in lab.release.written}
    written = [(cell, cell.source) for cell in notebook.cells if cell.source.strip() in models]
    assert written or not own_words
    for number in range(count):
        for cell, model in written if own_words else ():
            cell.source = f"{model} So says student {number}."
        _save(notebook, folder, number)
    return folder


def class_with_variants(lab, folder, count):
    """Each student gives their own id, and is right for its variant."""
    release = lab.release
    for number in range(count):
        student = f"student-{number:05}"
        own = release.variants[str(variant_of(student, release.id, len(release.variants)))]
        notebook = lab.notebook(
            **{q.name: f"{q.name} = {as_typed(q.cases[-1].want)!r}" for q in own}
        )
        first = next(cell for cell in notebook.cells if cell.cell_type == "code")
        first.source = first.source.replace('"solutions"', repr(student))
        _save(notebook, folder, number)
    return folder


def realistic_class(lab, folder, count):
    """For duality: a third wrong, a third on a QP library, a tenth in pure Python, a fifth with an
    experiment left in, 2% with an endless loop, and all with three saved plots."""
    rng = random.Random(0)
    rights, mistakes = declared_sources(load_lab("duality"), lab.release)
    for number in range(count):
        answers = {}
        if number % 3 == 0:
            answers["solve_dual"] = rights["solve_dual"][rng.choice(LIBRARIES)]
        elif number % 20 in (1, 2, 4):
            answers["solve_dual"] = rights["solve_dual"]["with_random_pair_smo"]
        if rng.random() < 1 / 3:
            for name in rng.sample(list(mistakes), rng.randint(1, 3)):
                answers[name] = rng.choice(list(mistakes[name].values()))
        if number % 50 == 7:
            name = rng.choice(
                [e.name for e in lab.release.exercises if isinstance(e, FunctionQuestion)]
            )
            answers[name] = f"def {name}(*args):\n    while True:\n        pass"
        notebook = lab.notebook(last=EXPERIMENT if number % 5 == 0 else None, **answers)
        image = base64.b64encode(rng.randbytes(40_000)).decode()
        plots = [new_output("display_data", {"image/png": image})] * 3
        notebook.cells.append(new_code_cell("%matplotlib inline", outputs=plots))
        _save(notebook, folder, number)
    return folder


def _save(notebook, folder, number):
    cells = [
        cell | {"source": f"# student {number}\n{cell.source}"}
        if "SOLUTION" in cell.source
        else cell
        for cell in notebook.cells
    ]
    folder.mkdir(exist_ok=True)
    (folder / f"student-{number:05}.ipynb").write_text(
        json.dumps(dict(notebook) | {"cells": cells}, indent=1)
    )
