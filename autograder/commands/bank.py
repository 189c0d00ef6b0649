"""svmlab bank: the exercises that a homework can take."""

from collections.abc import Sequence

import click

from ..release.lab import built_in_labs, load_lab
from ..release.master import Entry, load_master


def bank(labs: Sequence[str]) -> None:
    rows = [("Exercise", "Topic", "Points", "Minutes", "Marked")]
    for name in labs or built_in_labs():
        rows += map(_row, load_master(load_lab(name)).entries.values())
    # Plain columns, so that no name is ever folded and each can be copied or searched for.
    paths, topics = (max(len(row[column]) for row in rows) for column in (0, 1))
    for path, topic, points, minutes, marked in rows:
        click.echo(f"{path:{paths}}  {topic:{topics}}  {points:>6}  {minutes:>7}  {marked}")
    click.echo(
        '\nList some in hw1.toml, as exercises = ["lab/name", ...], then:\n'
        "  svmlab release hw1.toml --out hw1"
    )


def _row(entry: Entry) -> tuple[str, str, str, str, str]:
    marked = "by a TA" if entry.section.written_points else "automatically"
    return entry.path, entry.topic, f"{entry.points:g}", f"{entry.minutes:g}", marked
