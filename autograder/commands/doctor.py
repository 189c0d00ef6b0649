"""svmlab doctor: what this machine enforces."""

import platform
import sys
from contextlib import closing
from pathlib import Path

import click
import msgspec

from ..errors import UserError
from ..grading.examiner import HOW_TO_PROCEED, missing_libraries, sandbox_for
from ..sandbox import canary
from ..sandbox.options import best_mode, landlock_version
from ..sandbox.watch import SandboxFault
from ..settings import Settings
from ..stored import open_release

MODES = {"landlock": "Landlock and seccomp", "user": "an unprivileged user and seccomp"}


def doctor(folder: Path | None) -> None:
    settings = open_release(folder).settings if folder else Settings()
    click.echo(f"{platform.system()} {platform.release()}, Python {sys.version.split()[0]}")
    click.echo(f"Landlock: {f'version {v}' if (v := landlock_version()) else 'not available'}")
    try:
        with closing(sandbox_for(settings, [], {}, unconfined=False)) as sandbox:
            found = canary.abilities(sandbox, [Path(__file__)])
    except SandboxFault as fault:
        raise UserError(f"Confinement failed here: {fault}. {HOW_TO_PROCEED}") from None
    click.echo(f"Confined by {MODES[best_mode()]}, a test worker")
    for name, able in found.items():
        click.echo(f"  {'can' if able else 'cannot'} {name}")
    limits = msgspec.structs.asdict(settings.limits)
    click.echo("Limits: " + ", ".join(f"{k} = {v:g}" for k, v in limits.items() if v))
    if canary.breaches(found):
        raise UserError(f"Grading would be refused here. {HOW_TO_PROCEED}")
    if missing := missing_libraries(settings.libraries):
        raise UserError(f"Grading would be refused here until you install {', '.join(missing)}.")
    click.echo(f"Libraries: {', '.join(settings.libraries)}\nThis machine is ready to grade.")
