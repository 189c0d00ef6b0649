"""The `svmlab` command. Each command imports its work late, so that --help is instant."""

import atexit
import gc
import io
import os
import sys
from pathlib import Path
from typing import Any

import click

from .commands.platform import require_fork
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
    # JupyterLab installs this. jsonschema would spend seconds loading it, for checks we never ask.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    atexit.register(gc.freeze)  # or Python would search a whole class for cycles on its way out
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a letter of someone's name
        sys.stdout.reconfigure(errors="backslashreplace")


@main.command()
@click.argument("lab")
@click.option("--out", type=FOLDER, required=True, help="Where to write the release.")
@click.option("--seed", type=click.IntRange(0), help="Random and private if left out.")
@click.option("--config", type=FILE, help="A TOML file that tailors the release.")
@click.option("--revise", is_flag=True, help="Correct the release in --out, with its own seed.")
def release(lab: str, out: Path, seed: int | None, config: Path | None, revise: bool) -> None:
    """Audit LAB and make its student edition and autograder.

    LAB is core (a ready-made homework), a homework file such as hw1.toml, a lab that `svmlab bank`
    lists, such as margins, or a folder made by `svmlab new`.
    """
    from .commands import release

    release.release(lab, out, seed, config, revise)


@main.command()
@click.argument("labs", metavar="[LAB]...", nargs=-1)
def bank(labs: tuple[str, ...]) -> None:
    """List the exercises that a homework can take, from these labs or all the built-in ones."""
    from .commands import bank

    bank.bank(labs)


@main.command()
@click.argument("lab")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--seeds", type=click.IntRange(1), default=1, help="Try this many seeds in a row.")
@click.option("--only", multiple=True, metavar="EXERCISE", help="Just this, without the notebook.")
@click.option(
    "--draws",
    type=click.IntRange(0),
    default=8,
    show_default=True,
    help="Try mutants on the cases of this many other seeds. 0 leaves the mutants out.",
)
def audit(lab: str, seed: int, seeds: int, only: tuple[str, ...], draws: int) -> None:
    """Show which case catches which mistake in LAB, and which small slips get through."""
    from .commands import audit

    audit.audit(lab, seed, seeds, only, draws)


@main.command()
@click.argument("folder", type=FOLDER)
@click.option(
    "--from", "sources", metavar="LAB", multiple=True, help="Start from a copy of this lab."
)
def new(folder: Path, sources: tuple[str, ...]) -> None:
    """Start a lab of your own in FOLDER."""
    from .commands import new

    new.new(folder, sources)


UNCONFINED = click.option(
    "--unconfined", is_flag=True, help="Let notebooks do all that you can. Only for trusted ones."
)
RULES = click.option("--config", type=FILE, help="A TOML file with due, late, limits or libraries.")
SYSTEMS = ["canvas", "moodle", "blackboard", "brightspace", "gradescope", "plain"]
LMS = click.option(
    "--lms", type=click.Choice(SYSTEMS, case_sensitive=False), help="If the download is misread."
)
RESULTS = click.argument("out", type=click.Path(exists=True, file_okay=False, path_type=Path))


@main.command()
@click.argument("release", type=EXISTING)
@click.argument("submissions", type=EXISTING, nargs=-1)
@click.option("--out", type=FOLDER, required=True, help="The results folder, new or not.")
@click.option("--jobs", type=click.IntRange(1, 512), help="How many at once. Default: every core.")
@click.option("--roster", type=FILE, help="The LMS's gradebook export, or a CSV of the class.")
@click.option("--column", metavar="TITLE", help="This lab's column in the roster.")
@click.option("--extensions", type=FILE, help="A CSV with student, and due or days.")
@click.option("--groups", type=FILE, help="A CSV with student and group.")
@RULES
@click.option("--marks", type=FILE, multiple=True, help="Take in another sheet like marks.csv.")
@click.option("--latest", is_flag=True, help="Where nothing gives the order, these are the latest.")
@click.option("--forget", is_flag=True, help="Drop the options that earlier runs were given.")
@LMS
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@UNCONFINED
def grade(**options: Any) -> None:
    """Add SUBMISSIONS (notebooks, folders or zips) to the results, and grade them against RELEASE.

    Run it again after marking by hand, a revision or an interruption. It grades only what has
    changed, and needs no download that it has had before.
    """
    require_fork()
    from .commands import grade

    sys.exit(grade.grade(grade.Request(**options)))


