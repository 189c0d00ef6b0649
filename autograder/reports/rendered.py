"""Markdown that an earlier run has rendered. A class's written answers take seconds to render."""

from pathlib import Path

import msgspec
from markupsafe import Markup

from ..files import write
from ..model.result import digest
from ..templating import markdown


class Rendered:
    """`version` changes whenever the same text would be rendered differently."""

    def __init__(self, path: Path, version: str) -> None:
        self._path, self._version = path, version
        self._used: dict[str, str] = {}
        try:
            self._known = msgspec.json.decode(path.read_bytes(), type=dict[str, str])
        except (FileNotFoundError, msgspec.MsgspecError):
            self._known = {}

    def html(self, text: str) -> Markup:
        key = digest(f"{self._version} {text}")
        if key not in self._known:
            self._known[key] = str(markdown(text))
        self._used[key] = self._known[key]
        return Markup(self._known[key])

    def save(self) -> None:
        write(self._path, msgspec.json.encode(self._used))
