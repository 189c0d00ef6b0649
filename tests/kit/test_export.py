"""`grader.export()` in a real kernel, and then the zip through the real autograder."""

import shutil
import zipfile
from contextlib import contextmanager

import pytest
from jupyter_client import KernelManager
from nbformat.v4 import new_markdown_cell

from autograder.grading.autograder import Autograder, Job
from autograder.model.result import Submission
from tests.grading.marking import stub, verdicts
from tests.support import put

NAME = "functional_margins"
DEF = f"def {NAME}(X, y, w, b):\n"
RIGHT, WRONG = f"{DEF}    return y * (X @ w + b)", f"{DEF}    return X @ w + b"
ZIP = "starter-submission.zip"


class Desk:
    """A student's folder and kernel, with no editor."""

    def __init__(self, lab, folder, client):
        self.lab, self.folder, self.client = lab, folder, client

    def run(self, source):
        printed = []

        def keep(message):
            printed.append(message["content"].get("text", ""))

        reply = self.client.execute_interactive(source, output_hook=keep, timeout=120)
        assert reply["content"]["status"] == "ok", reply["content"].get("evalue")
        return "".join(printed)

    def start_afresh(self, saved, files=None, ran=None):
        """Save one notebook, and run another (or the same) but for its checks."""
        self.run("%reset -f\nimport sys; [sys.modules.pop(m, 0) for m in ('mine', 'src')];")
        for path in self.folder.iterdir():
            if path.name not in ("svmkit", "starter-student.zip"):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        put(self.folder, {"starter.ipynb": saved} | (files or {}))
        for cell in (ran or saved).cells:
            if cell.cell_type == "code" and not cell.source.startswith("grader."):
                self.run(cell.source)

    def export(self, arguments=""):
        output = self.run(f"_r = grader.export({arguments}); print(_r.passed_all, _r)")
        return output.startswith("True"), output

    @property
    def packed(self):
        return sorted(zipfile.ZipFile(self.folder / ZIP).namelist())


@contextmanager
def desk_in(lab, folder):
    manager = KernelManager()
    manager.start_kernel(cwd=folder)
    client = manager.blocking_client()
    try:
        client.start_channels()
        client.wait_for_ready(60)
        yield Desk(lab, folder, client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def desk(starter, tmp_path_factory):
    """The download lies unopened beside the notebook, as the set-up cell advises."""
    folder = tmp_path_factory.mktemp("desk")
    shutil.copy(starter.folder / "starter-student.zip", folder)
    with desk_in(starter, folder) as started:
        yield started


def test_it_packs_what_answers_need_and_nothing_else(desk, starter):
    notebook = starter.notebook(
        last="key = open('key.txt').read()",
        **{NAME: "import mine\n%run src/answer.py"},
    )
    notebook.cells.append(new_markdown_cell("![my working](my%20photo.png)"))
    needed = {
        "mine.py": "import numpy\nONE = numpy.loadtxt('data/one.txt')",
        "src/answer.py": f"import mine\n{RIGHT} * mine.ONE",
        "data/one.txt": "1",
        "my photo.png": "PNG",
    }
    desk.start_afresh(notebook, needed | {"diary.txt": "private", "key.txt": "read at the top"})
    fit, output = desk.export()
    assert fit, output
    assert set(desk.packed) == {"starter.ipynb", *needed}
    with Autograder(Job(starter.release)) as autograder:
        result = autograder.grade(Submission("al", {ZIP: (desk.folder / ZIP).read_bytes()}))
    assert not verdicts(result)


def test_it_leaves_the_students_files_alone(desk, starter):
    logging = "open('log.txt', 'a').write('once')\nimport os\nos.remove('old.txt')"
    desk.start_afresh(starter.notebook(last=logging, **{NAME: WRONG}), {"old.txt": "1"})
    put(desk.folder, {"old.txt": "new"})
    fit, output = desk.export()
    assert fit
    assert f"✗ {NAME}: not right yet" in output
    assert [(desk.folder / name).read_text() for name in ("log.txt", "old.txt")] == ["once", "new"]


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        ({NAME: f"{RIGHT} * ONE"}, "'ONE' is not defined"),
        ({NAME: RIGHT, "last": WRONG}, "Smallest failing case"),
        ({"negative_margin": "negative_margin = 'a'"}, "it is 'b' here, but 'a' in the zip"),
    ],
    ids=["a deleted cell", "an old attempt below", "an unsaved choice"],
)
def test_a_file_that_earns_less_is_not_approved_and_spoils_no_good_zip(desk, starter, saved, words):
    desk.start_afresh(starter.notebook(**saved), {ZIP: "good"}, ran=starter.notebook())
    fit, output = desk.export()
    assert not fit
    assert words in output
    assert (desk.folder / ZIP).read_text() == "good"


