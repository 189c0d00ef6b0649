"""Results kept between runs, so that a run grades only what has changed."""

from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec

from ..files import write
from ..stored import Release
from .result import FAULT, Result


class Store:
    def __init__(self, folder: Path, release: Release) -> None:
        self.folder = folder
        settings = release.settings
        self.basis = f"{grader_digest()} {release.digest} {settings.limits} {settings.libraries}"

    def key(self, files: str) -> str:
        return sha256(f"{self.basis} {files}".encode()).hexdigest()

    def get(self, name: str, files: str) -> Result | None:
        try:
            result = msgspec.json.decode((self.folder / f"{name}.json").read_bytes(), type=Result)
        except (FileNotFoundError, msgspec.MsgspecError):  # another version's: grade it again
            return None
        return result if result.key == self.key(files) else None

    def put(self, name: str, files: str, result: Result) -> None:
        result.files, result.key = files, self.key(files)
        if result.status != FAULT:
            write(self.folder / f"{name}.json", msgspec.json.encode(result))


def files_digest(files: dict[str, bytes]) -> str:
    listing = sorted((name, sha256(data).digest()) for name, data in files.items())
    return sha256(repr(listing).encode()).hexdigest()[:32]


@cache
def grader_digest() -> str:
    package = Path(__file__).parents[1]
    return files_digest(
        {str(p.relative_to(package)): p.read_bytes() for p in package.rglob("*.py")}
    )
