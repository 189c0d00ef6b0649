"""audit."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..errors import UserError, unknown
from ..kit.questions import FunctionQuestion
from ..release.assignment import compose
from ..release.audit import Audit
from ..release.folder import release_files
from ..release.homework import Homework, load_source
from ..release.lab import Lab
from ..release.mutants import MutantAuditor, Mutants
from ..release.pipeline import audit_exercise, draft
from ..release.proving import prove
from ..templating import counted


def audit(name: str, first_seed: int, seeds: int, only: tuple[str, ...], draws: int) -> None:
    source = load_source(name)
    labs = _labs_by_exercise(source)
    if problems := [unknown("exercise", e, labs) for e in only if e not in labs]:
        raise UserError("\n".join(problems))
    errors: list[str] = []
    gaps: list[str] = []
    warnings: Counter[str] = Counter()
    for seed in range(first_seed, first_seed + seeds):
        made = None if only else draft(source, seed)
        audits = made.audits if made else [audit_exercise(labs[e], e, seed) for e in only]
        found = [f"{a.exercise.label}: {error}" for a in audits for error in a.errors]
        errors += [f"Seed {seed}, {error}" for error in (made.errors if made else found)]
        if made and seed == first_seed and not made.errors:
            errors += prove(made.release.name, release_files(made)).problems
        warnings.update({f"{a.exercise.name}: {w}": 1 for a in audits for w in a.warnings})
        # With variants, a family's exercise was audited for each member. One stands for all.
        audits = list({report.exercise.name: report for report in audits}.values())
        for report in audits if seeds == 1 else []:
            Console().print(_table(report))
        if draws and seed == first_seed:
            gaps += _audit_mutants(labs, audits, seed, draws)
    for warning, count in warnings.items():
        how_often = f" ({count} of {seeds} seeds)" if seeds > 1 else ""
        click.echo(f"Warning: {warning}{how_often}")
    for gap in gaps:
        click.echo(f"Warning: {gap}")
    if errors:
        raise UserError("The audit failed.\n" + "\n".join(errors))
    click.echo(f"The audit passed on {seeds} seed{'s' if seeds > 1 else ''}.")


def _labs_by_exercise(source: Lab | Homework) -> dict[str, Lab]:
    if isinstance(source, Lab):  # its notebook need not be written yet
        return dict.fromkeys(source.exercises, source)
    assignment = compose(source, source.settings)
    return {name: assignment.labs[name] for name in assignment.exercises}


def _table(report: Audit) -> Table:
    exercise = report.exercise
    public = sum(case.public for case in exercise.cases)
    title = (
        f"{exercise.label}: {counted(exercise.points, 'point')}, {public} public and "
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


def _audit_mutants(
    labs: dict[str, Lab], audits: list[Audit], seed: int, draws: int
) -> Iterator[str]:
    """Shows each exercise's mutants as they come, and yields the warnings."""
    with closing(MutantAuditor()) as auditor:
        for report in audits:
            name = report.exercise.name
            if isinstance(report.exercise, FunctionQuestion) and not report.errors:
                mutants = auditor.audit(labs[name], name, seed, draws)
                _show_mutants(name, mutants)
                yield from (f"{name}: {warning}" for warning in mutants.warnings)


def _show_mutants(name: str, mutants: Mutants) -> None:
    if mutants.timed_out:
        return
    click.echo(
        f"{name}: of {mutants.count} mutants, {len(mutants.missed)} wrong ones get full marks, "
        f"and only hidden cases catch {len(mutants.hidden_only)}."
    )
    for answer in mutants.unfinished:
        click.echo(f"  Too slow to finish: {answer}.")
    for heading, found in (("Full marks", mutants.missed), ("Hidden only", mutants.hidden_only)):
        for mutant in found:
            click.echo(f"  {heading}, in {mutant.answer}: {mutant.before}")
            click.echo(f"    becomes: {mutant.after}")
            click.echo(f"    fails {mutant.caught_by}")
