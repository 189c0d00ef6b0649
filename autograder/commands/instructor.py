"""release and new."""

import shutil
from dataclasses import replace
from pathlib import Path

import click

from ..errors import UserError
from ..formats.releases import open_release
from ..release.folder import holds_release, require_room, write_release
from ..release.lab import find_lab, load_lab, require_lab_name
from ..release.pipeline import draft
from ..release.revise import revise
from ..settings import read_settings
from ..templating import TEMPLATES


def release(name: str, out: Path, seed: int | None, config: Path | None, revising: bool) -> None:
    if revising and not holds_release(out):
        raise UserError(f"{out} holds no release to revise.")
    if not revising:
        require_room(out)
    lab, before = load_lab(name), open_release(out) if revising else None
    settings = before.settings if before else None
    if config:
        settings = read_settings(config, settings)
    if before and (before.name != lab.name or seed not in (None, before.seed)):
        raise UserError(f"A revision keeps the lab ({before.name}) and the seed of its release.")
    made = draft(lab, before.seed if before else seed, settings)
    if made.errors:
        raise UserError("The release was stopped.\n" + "\n".join(made.errors))
    changes: list[str] = []
    if before:
        revised, changes = revise(made.release, before)
        made = replace(made, release=revised)
    write_release(made, out)
    mistakes = sum(len(report.frozen.mistakes) for report in made.audits)
    warnings = sum(len(report.warnings) for report in made.audits)
    click.echo(
        f"{made.release.title}: {len(made.audits)} exercises and {len(made.release.written)} "
        f"written questions, {made.release.possible:g} points.\n"
        f"Audit passed: every right answer gets full marks, and all {mistakes} known mistakes "
        "lose some. No leaks found.\nBoth notebooks run, and the zip grades the model solution."
    )
    if warnings:
        click.echo(f"The audit has {warnings} warning(s): see `svmlab audit` with this seed.")
    for change in changes:
        click.echo(change)
    click.echo(
        f"\nHand out:     {out / f'{lab.name}-student.zip'}  (unzipped in {out / 'student'})"
    )
    click.echo(f"Keep private: {out / 'autograder.zip'} and {out / 'private'}")


def new(folder: Path, source: str | None) -> None:
    require_lab_name(folder.name)
    if folder.exists():
        raise UserError(f"{folder} already exists. Choose a new name.")
    original = find_lab(source) if source else TEMPLATES / "starter"
    shutil.copytree(original, folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    (folder / f"{original.name}.ipynb").rename(folder / f"{folder.name}.ipynb")
    click.echo(
        f"Edit {folder / folder.name}.ipynb and the files in {folder / 'exercises'}, then:\n"
        f"  svmlab audit {folder}\n  svmlab release {folder} --out {folder.name}-release"
    )
