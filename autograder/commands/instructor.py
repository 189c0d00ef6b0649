"""release, audit and new."""

import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..errors import UserError, unknown
from ..formats.releases import open_release
from ..release.audit import Audit
from ..release.folder import holds_release, release_files, require_room, write_release
from ..release.lab import find_lab, load_lab, require_lab_name
from ..release.pipeline import audit_exercise, draft
from ..release.proving import prove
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


def audit(name: str, first_seed: int, seeds: int, only: tuple[str, ...]) -> None:
    lab = load_lab(name)
    if problems := [unknown("exercise", e, lab.exercises) for e in only if e not in lab.exercises]:
        raise UserError("\n".join(problems))
    errors: list[str] = []
    warnings: Counter[str] = Counter()
    for seed in range(first_seed, first_seed + seeds):
        made = None if only else draft(lab, seed)
        audits = made.audits if made else [audit_exercise(lab, e, seed) for e in only]
        found = [f"{a.exercise.name}: {error}" for a in audits for error in a.errors]
        errors += [f"Seed {seed}, {error}" for error in (made.errors if made else found)]
        if made and seed == first_seed and not made.errors:
            errors += prove(made.release.name, release_files(made))
        for report in audits:
            warnings.update(f"{report.exercise.name}: {warning}" for warning in report.warnings)
            if seeds == 1:
                Console().print(_table(report))
    for warning, count in warnings.items():
        how_often = f" ({count} of {seeds} seeds)" if seeds > 1 else ""
        click.echo(f"Warning: {warning}{how_often}")
    if errors:
        raise UserError("The audit failed.\n" + "\n".join(errors))
    click.echo(f"The audit passed on {seeds} seed{'s' if seeds > 1 else ''}.")


def _table(report: Audit) -> Table:
    exercise = report.exercise
    public = sum(case.public for case in exercise.cases)
    title = (
        f"{exercise.name}: {exercise.points:g} points, {public} public and "
        f"{len(exercise.cases) - public} hidden cases, {exercise.seconds:g} s a call"
    )
    table = Table(title=title, title_justify="left", min_width=78)
    for heading in ("Mistake", "Keeps", "Caught (x) by public | hidden case"):
        table.add_column(heading, overflow="fold")
    for name, trial in report.frozen.mistakes.items():
        caught = "".join("x" if failure else "·" for failure in trial.verdicts.values())
        score = f"{trial.mark().score:g}"
        table.add_row(Text(name), score, f"{caught[:public]} | {caught[public:]}")
    return table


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
