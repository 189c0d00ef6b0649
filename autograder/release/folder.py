"""Lay a release out on disk, without ever destroying an earlier one."""

import shutil
import tempfile
from itertools import count
from pathlib import Path

import nbformat

from ..errors import UserError
from ..files import write, zipped
from ..templating import render
from .bundle import bundle_files
from .homework import RECIPE, Homework
from .pipeline import Draft
from .proving import prove
from .solutions_page import solutions_page


def student_files(draft: Draft) -> dict[str, bytes]:
    notebook = nbformat.writes(draft.notebooks.student) + "\n"
    return {f"{draft.release.name}.ipynb": notebook.encode(), **draft.release.kit}


def release_files(draft: Draft) -> dict[str, bytes]:
    """All but the worked solutions, whose pictures come from running these."""
    release, student, solutions = draft.release, student_files(draft), draft.notebooks.solutions
    files = {f"student/{name}": data for name, data in student.items()}
    if isinstance(draft.assignment.source, Homework):
        files[RECIPE] = draft.assignment.source.recipe
    return files | {
        f"{release.name}-student.zip": zipped(student.items()),
        "private/solutions.ipynb": nbformat.writes(solutions).encode(),
        "private/seed.txt": f"{release.seed}\n".encode(),
        "README.txt": render("release.txt", release=release).encode() + b"\n",
        "autograder.zip": zipped(bundle_files(release).items()),  # last: it marks a whole release
    }


def holds_release(out: Path) -> bool:
    return (out / "autograder.zip").exists()


def require_room(out: Path) -> None:
    if holds_release(out):
        raise UserError(
            f"{out} already holds a release, and its class is graded from it. Choose another "
            "--out, or pass --revise to correct it (the present one is kept in private/)."
        )
    if out.is_file() or any((out / name).exists() for name in ("student", "private", "README.txt")):
        raise UserError(f"A release in {out} would overwrite files there. Choose another --out.")


def write_release(draft: Draft, out: Path) -> None:
    """Nothing is written unless the very files have been proven."""
    files = release_files(draft)
    proven = prove(draft.release.name, files)
    if proven.problems:
        raise UserError("The release was stopped.\n" + "\n".join(proven.problems))
    page = solutions_page(draft.release, draft.notebooks.solutions, proven.outputs)
    pages = {"private/solutions.html": page.encode()}
    for member, solved in draft.by_member.items():
        # To run each one for its pictures would take minutes.
        page = solutions_page(draft.release, solved, outputs={})
        pages[f"private/solutions.{member}.html"] = page.encode()
    files = pages | files
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=out) as staging:
        for name, data in files.items():
            write(Path(staging) / name, data)
        if holds_release(out):
            _set_aside(out, draft.release.name)
        for name in files:
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(staging) / name).replace(out / name)


def _set_aside(out: Path, name: str) -> None:
    kept = next(p for n in count(1) if not (p := out / "private" / f"revision-{n}").exists())
    kept.mkdir(parents=True)
    shutil.copy2(out / "autograder.zip", kept)
    handed_out = [out / "student", out / f"{name}-student.zip"]
    for path in (*handed_out, out / RECIPE, *out.glob("private/solutions.*")):
        if path.exists():
            path.rename(kept / path.name)
