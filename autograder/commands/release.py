"""svmlab release: make or revise a release, and say what is in it."""

from dataclasses import replace
from pathlib import Path

import click

from ..errors import UserError
from ..formats.releases import open_release
from ..model.release import Release
from ..release.folder import holds_release, require_room, write_release
from ..release.handout import handouts_in
from ..release.homework import RECIPE, Homework, load_source
from ..release.pipeline import draft
from ..release.revise import revise
from ..settings import read_settings
from ..templating import counted


def release(name: str, out: Path, seed: int | None, config: Path | None, revising: bool) -> None:
    if revising and not holds_release(out):
        raise UserError(f"{out} holds no release to revise.")
    if not revising:
        require_room(out)
    source = load_source(name)
    before = open_release(out) if revising else None
    if before and (before.name != source.name or seed not in (None, before.seed)):
        raise UserError(f"A revision keeps the name ({before.name}) and the seed of its release.")
    settings = before.settings if before else source.settings
    if before and isinstance(source, Homework):
        settings = source.revised(settings, out / RECIPE)
        source = replace(source, handed_out=handouts_in(before.kit))
    if config:
        settings = read_settings(config, settings)
    made = draft(source, before.seed if before else seed, settings)
    if made.errors:
        raise UserError("The release was stopped.\n" + "\n".join(made.errors))
    changes: list[str] = []
    if before:
        revised, changes = revise(made.release, before)
        made = replace(made, release=revised)
    write_release(made, out)
    mistakes = len({(a.exercise.name, name) for a in made.audits for name in a.frozen.mistakes})
    warnings = sum(len(report.warnings) for report in made.audits)
    click.echo(
        f"{made.release.title}: {counted(len(made.release.exercises), 'exercise')} and "
        f"{counted(len(made.release.written), 'written question')}, "
        f"{counted(made.release.possible, 'point')}.\n"
        f"Audit passed: every right answer gets full marks, and all {mistakes} known mistakes "
        "lose some. No leaks found.\nBoth notebooks run, and the zip grades the model solution."
    )
    if made.release.settings.variants > 1:
        click.echo(_what_varies(made.release))
    if warnings:
        click.echo(f"The audit has {warnings} warning(s): see `svmlab audit` with this seed.")
    for warning in made.assignment.warnings:
        click.echo(f"Warning: {warning}")
    for change in changes:
        click.echo(change)
    click.echo(
        f"\nHand out:     {out / f'{source.name}-student.zip'}  (unzipped in {out / 'student'})"
    )
    click.echo(f"Keep private: {out / 'autograder.zip'} and {out / 'private'}")


def _what_varies(release: Release) -> str:
    varying = {exercise.name for variant in release.variants.values() for exercise in variant}
    varying |= release.versions.keys()
    if release.variants and not varying:
        return f"{len(release.variants)} variants, which differ only in their text."
    if not varying:
        return "No question varies, since none is worked by hand or multiple choice."
    names = ", ".join(name for name in release.points if name in varying)
    return f"{len(release.variants)} variants, which differ in {names}."
