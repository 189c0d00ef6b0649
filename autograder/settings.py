"""What an instructor can set in a release's TOML file. See docs/settings.md."""

import tomllib
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from .errors import UserError, unknown

Positive = Annotated[float, Meta(gt=0, le=1e6)]
Share = Annotated[float, Meta(ge=0, le=100)]
LIBRARIES = (
    "numpy",
    "scipy",
    "matplotlib",
    "pandas",
    "sklearn",
    "cvxopt",
    "cvxpy",
    "sympy",
    "tqdm",
)


class Limits(Struct, frozen=True):
    call_seconds: Positive | None = None  # in place of each exercise's measured limit
    statement_seconds: Positive = 5
    submission_seconds: Positive = 300
    memory_mb: Positive = 1024
    reply_mb: Positive = 32
    scratch_mb: Positive = 64
    notebook_mb: Positive = 200
    unzipped_mb: Positive = 500


class Late(Struct, frozen=True):
    percent_per_day: Share = 0
    most_percent: Share = 100
    grace_minutes: Annotated[float, Meta(ge=0, le=1e6)] = 0
    by_lms: bool = False  # the LMS deducts for lateness itself, so svmlab must not


class Settings(Struct, frozen=True):
    title: str | None = None
    exercises: list[str] | None = None
    drop: list[str] = []
    points: dict[str, Annotated[float, Meta(ge=0, le=1e6)]] = {}
    variants: Annotated[int, Meta(ge=1, le=1000)] = 1
    due: str | None = None
    timezone: str | None = None
    late: Late = Late()
    limits: Limits = Limits()
    libraries: tuple[str, ...] = LIBRARIES
    follow_through: bool = True  # an answer is not charged for a failed answer that it calls
    point_at_lines: bool = True  # which takes most of the time of grading a wrong answer


def read_settings(path: Path, base: Settings | None = None, kept: bytes | None = None) -> Settings:
    """The file's settings, laid over `base`. Its contents may have been `kept`."""
    try:
        given = tomllib.loads((path.read_bytes() if kept is None else kept).decode("utf-8-sig"))
    except (ValueError, OSError) as error:
        raise UserError(f"{path} cannot be read as TOML: {error}") from None
    if "due" in given:
        given["due"] = str(given["due"])  # TOML has dates of its own
    return changed(base or Settings(), given, str(path))


def regraded_with(path: Path | None, released: Settings, kept: bytes | None = None) -> Settings:
    """The release's settings, with the changes that grading may make."""
    settings = read_settings(path, released, kept) if path else released
    for name in ("title", "exercises", "drop", "points", "variants"):
        if getattr(settings, name) != getattr(released, name):
            raise UserError(f"{path}: to change `{name}`, use `svmlab release --revise`.")
    return settings


def changed(settings: Settings, given: dict[str, Any], source: str) -> Settings:
    fields = msgspec.to_builtins(settings)
    problems = [unknown("setting", key, _keys(fields)) for key in given if key not in fields]
    for key, value in given.items():
        if key in ("late", "limits") and isinstance(value, dict):
            problems += [
                unknown("setting", f"{key}.{k}", _keys(fields))
                for k in value
                if k not in fields[key]
            ]
        if isinstance(value, dict) and isinstance(fields.get(key), dict):
            value = fields[key] | value
        if key == "drop" and isinstance(value, list):  # what was left out stays out
            value = fields[key] + [name for name in value if name not in fields[key]]
        fields[key] = value
    if problems:
        raise UserError("\n".join(f"{source}: {problem}" for problem in problems))
    try:
        return msgspec.convert(fields, Settings)
    except msgspec.ValidationError as error:
        raise UserError(f"{source}: {str(error).replace('$.', '')}") from None


def _keys(fields: dict[str, Any]) -> list[str]:
    return [*fields, *(f"{table}.{key}" for table in ("late", "limits") for key in fields[table])]
