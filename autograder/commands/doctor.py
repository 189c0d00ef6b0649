"""svmlab doctor: what this machine enforces, and whether every permitted library works on it."""

import platform
import sys
from contextlib import closing
from pathlib import Path

import click
import msgspec

from ..errors import UserError
from ..formats.releases import open_release
from ..grading.machine import HOW_TO_PROCEED, require_libraries, start_sandbox
from ..runner import canary
from ..runner.client import Sandbox
from ..runner.options import landlock_version
from ..runner.watch import SandboxFault
from ..settings import Settings

MODES = {"landlock": "Landlock and seccomp", "user": "an unprivileged user and seccomp"}


def doctor(folder: Path | None) -> None:
    settings = open_release(folder).settings if folder else Settings()
    click.echo(f"{platform.system()} {platform.release()}, Python {sys.version.split()[0]}")
    landlock = landlock_version()
    click.echo(f"Landlock: version {landlock}" if landlock else "Landlock: not available")
    with closing(start_sandbox(settings, [], {}, unconfined=False)) as sandbox:
        _show_confinement(sandbox)
        limits = msgspec.structs.asdict(settings.limits)
        click.echo("Limits: " + ", ".join(f"{k} = {v:g}" for k, v in limits.items() if v))
        require_libraries(settings.libraries)
        try:
            for library in settings.libraries:
                canary.prove_library(sandbox, library)
        except SandboxFault as fault:
            raise UserError(f"Do not grade here: {fault}.") from None
    click.echo(f"Libraries, each run in a worker: {', '.join(settings.libraries)}")
    click.echo("This machine is ready to grade.")


def _show_confinement(sandbox: Sandbox) -> None:
    try:
        found = canary.abilities(sandbox, [Path(__file__)])
    except SandboxFault as fault:
        raise UserError(f"Confinement failed here: {fault}. {HOW_TO_PROCEED}") from None
    click.echo(f"Confined by {MODES[sandbox.options.mode]}, a test worker")
    for name, able in found.items():
        click.echo(f"  {'can' if able else 'cannot'} {name}")
    if canary.breaches(found):
        raise UserError(f"Grading would be refused here. {HOW_TO_PROCEED}")
