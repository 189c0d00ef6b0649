"""What the record keeps beside its tables: submissions, releases, and the cache of results."""

import shutil
import zipfile
import zlib
from collections.abc import Collection, Mapping
from pathlib import Path

import msgspec

from ..files import write, zipped
from ..formats import results1
from ..model.result import (
    Ambiguous,
    Fault,
    Graded,
    Result,
    Unreadable,
    checksum,
    digest,
    files_digest,
)
from .attempts import Attempt

REMEMBERED_BYTES = 32 << 20  # of JSON, which takes four times that as objects
_RESULTS: msgspec.json.Decoder[Result] = msgspec.json.Decoder(Result)


class Storage:
    """Each file is named after its contents, so adding one never disturbs a reader."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._remembered: dict[tuple[str, ...], Result] = {}
        self._room = REMEMBERED_BYTES

    def put_files(self, files: Mapping[str, bytes]) -> str:
        """Returns their digest."""
        submission = files_digest(files)
        if not self.zip_of(submission).exists():
            write(self.zip_of(submission), zipped(files.items(), quickly=True))
        return submission

    def zip_of(self, submission: str) -> Path:
        return self.folder / "submissions" / f"{submission}.zip"

    def files(self, attempt: Attempt) -> dict[str, bytes] | None:
        """None if they were refused, never stored, or are damaged."""
        path = self.zip_of(attempt.submission)
        try:
            with zipfile.ZipFile(path) as archive:
                return {name: archive.read(name) for name in archive.namelist()}
        except FileNotFoundError:
            return None
        except (zipfile.BadZipFile, zlib.error, EOFError):
            path.unlink()  # so that the download can replace it
            return None

    def put_release(self, path: Path) -> str:
        """From a release folder, its zip, or that zip unpacked. Returns its name."""
        if (path / "release.json").is_file():
            found = sorted(p for p in path.rglob("*") if p.is_file())
            ours = [p for p in found if not p.resolve().is_relative_to(self.folder.resolve())]
            data = zipped((p.relative_to(path).as_posix(), p.read_bytes()) for p in ours)
        else:
            data = (path / "autograder.zip" if path.is_dir() else path).read_bytes()
        name = checksum(data)
        write(self.release(name), data)
        return name

    def release(self, name: str) -> Path:
        return self.folder / "releases" / f"{name}.zip"

    def result(self, attempt: Attempt, basis: str) -> Result | None:
        """None if it has to be graded, as when another version stored it."""
        if attempt.refusal:
            return Unreadable(attempt.refusal)
        try:
            if attempt.graded_by:
                return results1.result(self.format_1_result(attempt.student).read_bytes())
            return self._decoded(attempt, basis)
        except (FileNotFoundError, msgspec.MsgspecError):
            return None

    def needs_grading(self, attempt: Attempt, basis: str) -> bool:
        if attempt.refusal or attempt.graded_by:
            return False
        return not isinstance(self.result(attempt, basis), Graded | Ambiguous | Unreadable)

    def put_result(self, attempt: Attempt, basis: str, result: Result) -> None:
        """A fault is kept only to be shown: the next run grades it again."""
        write(self._cached(attempt, basis), msgspec.json.encode(result))

    def format_1_result(self, student: str) -> Path:
        return self.folder / "format-1" / f"{digest(student)}.json"

    def cache(self, basis: str) -> Path:
        """A folder that is safe to delete."""
        return self.folder.joinpath("cache", basis)

    def keep_only(self, bases: Collection[str]) -> None:
        for folder in self.folder.glob("cache/*"):
            if folder.name not in bases:
                shutil.rmtree(folder, ignore_errors=True)

    def _decoded(self, attempt: Attempt, basis: str) -> Result:
        """A run reads each result several times, so as many as fit stay in memory."""
        key = basis, attempt.submission, attempt.student
        if key in self._remembered:
            return self._remembered[key]
        data = self._cached(attempt, basis).read_bytes()
        result = _RESULTS.decode(data)
        if len(data) <= self._room and not isinstance(result, Fault):
            self._remembered[key] = result
            self._room -= len(data)
        return result

    def _cached(self, attempt: Attempt, basis: str) -> Path:
        key = digest(f"{attempt.submission} {attempt.student}")
        return self.cache(basis) / f"{key}.json"
