"""All that a release asks of otter: `otter assign`, and the settings for `otter run`."""

import json
import tempfile
import warnings
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_notebook, new_raw_cell

from ..errors import UserError

ASSIGN_CONFIG = """# ASSIGNMENT CONFIG
init_cell: false
export_cell: false
generate: false
run_tests: false
suppress_no_tests_warning: true"""
RUN_CONFIG = {
    "plugins": ["autograder.frontends.otter_plugin.Judge"],
    "show_hidden": True,
    "force_public_test_summary": False,
    "print_summary": False,
}
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def assign(cells: list[NotebookNode]) -> tuple[NotebookNode, NotebookNode]:
    """The student's notebook, with the solutions stripped, and the one that keeps them."""
    from otter.assign import main

    cells = [new_raw_cell(ASSIGN_CONFIG), *cells]
    for number, cell in enumerate(cells):
        cell.id = f"master-{number}"  # those of two labs may be the same
    notebook = new_notebook(cells=cells)
    notebook.metadata = {"kernelspec": KERNEL}
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        master, out = Path(folder) / "lab.ipynb", Path(folder) / "out"
        nbformat.write(notebook, master)
        try:
            main(str(master), str(out), no_pdfs=True, no_run_tests=True)
        except Exception as error:
            raise UserError(f"otter assign stopped: {error}") from error
        student, solutions = (
            nbformat.read(out / edition / master.name, as_version=4)
            for edition in ("student", "autograder")
        )
    return student, solutions


def files_for_otter_run() -> dict[str, str]:
    return {
        "otter_config.json": json.dumps(RUN_CONFIG, indent=1),
        "tests/README.txt": "otter needs this folder. The checks are in release.json.",
    }