def test_a_file_outside_the_folder_is_named_and_moving_it_clears_the_warning(
    desk, starter, tmp_path
):
    outside = put(tmp_path, {"one.txt": "1"}) / "one.txt"
    desk.start_afresh(starter.notebook(**{NAME: f"{RIGHT} * np.loadtxt({str(outside)!r})"}))
    fit, output = desk.export()
    assert not fit
    assert "only the files in the notebook's folder" in output
    moved = starter.notebook(**{NAME: f"{RIGHT} * np.loadtxt('one.txt')"})
    desk.start_afresh(moved, {"one.txt": "1"})
    assert desk.export()[0]


def test_a_right_cell_that_was_edited_and_not_run_again_is_approved(desk, starter):
    desk.start_afresh(starter.notebook(**{NAME: f"{RIGHT}  # tidied"}), ran=starter.notebook())
    assert desk.export()[0]


def test_after_a_restart_answers_are_said_not_to_have_run(desk, starter):
    setup = starter.notebook()
    setup.cells = [cell for cell in setup.cells if "Grader(" in cell.source]
    desk.start_afresh(starter.notebook(), ran=setup)
    fit, output = desk.export()
    assert fit
    assert f"✓ {NAME}: passes every public check (it has not been run in this kernel)" in output
    assert f"○ {NAME}: not run yet" in desk.run("print(grader.check_all())")


def test_a_blank_notebook_is_never_approved(desk, starter):
    desk.start_afresh(starter.blank)
    fit, output = desk.export()
    assert not fit
    assert "answers nothing" in output
    assert not (desk.folder / ZIP).exists()


def test_it_asks_which_notebook_and_never_guesses(desk, starter):
    mine, copy = starter.notebook(), starter.notebook(**{NAME: WRONG})
    desk.start_afresh(mine, {"starter (1).ipynb": starter.blank})
    assert desk.export()[0]
    assert desk.packed == ["starter.ipynb"]

    put(desk.folder, {"starter-Copy1.ipynb": copy})
    fit, output = desk.export()
    assert not fit
    assert "Which notebook is yours" in output
    assert desk.export("'starter.ipynb'")[0]


def test_the_check_warns_of_what_grading_will_not_have(desk, starter):
    desk.start_afresh(starter.notebook())

    def check(answer):
        desk.run(answer)
        return desk.run(f"print(grader.check({NAME!r}))")

    desk.run("import warnings; warnings.simplefilter('error')")
    assert "✓" in check(f"{RIGHT} * (np.log(np.zeros(1)) < 0)")
    assert "asmatrix for NumPy's mat" in check(f"{RIGHT} if 1 else np.mat(X)")
    assert "Do without multiprocessing" in check(f"import multiprocessing as m\n{RIGHT} * bool(m)")
    assert "maximum for max" in check(f"from numpy import *\n{RIGHT} if 1 else max(0, b)")
    assert "Warning" not in check(RIGHT)
    assert "scipy's here, and only your own counts" in check(
        f"import scipy\n{NAME} = scipy.{NAME} = lambda: 0\n{NAME}.__module__ = 'scipy'"
    )
    assert "not answered yet" in check(stub(starter, NAME))


def test_a_kit_from_another_release_is_refused(desk):
    desk.run("from svmkit.grader import Grader")
    with pytest.raises(AssertionError, match="different downloads"):
        desk.run("Grader('starter', release='0a1b2c3d')")