@main.command()
@click.argument("folder", metavar="RELEASE SUBMISSIONS | OUT", type=EXISTING)
@click.argument("submissions", metavar="", type=EXISTING, nargs=-1)
@click.argument("who", metavar="STUDENT")
@click.argument("name", metavar="EXERCISE")
@RULES
@LMS
@UNCONFINED
def explain(**options: Any) -> None:
    """Run one student's exercise again, and show every case.

    Given the results folder OUT, it runs the attempt that counts, under the options in force.
    """
    require_fork()
    from .commands import explain

    explain.explain(explain.Request(**options))


@main.command()
@RESULTS
@click.option("--as", "marker", metavar="NAME", help="Who is marking. Default: your login.")
@click.option("--port", type=click.IntRange(0, 65535), help="Default: the last one, or any.")
@click.option("--browser/--no-browser", default=True, help="Open the page, or print its address.")
def mark(**options: Any) -> None:
    """Mark written answers and settle held students, in a browser."""
    from .commands import mark

    mark.mark(**options)


@main.command()
@RESULTS
@click.argument("names", nargs=-1, required=True)
@click.option("--overlap", type=click.IntRange(0), help="Answers to a question that all TAs get.")
@click.option("--again", is_flag=True, help="Also take back what earlier packets left unmarked.")
def share(**options: Any) -> None:
    """Deal the unmarked written answers among these TAs, as pages that work offline."""
    from .commands import mark

    mark.share(**options)


@main.command()
@RESULTS
@click.argument("files", type=FILE, nargs=-1, required=True)
def merge(**options: Any) -> None:
    """Take in the marks that TAs sent back from their pages."""
    from .commands import mark

    mark.merge(**options)


@main.command()
@RESULTS
@click.argument("who", metavar="STUDENT")
def history(out: Path, who: str) -> None:
    """List a student's attempts, their manual marks, and every change to their grade."""
    from .commands import history

    history.history(out, who)


@main.command()
@RESULTS
@click.argument("who", metavar="STUDENT")
@click.argument("number", metavar="ATTEMPT", type=click.IntRange(1))
@click.option("--notebook", metavar="NAME", help="Only this one of its notebooks.")
@UNCONFINED
def choose(**options: Any) -> None:
    """Make this attempt count, by its number in `svmlab history`."""
    from .commands import record

    sys.exit(record.choose(**options))


@main.command()
@RESULTS
@click.argument("who", metavar="STUDENT")
@click.argument("number", metavar="[ATTEMPT]", type=click.IntRange(1), required=False)
@UNCONFINED
def remove(**options: Any) -> None:
    """Stop counting one attempt, or all of a student's. `svmlab choose` brings one back."""
    from .commands import record

    sys.exit(record.remove(**options))


@main.command()
@RESULTS
@click.argument("who", metavar="[STUDENT]", required=False)
@click.argument("when", metavar="[TIME | DAYS]", required=False)
@click.option("--from", "table", type=FILE, help="A CSV with student, and submitted or days.")
def late(**options: Any) -> None:
    """Say when a student's attempt was handed in, or how many days late it was."""
    from .commands import record

    sys.exit(record.late(**options))


@main.command()
@RESULTS
def recover(out: Path) -> None:
    """Restore a damaged record, with its marks."""
    from .commands import record

    record.recover(out)


@main.command()
@click.argument("release", type=EXISTING, required=False)
def doctor(release: Path | None) -> None:
    """Say what this machine enforces, and whether it can grade."""
    require_fork()
    from .commands import doctor

    doctor.doctor(release)


@main.command()
@click.option("--out", type=FOLDER, default="svmlab-demo", show_default=True)
@UNCONFINED
def demo(out: Path, unconfined: bool) -> None:
    """Release a lab, make up a class with typical mistakes, and grade it."""
    require_fork()
    from .commands import demo

    sys.exit(demo.demo(out, unconfined))
