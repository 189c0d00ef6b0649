"""The student editions, in a real kernel that cannot import svmlab."""

import shutil
import sys
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from autograder.release.folder import student_files
from autograder.release.lab import load_lab
from autograder.release.pipeline import draft
from autograder.settings import Settings
from tests.support import EACH_LAB, put, run

WITHOUT_SVMLAB = "import sys; sys.modules.update(autograder=None, svm_reference=None, otter=None)"


def executed(notebook, folder, first=""):
    """What it printed or displayed as text, and how many pictures it drew."""
    notebook.cells.insert(0, new_code_cell(f"{WITHOUT_SVMLAB}\n{first}"))
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.get("name") == "stderr"]
    texts = (
        output.get("text") or output.get("data", {}).get("text/plain", "") for output in outputs
    )
    return "\n".join(texts), sum("image/png" in output.get("data", {}) for output in outputs)


@pytest.mark.parametrize("name", EACH_LAB)
def test_untouched_and_solved(released, name, tmp_path):
    lab = released(name)
    folder = shutil.copytree(lab.folder / "student", tmp_path / "lab")
    count = len(lab.release.exercises)
    text, _ = executed(nbformat.read(folder / f"{name}.ipynb", 4), folder)
    assert f"0 of {count} exercises pass" in text
    assert "This picture is waiting for your" in text

    (folder / f"{name}.ipynb").unlink()
    nbformat.write(lab.solutions, folder / "renamed (1).ipynb")
    text, pictures = executed(lab.notebook(), folder)
    assert f"{count} of {count} exercises pass" in text
    assert "hidden cases remain" in text
    assert "waiting for" not in text
    assert pictures >= (2 if name == "digits" else 5)  # the capstone is one exercise
    assert zipfile.ZipFile(folder / f"{name}-submission.zip").namelist() == ["renamed (1).ipynb"]


def test_colabs_layout(starter, tmp_path):
    """The notebook is not on disk, and the download lies unopened in the working folder."""
    shutil.copy(starter.folder / "starter-student.zip", tmp_path / "starter-student (1).zip")
    text, _ = executed(starter.notebook(), tmp_path, "sys.modules['google.colab'] = sys")
    assert "2 of 2 exercises pass" in text
    assert "Download .ipynb" in text


def test_a_stuck_answer_can_be_interrupted_and_a_stale_file_is_noticed(starter, tmp_path):
    folder = shutil.copytree(starter.folder / "student", tmp_path / "lab")
    stuck = """
    import os, signal, threading
    def functional_margins(X, y, w, b):
        print("going round")
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        while True: pass
    """
    text, _ = executed(starter.notebook(functional_margins=stuck), folder)
    assert "while True: pass\n  KeyboardInterrupt\n  You stopped it there" in text
    assert "It printed:\n    going round" in text
    assert "starter.ipynb, as saved, lacks the functional_margins" in text


def test_the_check_fails_a_library_that_grading_would_refuse(starter):
    code = """
from svmkit.grader import Grader
from click import style
from numpy import dot
from numpy.random import default_rng
def helper(X, w):
    import yaml
    return style and default_rng and dot(X, w)
def functional_margins(X, y, w, b): return y * (helper(X, w) + b)
print(Grader("starter").check("functional_margins"))
"""
    output = run(sys.executable, "-B", "-c", code, cwd=starter.folder / "student")
    assert output.startswith("✗ functional_margins: it uses click, yaml")


def test_a_tailored_lab_still_runs(tmp_path):
    settings = Settings(
        title="Homework 2",
        exercises=["dual_objective", "recover_bias"],
        points={"recover_bias": 10},
        due="2027-03-05 17:00",
        timezone="UTC",
    )
    made = draft(load_lab("duality"), 5, settings)
    assert not made.errors
    assert made.release.points == {"dual_objective": 2, "recover_bias": 10}
    source = "\n".join(cell.source for cell in made.notebooks.student.cells)
    assert source.startswith("# Homework 2")
    assert "due **2027-03-05 17:00 UTC**" in source
    assert not [cell for cell in made.release.cells if "solve_dual" in cell]
    files = student_files(made) | {"duality.ipynb": made.notebooks.solutions}  # export reads it
    text, _ = executed(made.notebooks.solutions, put(tmp_path, files))
    assert "2 of 2 exercises pass" in text
