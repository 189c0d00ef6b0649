"""Pointing at the line, in a real kernel."""

import shutil

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

CELLS = [
    """import sys; sys.modules.update(autograder=None)
import os, numpy as np
from svmkit.grader import Grader
grader = Grader("starter")
seen = []""",
    """# An edit of the test below would remove a file.
def functional_margins(X, y, w, b):
    seen.append(np.random.rand())
    if len(X) < 0:
        os.remove("notes.txt")
    return y * (X @ w - b)""",
    """def state(check):
    seen.clear()
    np.random.seed(0)
    result = check()
    return result, (list(seen), np.random.rand(), functional_margins.__code__, os.listdir())

pointed, after = state(lambda: grader.check("functional_margins", globals()))
print(pointed)""",
    """import svmkit.pointing.live
svmkit.pointing.live.BOOT = "pass"
plain, without = state(lambda: grader.check("functional_margins", globals()))
print("^^^" in repr(plain), after == without)
print("__numpy__" in globals())""",
]


def test_a_failing_check_points_at_the_line_and_disturbs_nothing(starter, tmp_path):
    folder = shutil.copytree(starter.folder / "student", tmp_path / "lab")
    (folder / "notes.txt").write_text("mine")
    notebook = new_notebook(cells=[new_code_cell(source) for source in CELLS])
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": folder}}).execute()
    shown, compared = ("".join(o["text"] for o in cell.outputs) for cell in notebook.cells[-2:])
    assert "Line 6: a small change here would pass.\n    return y * (X @ w - b)\n" in shown
    assert compared.split() == ["False", "True", "False"]
    assert (folder / "notes.txt").read_text() == "mine"
