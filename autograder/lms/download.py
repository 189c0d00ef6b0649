"""Sort a notebook, folder or zip into the attempts that it holds."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from ..errors import UserError
from ..intake.archives import Entry, Refused, from_file, in_folder, in_zip, suffix
from .canvas import NAMED, Canvas
from .system import Claims, HandIn, System
from .systems import PLAIN, SYSTEMS

PAPERWORK = re.compile(
    r"[^/]*\.(csv|tsv|xlsx|toml|ya?ml|md)|(index|readme|requirements)\.\w+", re.IGNORECASE
)


@dataclass(frozen=True)
class Download:
    path: Path
    system: System
    hand_ins: list[HandIn]
    strays: list[str]  # files that belong to no student
    is_zip: bool  # of submissions, as against a folder or one student's own file


@dataclass(frozen=True, kw_only=True)
class Expected:
    """What is known before a download is read."""

    lab: str
    ids: Collection[str] = frozenset()  # on the roster or the record
    system: System | None = None
    insist: bool = False  # on that system, even if no file is named as it names them
    skip: Collection[Path] = ()  # folders of ours that may lie inside the download


def read_download(path: Path, expected: Expected) -> Download:
    try:
        entries = _entries(path, expected.skip)
        for system in _candidates(expected):
            for listing in (entries, _unwrapped(entries)):
                claims = system.claim(listing, expected.ids)
                taken = {entry.name for entry, _ in claims}
                strays = [e.name for e in listing if e.name not in taken]
                strays = [stray for stray in strays if not PAPERWORK.fullmatch(stray)]
                if claims and (system is expected.system or len(taken) >= len(strays)):
                    return Download(path, system, _hand_ins(claims), strays, _is_zip(path))
    except Refused as refused:
        raise UserError(f"{path}: {refused}") from None
    if expected.insist and expected.system and expected.system is not PLAIN:
        raise UserError(f"No file in {path} is named as in a download from {expected.system.name}.")
    return _plain(path, entries, expected)


def _entries(path: Path, skip: Collection[Path]) -> list[Entry]:
    if path.is_dir():
        return in_folder(path, skip)
    return in_zip(path) if _is_zip(path) else [from_file(path.resolve(), path.name)]


def _is_zip(path: Path) -> bool:
    return suffix(path.name) == ".zip" and zipfile.is_zipfile(path)


def _candidates(expected: Expected) -> list[System]:
    if expected.system:
        return [expected.system]
    # A class with a student such as al_2027_101_hw only looks like Canvas's.
    looks_alike = any(NAMED.fullmatch(id_) for id_ in expected.ids)
    return [s for s in SYSTEMS.values() if not (looks_alike and isinstance(s, Canvas))]


def _hand_ins(claims: Claims) -> list[HandIn]:
    """The files of each attempt, together."""
    grouped = defaultdict(list)
    for _, file in claims:
        grouped[file.student, file.name, file.stamp].append(file)
    return [
        replace(
            files[0],
            entries=tuple(entry for file in files for entry in file.entries),
            serials=tuple(sorted(serial for file in files for serial in file.serials)),
            late=any(file.late for file in files) or files[0].late,  # None, if it has no flags
            feedback_as=max(file.feedback_as for file in files),
        )
        for _, files in sorted(grouped.items())
    ]


def _plain(path: Path, entries: list[Entry], expected: Expected) -> Download:
    """alice.ipynb, alice.zip or alice/ is the student alice."""
    is_zip = _is_zip(path)
    if is_zip and not _is_one_more_student(path, entries, expected):
        entries = _unwrapped(entries)
        if _is_one_students(path, entries, expected.lab):
            entries, is_zip = [from_file(path.resolve(), path.name)], False
    students, strays = defaultdict[str, list[Entry]](list), []
    for entry in entries:
        if PAPERWORK.fullmatch(entry.name) or _owner(entry) in ("", ".."):
            strays.append(entry.name)
        else:
            students[_owner(entry)].append(entry)
    if not students:
        raise UserError(f"There are no submissions in {path}.")
    if path.is_dir():  # a folder with nothing in it is still a student
        skipped = {skip.resolve() for skip in expected.skip}
        for folder in path.glob("[!.]*"):
            if folder.is_dir() and not any(folder.iterdir()) and folder.resolve() not in skipped:
                students.setdefault(folder.name, [])
    hand_ins = [HandIn(student=id_, entries=tuple(own)) for id_, own in sorted(students.items())]
    return Download(path, PLAIN, hand_ins, strays, is_zip)


def _owner(entry: Entry) -> str:
    top, slash, _ = entry.name.partition("/")
    return top if slash else re.sub(r"\.ipynb$", "", PurePosixPath(top).stem)


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Without the one folder that holds everything, if there is one."""
    if len({e.name.partition("/")[0] for e in entries}) != 1 or "/" not in entries[0].name:
        return entries
    return [replace(entry, name=entry.name.partition("/")[2]) for entry in entries]


def _is_one_more_student(path: Path, entries: list[Entry], expected: Expected) -> bool:
    """late.zip with cy.ipynb in it, for a class that has no student named late."""
    owners = {_owner(entry) for entry in entries}
    if len(owners) != 1 or not expected.ids or path.stem in expected.ids:
        return False
    (owner,) = owners
    is_the_labs = owner.startswith(expected.lab) or path.stem.startswith(expected.lab)
    is_alone = _is_one_students(path, _unwrapped(entries), expected.lab)
    return owner in expected.ids or (is_alone and not is_the_labs)


def _is_one_students(path: Path, entries: list[Entry], lab: str) -> bool:
    """An export or a zipped working folder, as against a zip of the class."""
    work = [e.name for e in entries if suffix(e.name) in (".ipynb", ".zip")]
    if sum(not name.startswith(lab) for name in work) > 1:
        return False
    signs = {"__zip_filename__", "requirements.txt", f"{lab}.ipynb"}
    exported = path.stem.startswith(f"{lab}-submission")
    return exported or len(entries) <= 1 or any(entry.name in signs for entry in entries)
