"""What the record keeps beside its tables: submissions, releases, and the cache of results."""

import io
import os
import shutil
import zipfile
import zlib
from collections.abc import Collection, Mapping
from operator import itemgetter
from pathlib import Path
from threading import Lock

import msgspec
from cachetools import FIFOCache

from ..files import write, zipped
from ..model.result import Fault, Result, Unreadable, checksum, digest, files_digest
from .attempts import Attempt

REMEMBERED_BYTES = 5 << 20  # of JSON, which takes four times that as objects
FIRST_RELEASE = "first-release"
_RESULTS: msgspec.json.Decoder[Result] = msgspec.json.Decoder(Result)


class Storage:
    """Each file is named after its contents, so adding one never disturbs a reader."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._remembered = FIFOCache[str, tuple[Result, int]](REMEMBERED_BYTES, itemgetter(1))
        self._lock = Lock()  # the marking page has many threads

    def put_files(self, files: Mapping[str, bytes]) -> str:
        """Returns their digest."""
        submission = files_digest(files)
        if not self.zip_of(submission).exists():
            write(self.zip_of(submission), _uncompressed(files))
        return submission

    def zip_of(self, submission: str) -> Path:
        return self.folder / f"submissions/{submission}.zip"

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

    def first_release(self) -> str:
        """The name of the one that revisions count from. Empty until a run has noted it."""
        try:
            return (self.folder / FIRST_RELEASE).read_text("ascii", "replace")
        except FileNotFoundError:
            return ""

    def note_first_release(self, name: str) -> None:
        """Beside the record, so that it outlives damage to that."""
        if not self.first_release():
            write(self.folder / FIRST_RELEASE, name)

    def result(self, attempt: Attempt, basis: str) -> Result | None:
        """None if it has to be graded, as when another version stored it."""
        if attempt.refusal:
            return Unreadable(attempt.refusal)
        path = self._result_path(attempt, basis)
        with self._lock:
            if remembered := self._remembered.get(path):
                return remembered[0]
        try:
            with open(path, "rb", buffering=0) as file:
                data = file.read()
            if attempt.graded_by:
                from ..formats import results1  # late, since few folders began in that format

                return results1.result(data)
            result = _RESULTS.decode(data)
        except (FileNotFoundError, UnicodeError, msgspec.MsgspecError):
            return None
        self._remember(path, result, len(data))
        return result

    def stamp(self, attempt: Attempt, basis: str) -> str:
        """It changes whenever the attempt's result may have, and costs no reading."""
        if attempt.refusal:
            return f"refused: {attempt.refusal}"
        try:
            file = os.stat(self._result_path(attempt, basis))
        except FileNotFoundError:
            return "none"
        return f"{basis} {attempt.submission} {attempt.student} {file.st_size} {file.st_mtime_ns}"

    def put_result(self, attempt: Attempt, basis: str, result: Result) -> None:
        """A fault is kept only to be shown: the next run grades it again."""
        path, data = self._result_path(attempt, basis), msgspec.json.encode(result)
        write(Path(path), data)
        self._remember(path, result, len(data))

    def format_1_result(self, student: str) -> Path:
        return self.folder / "format-1" / f"{digest(student)}.json"

    def cache(self, basis: str) -> Path:
        """A folder that is safe to delete."""
        return self.folder.joinpath("cache", basis)

    def keep_only(self, bases: Collection[str]) -> None:
        for folder in self.folder.glob("cache/*"):
            if folder.name not in bases:
                shutil.rmtree(folder, ignore_errors=True)

    def _remember(self, path: str, result: Result, size: int) -> None:
        """A run reads each new result several times, so the latest stay in memory."""
        if size <= REMEMBERED_BYTES and not isinstance(result, Fault):
            with self._lock:
                self._remembered[path] = result, size

    def _result_path(self, attempt: Attempt, basis: str) -> str:
        """As text, since a Path for everyone in a large class takes longer than their grades."""
        if attempt.graded_by:
            return str(self.format_1_result(attempt.student))
        key = digest(f"{attempt.submission} {attempt.student}")
        return f"{self.folder}/cache/{basis}/{key}.json"


def _uncompressed(files: Mapping[str, bytes]) -> bytes:
    """A notebook with plots takes as long to compress as to grade, and shrinks by little."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data)
    return buffer.getvalue()
