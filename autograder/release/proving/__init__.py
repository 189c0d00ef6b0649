"""Use a release's files as its users will, each in a fresh process, before it counts as made."""

import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import msgspec

from ...files import write
from .outputs import OUTPUTS, Outputs

MOST_SECONDS = 1200


@dataclass(frozen=True)
class Findings:
    problems: list[str]
    outputs: Outputs  # of the solved notebook, if there were no problems


def prove(name: str, files: dict[str, bytes]) -> Findings:
    with tempfile.TemporaryDirectory(prefix="svmlab-") as temporary, ThreadPoolExecutor() as pool:
        folder = Path(temporary)
        download, solutions = f"{name}-student.zip", "private/solutions.ipynb"
        for needed in (download, solutions, "autograder.zip"):
            write(folder / needed, files[needed])
        for edition in ("solved", "untouched"):
            shutil.unpack_archive(folder / download, folder / edition)
        shutil.copy(folder / solutions, folder / "solved" / f"{name}.ipynb")
        notebook = f"{name}.ipynb"
        checks = {
            "The solved notebook": pool.submit(
                _problem, folder / "solved", "running", notebook, "solved"
            ),
            "The untouched notebook": pool.submit(
                _problem, folder / "untouched", "running", notebook
            ),
            "Graded from autograder.zip, the model solution": pool.submit(
                _problem, folder, "grading", solutions
            ),
        }
        if problems := [f"{who} fails: {c.result()}" for who, c in checks.items() if c.result()]:
            return Findings(problems, {})
        return Findings([], msgspec.json.decode((folder / OUTPUTS).read_bytes(), type=Outputs))


def _problem(folder: Path, module: str, *arguments: str) -> str:
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", f"{__name__}.{module}", *arguments],
            cwd=folder,
            env=os.environ | {"MPLBACKEND": "Agg", "PYTHONUTF8": "1", "OMP_NUM_THREADS": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=MOST_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return f"it takes more than {MOST_SECONDS} s."
    if done.returncode:
        return done.stderr.strip()[-3000:] or f"Python ended with code {done.returncode}."
    return ""
