"""The `svmlab` command. Each command imports its work late, so that --help is instant."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from .errors import UserError

EXISTING = click.Path(exists=True, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (UserError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands)
@click.version_option(package_name="svmlab")
def main() -> None:
    """Autograded Jupyter labs on support vector machines."""
    # The matrices are tiny, so threads only cost time, and processes fork more safely without.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@main.command()
@click.argument("lab")
@click.option("--out", type=FOLDER, required=True, help="Where to write the release.")
@click.option("--seed", type=click.IntRange(0), help="Random and private if left out.")
@click.option("--config", type=FILE, help="A TOML file that tailors the release.")
@click.option("--revise", is_flag=True, help="Correct the release in --out, with its own seed.")
def release(lab: str, out: Path, seed: int | None, config: Path | None, revise: bool) -> None:
    """Audit LAB and make its student edition and autograder.

    LAB is margins, duality, kernels, practice, or a folder made by `svmlab new`.
    """
    from .commands import instructor

    instructor.release(lab, out, seed, config, revise)


@main.command()
@click.argument("lab")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--seeds", type=click.IntRange(1), default=1, help="Try this many seeds in a row.")
@click.option("--only", multiple=True, metavar="EXERCISE", help="Just this, without the notebook.")
def audit(lab: str, seed: int, seeds: int, only: tuple[str, ...]) -> None:
    """Show which case catches which mistake in LAB."""
    from .commands import instructor

    instructor.audit(lab, seed, seeds, only)


@main.command()
@click.argument("folder", type=FOLDER)
@click.option("--from", "source", metavar="LAB", help="Start from a copy of this lab.")
def new(folder: Path, source: str | None) -> None:
    """Start a lab of your own in FOLDER."""
    from .commands import instructor

    instructor.new(folder, source)


UNCONFINED = click.option(
    "--unconfined", is_flag=True, help="Let notebooks do all that you can. Only for trusted ones."
)
RULES = click.option("--config", type=FILE, help="A TOML file with due, late, limits or libraries.")
SYSTEMS = ["canvas", "moodle", "blackboard", "brightspace", "gradescope", "plain"]


@main.command()
@click.argument("release", type=EXISTING)
@click.argument("submissions", type=EXISTING)
@click.option("--out", type=FOLDER, required=True, help="Where to write grades and feedback.")
@click.option("--jobs", type=click.IntRange(1, 512), help="How many at once. Default: every core.")
@click.option("--roster", type=FILE, help="The LMS's gradebook export, or a CSV of the class.")
@click.option("--column", metavar="TITLE", help="This lab's column in the roster.")
@click.option("--extensions", type=FILE, help="A CSV with student, and due or days.")
@RULES
@click.option("--forget", is_flag=True, help="Drop the last run's roster, extensions and config.")
@click.option("--lms", type=click.Choice(SYSTEMS, case_sensitive=False), help="If it is misread.")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@UNCONFINED
def grade(**options: Any) -> None:
    """Grade SUBMISSIONS (a notebook, a folder or a zip) against RELEASE.

    Run it again after marking by hand or an interruption: it grades only what has changed.
    """
    _require_fork()
    from .commands import grade

    sys.exit(grade.grade(grade.Request(**options)))


@main.command()
@click.argument("folder", metavar="RELEASE", type=EXISTING)
@click.argument("submissions", type=EXISTING)
@click.argument("who", metavar="STUDENT")
@click.argument("name", metavar="EXERCISE")
@RULES
@UNCONFINED
def explain(**options: Any) -> None:
    """Run one student's exercise again, and show every case."""
    _require_fork()
    from .commands import explain

    explain.explain(**options)


@main.command()
@click.argument("release", type=EXISTING, required=False)
def doctor(release: Path | None) -> None:
    """Say what this machine enforces, and whether it can grade."""
    _require_fork()
    from .commands import doctor

    doctor.doctor(release)


@main.command()
@click.option("--out", type=FOLDER, default="svmlab-demo", show_default=True)
@UNCONFINED
def demo(out: Path, unconfined: bool) -> None:
    """Release a lab, make up a class with typical mistakes, and grade it."""
    _require_fork()
    from .commands import demo

    sys.exit(demo.demo(out, unconfined))


def _require_fork() -> None:
    if not hasattr(os, "fork"):
        raise UserError("Grading needs Linux. Use WSL2, or the container of docs/container.md.")
