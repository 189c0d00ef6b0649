"""What earlier runs worked out, so that a run's work follows what has changed."""

import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar
from zlib import crc32

import msgspec
from msgspec import Raw, msgpack

from ..files import write
from ..model.result import checksum, files_digest

T = TypeVar("T")
PACKAGE = Path(__file__).parents[1]
SOURCES = (
    "*.py", "course/*.py", "kit/marks.py", "lms/*.py", "model/*.py", "reports/**/*.py",
    "templates/*.html", "templates/*.css",
)  # fmt: skip


def key_of(*inputs: object) -> str:
    """Something that is made from the same inputs, by the same code, has the same key."""
    return checksum(_version() + msgspec.json.encode(inputs))


class Memo(Generic[T]):
    """A file that is safe to delete. No value goes stale, since its key covers its inputs."""

    def __init__(self, path: Path, kind: type[T]) -> None:
        self._path, self._decoder = path, msgpack.Decoder(kind)
        self._saved = _read(path)
        self._used: dict[str, Raw] = {}

    def get(self, key: str, make: Callable[[], T]) -> T:
        if key not in self._used:
            self._used[key] = self._saved.get(key) or Raw(msgpack.encode(make()))
        return self._decoder.decode(self._used[key])

    def save(self) -> None:
        """Store what has been asked for, and nothing else. Its memory is freed."""
        if self._used.keys() != self._saved.keys():
            data = msgpack.encode(self._used)
            write(self._path, crc32(data).to_bytes(4) + data)
        self._saved, self._used = {}, {}


def _read(path: Path) -> dict[str, Raw]:
    try:
        data = memoryview(path.read_bytes())
    except FileNotFoundError:
        return {}
    is_whole = len(data) > 4 and data[:4] == crc32(data[4:]).to_bytes(4)
    return msgpack.decode(data[4:], type=dict[str, Raw]) if is_whole else {}


@cache
def _version() -> bytes:
    """Of the code that turns results into grades and views."""
    paths = [path for pattern in SOURCES for path in PACKAGE.glob(pattern)]
    code = {path.relative_to(PACKAGE).as_posix(): path.read_bytes() for path in paths}
    return files_digest(code | {"python": sys.version.encode()}).encode()
