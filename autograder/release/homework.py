"""A homework: a TOML file that lists exercises from any labs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from ..errors import UserError, unknown
from ..settings import Settings, read_settings
from .lab import BUILT_IN, Lab, built_in_labs, is_lab, load_lab, require_lab_name

RECIPE = "private/homework.toml"  # where a release keeps the file that it was made from


@dataclass(frozen=True)
class Homework:
    name: str
    path: Path
    recipe: bytes
    # In a revision, the pictures and data that students hold. Their notebooks still use them all.
    handed_out: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def settings(self) -> Settings:
        return read_settings(self.path, kept=self.recipe)

    def lab(self, name: str) -> Lab:
        """A folder beside the file comes before a built-in lab."""
        beside = self.path.parent / Path(name).expanduser()
        if self.path.parent != BUILT_IN and is_lab(beside):
            return load_lab(str(beside))
        return load_lab(name)

    def revised(self, released: Settings, earlier: Path) -> Settings:
        """The release's settings, with what has changed since the file read as `earlier` does.

        So whatever a --config added in between stays.
        """
        then = read_settings(earlier) if earlier.exists() else released
        merged = _merged(*map(msgspec.to_builtins, (released, then, self.settings)))
        merged["drop"] = list(dict.fromkeys([*released.drop, *self.settings.drop]))
        return msgspec.convert(merged, Settings)


def _merged(released: dict[str, Any], then: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    merged = dict(released)
    for key in [*then, *now]:
        if key not in now:
            merged.pop(key, None)
        elif isinstance(now[key], dict):
            merged[key] = _merged(released[key], then[key], now[key])
        elif now[key] != then.get(key):
            merged[key] = now[key]
    return merged


def built_in_homework() -> list[str]:
    return sorted(path.stem for path in BUILT_IN.glob("*.toml"))


def load_source(name: str) -> Lab | Homework:
    """What a command's LAB names."""
    path = Path(name)
    if path.suffix.lower() == ".toml":
        if not path.is_file():
            raise UserError(f"There is no file {name}.")
    elif name in built_in_homework() and not is_lab(path):
        path = BUILT_IN / f"{name}.toml"
    elif path.is_dir() or name in built_in_labs():
        return load_lab(name)
    else:
        files = [file.name for file in Path().glob("*.toml")]
        raise UserError(unknown("lab", name, [*built_in_labs(), *built_in_homework(), *files]))
    require_lab_name(path.stem, "A homework file")
    return Homework(path.stem, path.absolute(), path.read_bytes())
