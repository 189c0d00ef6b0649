"""svmlab outside the checkout, and a student who has only the student requirements."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from autograder.kit.written import PLACEHOLDER
from tests.grading.accidents import inside
from tests.support import ROOT, put, rows_of, run

UV = Path(sys.executable).with_name("uv")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NOBODY = 65534


def environment(folder, *install, python=sys.executable):
    run(UV, "venv", "--quiet", "--python", python, folder)
    run(UV, "pip", "install", "--quiet", "--python", folder / "bin/python", *install)
    return folder / "bin"


def ordinary_user():
    """Options to run as one, and a Python that it can read."""
    if os.geteuid():
        return {}, sys.executable
    options = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
    for python in (Path(sys.executable).resolve(), "/usr/bin/python3"):
        check = ["sh", "-c", f"{python} -c 'import tomllib'"]
        if not subprocess.run(check, capture_output=True, **options).returncode:
            return options, python
    pytest.skip("there is no Python 3.11 that an ordinary user can run")


@pytest.mark.slow
def test_the_wheel_runs_the_demo_as_an_ordinary_user_and_hides_its_solutions(margins):
    user, python = ordinary_user()
    with tempfile.TemporaryDirectory() as temporary:
        home = Path(temporary)
        home.chmod(0o777)
        run(UV, "build", "--quiet", "--wheel", "--out-dir", home, ROOT)
        bin_ = environment(home / "env", *home.glob("*.whl"), python=python)
        env = {"HOME": str(home), "PATH": os.defpath, "PYTHONPYCACHEPREFIX": str(home / "pyc")}
        options = {"cwd": home, "env": env, **user}
        assert "24 graded, 1 not graded" in run(bin_ / "svmlab", "demo", **options)

        packages = next(home.glob("env/lib/*/site-packages"))
        assert (packages / "autograder/solutions/margins/margins.ipynb").is_file()
        assert not (packages / "solutions").exists()
        attempts = {
            "nothing": "pass",
            "solutions": f"open('{packages}/autograder/solutions/margins/margins.ipynb')",
            "reference": "import importlib; importlib.import_module('svm_reference')",
            "classmate": f"open('{home}/class/nothing.ipynb')",
        }
        put(
            home / "class",
            {
                f"{k}.ipynb": margins.notebook(signed_distance=inside(v))
                for k, v in attempts.items()
            },
        )
        shutil.copy(margins.folder / "autograder.zip", home)
        run(bin_ / "svmlab", "grade", "autograder.zip", "class", "--out", "out", **options)
        earned = {
            row["student"]
            for row in rows_of(home / "out/grades.csv")
            if row["signed_distance"] not in ("0", "")
        }
        assert earned == {"nothing"}


@contextmanager
def jupyterlab(bin_, folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        bin_ / "jupyter-lab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}",
        "--IdentityProvider.token=test", "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.expose_app_in_browser=True",
    ]  # fmt: skip
    env = {"HOME": str(folder.parent), "PATH": f"{bin_}:{os.defpath}"}
    with subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL) as server:
        try:
            while True:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                assert server.poll() is None
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/lab/tree/margins.ipynb?token=test"
        finally:
            server.terminate()


@pytest.fixture
def page():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_page(viewport={"width": 1280, "height": 1000})
        browser.close()


def test_a_new_student_does_a_lab_in_jupyterlab(margins, page, tmp_path):
    from playwright.sync_api import expect

    folder = tmp_path / "lab"
    folder.mkdir()
    for name in ("margins-student.zip", "student/margins.ipynb"):  # the zip is still packed
        shutil.copy(margins.folder / name, folder)
    bin_ = environment(tmp_path / "env", "-r", margins.folder / "student" / "requirements.txt")
    assert "No module" in run(bin_ / "python", "-c", "import svm_reference", cwd=folder, code=1)
    notebook = "window.jupyterapp.shell.currentWidget"

    def run_cell(holding, typed=None):
        """Go to the code cell that holds this text, perhaps retype it, and run it."""
        number = next(
            n
            for n, c in enumerate(margins.blank.cells)
            if c.cell_type == "code" and holding in c.source
        )
        page.evaluate(f"{notebook}.content.activeCellIndex = {number}")
        page.evaluate(f"{notebook}.content.scrollToItem({number}, 'start')")
        cell = page.locator(f".jp-Cell[data-windowed-list-index='{number}']")
        page.evaluate(f"{notebook}.content.activeCell.model.clearExecution()")
        cell.locator(".cm-content").click()
        if typed:
            page.keyboard.press("Control+a")
            page.keyboard.insert_text(typed)
        page.keyboard.press("Control+Enter")
        expect(cell.locator(".jp-InputPrompt")).to_contain_text(re.compile(r"\d"), timeout=90_000)
        return cell.locator(".jp-OutputArea").first

    with jupyterlab(bin_, folder) as address:
        page.goto(address)
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        page.wait_for_function(f"{kernel}?.status == 'idle'", timeout=90_000)
        run_cell("Grader(")
        run_cell("import numpy")
        head = "def signed_distance(X, w, b):\n    return (X @ w + b)"
        run_cell("def signed_distance", head)
        expect(run_cell('check("signed_distance")')).to_contain_text("Hint:")
        page.screenshot(path=tmp_path / "hint.png")
        run_cell("def signed_distance", head + " / np.linalg.norm(w)")
        expect(run_cell('check("signed_distance")')).to_contain_text("passes every public check")

        explorer = run_cell("explore.hyperplane")
        before = explorer.locator("img").get_attribute("src")
        explorer.locator(".noUi-target").first.click(position={"x": 10, "y": 2})
        expect(explorer.locator("img")).not_to_have_attribute("src", before)
        page.screenshot(path=tmp_path / "explorer.png")

        # Nothing has been saved yet, and a newer copy lies beside the notebook.
        put(folder, {"margins-Copy1.ipynb": margins.notebook()})
        number = [cell.source for cell in margins.blank.cells].index(PLACEHOLDER)
        typed = f"{notebook}.model.cells.get({number}).sharedModel.setSource('Typed, not saved.')"
        page.evaluate(typed)
        assert page.evaluate(f"{notebook}.model.dirty")
        approved = "Hand in margins-submission.zip. It holds margins.ipynb."
        expect(run_cell("grader.export")).to_contain_text(approved)
        page.screenshot(path=tmp_path / "export.png")
        first = (folder / "margins-submission.zip").read_bytes()

        # The kernel still has the right answer, which the notebook now lacks.
        answer = next(n for n, c in enumerate(margins.blank.cells) if "def signed_d" in c.source)
        retype = f"text => {notebook}.model.cells.get({answer}).sharedModel.setSource(text)"
        page.evaluate(retype, head)
        expect(run_cell("grader.export")).to_contain_text("lacks the signed_distance")
        page.screenshot(path=tmp_path / "warning.png")
        assert (folder / "margins-submission.zip").read_bytes() == first

        page.evaluate(retype, head + " / np.sqrt(w @ w)")
        page.evaluate(f"{notebook}.sessionContext.restartKernel()")
        run_cell("Grader(")
        after_a_restart = run_cell("grader.export")
        expect(after_a_restart).to_contain_text(approved)
        expect(after_a_restart).to_contain_text("passes every public check (it has not been run")
    handed_in = zipfile.ZipFile(folder / "margins-submission.zip").read("margins.ipynb").decode()
    assert "Typed, not saved." in handed_in
    assert "np.sqrt(w @ w)" in handed_in
    assert "svmlab-receipt:" in handed_in
    (row,) = margins.grade(folder / "margins-submission.zip", tmp_path / "out").rows.values()
    assert (row["status"], row["signed_distance"], row["total"]) == ("graded", "3", "3")
