"""A tiny lab with a family: the loss max(0, 1 - m) to a power, and its sum."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from tests.support import put

EXERCISES = """
import numpy as np

from autograder.authoring import Case, Exercise, Family

family = Family({"square": 2, "cube": 3, "fourth": 4})


def margins(power):
    def cases(rng):
        yield Case(np.array([-1.0, 0.5, 3.0]) * power, public=True, facts={"power": power})
        yield Case(rng.normal(0, 2, 12))

    return cases


@family.exercise
def declare_loss(power):
    def loss(m):
        return np.clip(1 - m, 0, None) ** power

    exercise = Exercise(loss, points=2)
    exercise.cases(margins(power))
    return exercise


@family.exercise
def declare_overall(power):
    def overall(m):
        return sum(max(0, 1 - x) ** power for x in m)

    exercise = Exercise(overall, points=1)
    exercise.cases(margins(power))
    return exercise


@family.text
def formula(power):
    return f"Your power is {power}."


@family.text
def model(power):
    return f"shortfall = np.maximum(0, 1 - m)\\nreturn shortfall**{power}"
"""
LAW = '''
from autograder.authoring import Case, close, law, small


def two_short(draw, example):
    return Case(-1 + 0 * draw(small.vector(1)), facts={"power": example.power})


@law(two_short, frozen=1)
def doubling(got, case):
    """A shortfall of 2 costs 2 to the power."""
    close(got, [2**case.power])
'''


def question(name, text, head, body):
    solution = f"def {head}:\n    # BEGIN SOLUTION\n    {body}\n    # END SOLUTION"
    return [
        new_raw_cell(f"# BEGIN QUESTION\nname: {name}"),
        new_markdown_cell(text),
        new_raw_cell("# BEGIN SOLUTION"),
        new_code_cell(solution),
        new_raw_cell("# END SOLUTION"),
        new_raw_cell("# END QUESTION"),
    ]


def write_lab(folder, *edits):
    """Each edit is a text of one of its files, and what to put in its place."""
    cells = [
        new_markdown_cell("# Powers"),
        new_code_cell("import numpy as np"),
        *question("loss", "Find each loss.\n\n{{formula}}\n\nGood luck.", "loss(m)", "{{model}}"),
        *question("overall", "Add them up.", "overall(m)", "return np.sum(loss(m))"),
    ]
    files = {
        "exercises/losses.py": EXERCISES,
        "laws/loss.py": LAW,
        f"{folder.name}.ipynb": nbformat.writes(new_notebook(cells=cells)),
    }
    for old, new in edits:
        assert any(old in text for text in files.values())
        files = {name: text.replace(old, new) for name, text in files.items()}
    return put(folder, files)
