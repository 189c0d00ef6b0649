"""List and read the files of a folder or zip, in memory and within limits."""

import io
import os
import re
import stat
import zipfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from ..settings import Limits

CLUTTER = re.compile(
    r"(^|/)(\.[^/.][^/]*|__MACOSX|__pycache__|site-packages|svmkit|Thumbs\.db|desktop\.ini)(/|$)"
)
WORK = (".ipynb", ".py", ".zip")
MB = 1 << 20
MOST_ENTRIES = 200_000
SIDE_FILES = 20 << 20  # bytes of other files kept beside a notebook


class Refused(Exception):
    """A submission that cannot be graded. The message names the cause."""


@dataclass(frozen=True)
class Entry:
    name: str  # with forward slashes
    size: int
    read: Callable[[], bytes]
    refusal: str = ""
    saved: datetime | None = None  # as its zip or folder has it, in no known zone


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def base(name: str) -> str:
    return PurePosixPath(name).name


def in_folder(folder: Path, skip: Iterable[Path] = ()) -> list[Entry]:
    entries, skipped = [], {path.resolve() for path in skip}
    for root, folders, files in os.walk(folder.resolve()):
        folders[:] = [f for f in folders if not CLUTTER.search(f) and Path(root, f) not in skipped]
        links = [f for f in folders if Path(root, f).is_symlink()]
        inside = Path(root).relative_to(folder.resolve())
        for name in (*files, *links):
            if not CLUTTER.search(name) and Path(root, name) not in skipped:
                entries.append(from_file(Path(root, name), (inside / name).as_posix()))
    return sorted(entries, key=lambda entry: entry.name)


def from_file(path: Path, name: str) -> Entry:
    status = path.lstat()
    refusal = "" if stat.S_ISREG(status.st_mode) else f"{path.name} is a link, not a file"
    name = normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))
    saved = datetime(1970, 1, 1) + timedelta(seconds=min(max(status.st_mtime, 0), 1e11))
    return Entry(name.replace("\\", "%"), status.st_size, path.read_bytes, refusal, saved)


def in_zip(source: Path | bytes) -> list[Entry]:
    # Listing costs memory for every entry, so count them first.
    if isinstance(source, bytes) and source.count(b"PK\x01\x02") > MOST_ENTRIES:
        raise Refused(f"the zip holds more than {MOST_ENTRIES} files")
    try:
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except Exception as error:  # zipfile raises many kinds for damaged input
        raise Refused(f"the zip is damaged ({error})") from None
    entries = []
    for member in archive.infolist():
        name = normalize("NFC", _name(member).replace("\\", "/")).removeprefix("./")
        refusal = ""
        if re.search(r"^/|^\w:|(^|/)\.\.(/|$)", name):
            refusal = f"the zip has a path that leads outside it: {name!r:.80}"
        elif not name or name.endswith("/") or CLUTTER.search(name):
            continue
        elif stat.S_ISLNK(member.external_attr >> 16):
            refusal = f"the zip holds a link: {name!r:.80}"
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            refusal = "the zip uses an unusual compression; make an ordinary zip"
        read = partial(_unzip, archive, member)
        entries.append(Entry(name, member.file_size, read, refusal, _saved(member)))
    return entries


def files_at(path: Path, limits: Limits) -> dict[str, bytes]:
    """All of a file or folder, as one student's work."""
    entries = in_folder(path) if path.is_dir() else [from_file(path.resolve(), path.name)]
    return read_all(entries, limits)


def read_all(entries: list[Entry], limits: Limits, taken: int = 0) -> dict[str, bytes]:
    """The files' bytes. Big files that are no one's work, such as videos, come back empty.

    `taken` is how much of the limit on the whole has been used already.
    """
    for entry in entries:
        if entry.refusal:
            raise Refused(entry.refusal)
        if suffix(entry.name) in WORK and entry.size > limits.notebook_mb * MB:
            raise Refused(f"{entry.name} is over the limit of {limits.notebook_mb:g} MB")
    if taken + sum(entry.size for entry in entries) > limits.unzipped_mb * MB:
        raise Refused(f"it expands to more than the limit of {limits.unzipped_mb:g} MB")
    files: dict[str, bytes] = {}
    room = SIDE_FILES
    for entry in sorted(entries, key=lambda entry: entry.size):
        is_work = suffix(entry.name) in WORK
        room -= 0 if is_work else entry.size
        name = entry.name if entry.name not in files else f"copy {len(files)}/{entry.name}"
        try:
            files[name] = entry.read() if is_work or room >= 0 else b""
        except OSError as error:
            raise Refused(f"{entry.name} cannot be read ({error.strerror})") from None
    return files


def unpacked(handed_in: Mapping[str, bytes], limits: Limits) -> dict[str, bytes]:
    """With zips opened, and the zips inside those."""
    files, taken = dict(handed_in), 0
    for _ in range(2):
        for name in [name for name in files if suffix(name) == ".zip"]:
            inner = read_all(in_zip(files.pop(name)), limits, taken)
            taken += sum(map(len, inner.values()))
            files |= {f"{name}/{n}": data for n, data in inner.items()}
    return files


def _name(member: zipfile.ZipInfo) -> str:
    """Many tools write UTF-8 names without setting the flag that says so."""
    if member.flag_bits & 0x800:
        return member.filename
    return member.filename.encode("cp437", "replace").decode(errors="replace")


def _saved(member: zipfile.ZipInfo) -> datetime | None:
    """Tools that keep no time write 1980, or zeros."""
    try:
        return datetime(*member.date_time) if member.date_time[0] > 1980 else None
    except ValueError:
        return None


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # bounded, even if the stated size is a lie
    except Exception as error:
        raise Refused(f"the zip is damaged or has a password ({error!s:.80})") from None
