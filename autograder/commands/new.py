"""svmlab new: start a lab from the starter, or from a copy of another."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import click

from ..errors import UserError
from ..release.lab import find_lab, require_lab_name
from ..templating import TEMPLATES


def new(folder: Path, sources: Sequence[str]) -> None:
    if len(sources) > 1:
        raise UserError(
            "--from copies one lab, and can be given only once. To mix the exercises of several, "
            "list them in a homework file: see `svmlab bank`."
        )
    require_lab_name(folder.name)
    if folder.exists():
        raise UserError(f"{folder} already exists. Choose a new name.")
    original = find_lab(sources[0]) if sources else TEMPLATES / "starter"
    shutil.copytree(original, folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    (folder / f"{original.name}.ipynb").rename(folder / f"{folder.name}.ipynb")
    click.echo(
        f"Edit {folder / folder.name}.ipynb and the files in {folder / 'exercises'}, then:\n"
        f"  svmlab audit {folder}\n  svmlab release {folder} --out {folder.name}-release"
    )
