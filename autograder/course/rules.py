"""The options in force, read and checked: the release, the roster, and this lab's column."""

import os
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec.structs import replace as replace_fields

from ..errors import UserError
from ..lms.roster import Roster, read_roster
from ..lms.system import Column
from ..model.release import Release
from ..settings import regraded_with
from ..tables import read_limited
from .record import Input, Options, now

INPUTS = ("roster", "extensions", "groups", "config")


@dataclass(frozen=True)
class Rules:
    out: Path
    options: Options
    release: Release  # with the TA's settings
    roster: Roster | None
    column: Column | None

    @classmethod
    def of(cls, out: Path, options: Options, release: Release, systems: Collection[str]) -> "Rules":
        """`systems` names those that the submissions came from."""
        release = configured(out, options, release)
        roster, column = None, None
        if options.roster:
            roster = read_roster(place(out, options.roster), options.roster.content, systems)
            column = roster.column(options.column, release.name, release.possible)
            # So that the choice outlives another assignment's joining the export.
            options = replace_fields(options, column=options.column or column.title)
        questions = tuple(dict.fromkeys([*options.questions, *release.points]))
        options = replace_fields(options, lab=release.name, questions=questions)
        return cls(out, options, release, roster, column)


def configured(out: Path, options: Options, release: Release) -> Release:
    if not (config := options.config):
        return release
    settings = regraded_with(place(out, config), release.settings, config.content)
    return replace(release, settings=settings)


def place(out: Path, given: Input) -> Path:
    return Path(os.path.normpath(out.resolve() / given.path))


def path_from(folder: Path, path: Path) -> str:
    """Relative, so that the course's folder can move."""
    try:
        return os.path.relpath(path.resolve(), folder.resolve())
    except ValueError:  # on another drive
        return str(path.resolve())


def read_input(out: Path, path: Path, before: Input | None) -> Input:
    try:
        content = read_limited(path)
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None
    is_same = before is not None and before.content == content
    return Input(path_from(out, path), content, before.given if before and is_same else now())
