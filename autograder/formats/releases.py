"""Open a stored release, whatever its format."""

import zipfile
from pathlib import Path

from ..errors import UserError
from ..kit.plain import decode
from ..model.release import Release
from ..model.result import files_digest
from . import release1, release2, release3

READERS = {1: release1.read, 2: release2.read, 3: release3.read}
FOLDERS = ("kit", "judges")


def open_release(path: Path) -> Release:
    """From a release folder, its autograder.zip, or that zip unpacked."""
    archive = path / "autograder.zip" if path.is_dir() else path
    try:
        if (path / "release.json").is_file():
            return from_files(_in_folder(path))
        if archive.is_file():
            return from_files(_in_zip(archive))
    except (zipfile.BadZipFile, KeyError, TypeError, ValueError) as error:
        raise UserError(f"{archive} is damaged, or is not an svmlab release ({error}).") from None
    raise UserError(f"{path} is not a release: `svmlab release` leaves autograder.zip in one.")


def from_files(files: dict[str, bytes]) -> Release:
    """The reverse of `to_files`."""
    fields = decode(files["release.json"])
    if fields["format"] not in READERS:
        raise UserError(f"This release has format {fields['format']}. Upgrade svmlab to open it.")
    kit, judges = (_under(folder, files) for folder in FOLDERS)
    return READERS[fields["format"]](fields, kit=kit, judges=judges, digest=files_digest(files))


def to_files(release: Release) -> dict[str, bytes]:
    """In the newest format."""
    kit = {f"kit/{name}": data for name, data in release.kit.items()}
    judges = {f"judges/{name}": data for name, data in release.judges.items()}
    return {"release.json": release3.write(release)} | kit | judges


def _in_folder(folder: Path) -> dict[str, bytes]:
    paths = [folder / "release.json", *(p for name in FOLDERS for p in (folder / name).rglob("*"))]
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in paths if p.is_file()}


def _in_zip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        names = [n for n in archive.namelist() if n.partition("/")[0] in ("release.json", *FOLDERS)]
        return {name: archive.read(name) for name in names if not name.endswith("/")}


def _under(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    prefix = f"{folder}/"
    return {n.removeprefix(prefix): data for n, data in files.items() if n.startswith(prefix)}
