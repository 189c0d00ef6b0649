"""Sort a notebook, folder or zip into one submission for each student."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from ..errors import UserError
from .archives import Entry, Refused, from_file, in_folder, in_zip, suffix
from .lms import READERS, Submission

PLAIN = "plain"
PAPERWORK = re.compile(
    r"[^/]*\.(csv|tsv|xlsx|toml|ya?ml|md)|(index|readme|requirements)\.\w+", re.IGNORECASE
)


@dataclass
class Download:
    system: str
    submissions: list[Submission]
    strays: list[str]  # files that belong to no student


def read_download(
    path: Path, lab: str, system: str | None, known: Collection[str], skip: Collection[Path] = ()
) -> Download:
    """`known` holds the roster's ids, and `skip` folders of ours that may lie inside."""
    try:
        if path.is_dir():
            entries = in_folder(path, skip)
        elif suffix(path.name) == ".zip" and zipfile.is_zipfile(path):
            entries = in_zip(path)
        else:
            entries = [from_file(path.resolve(), path.name)]
        unwrapped = _unwrapped(entries)
        for name, reader in READERS.items():
            for listing in (entries, unwrapped) if system in (None, name.lower()) else ():
                claimed = reader(listing, known)
                taken = {entry.name for entry, _ in claimed}
                strays = [e.name for e in listing if e.name not in taken]
                strays = [stray for stray in strays if not PAPERWORK.fullmatch(stray)]
                if claimed and (system or len(taken) >= len(strays)):
                    return Download(name, _latest([s for _, s in claimed]), strays)
    except Refused as refused:
        raise UserError(f"{path}: {refused}") from None
    if system not in (None, PLAIN):
        raise UserError(f"No file in {path} is named as in a download from {system}.")
    if not path.is_dir() and suffix(path.name) == ".zip":
        entries = unwrapped
        if _is_one_students(path, entries, lab):
            entries = [from_file(path.resolve(), path.name)]
    download = _plain(entries, path)
    if path.is_dir():  # a folder with nothing in it is still a student
        seen = {s.student for s in download.submissions} | {p.resolve().name for p in skip}
        empty = [p.name for p in path.glob("[!.]*") if p.is_dir() and not any(p.iterdir())]
        download.submissions += [Submission(name) for name in sorted(empty) if name not in seen]
    return download


def single_submission(path: Path) -> Submission:
    """All of `path` as one student's work."""
    entries = in_folder(path) if path.is_dir() else [from_file(path.resolve(), path.name)]
    return Submission(path.stem, entries=entries)


def _plain(entries: list[Entry], path: Path) -> Download:
    students: dict[str, Submission] = {}
    strays = []
    for entry in entries:
        top, slash, _ = entry.name.partition("/")
        if PAPERWORK.fullmatch(entry.name) or top in ("", ".."):
            strays.append(entry.name)
            continue
        student = top if slash else re.sub(r"\.ipynb$", "", PurePosixPath(top).stem)
        students.setdefault(student, Submission(student)).entries.append(entry)
    if not students:
        raise UserError(f"There are no submissions in {path}.")
    return Download(PLAIN, sorted(students.values(), key=lambda s: s.student), strays)


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Without the one folder that holds everything, if there is one."""
    if len({e.name.partition("/")[0] for e in entries}) != 1 or "/" not in entries[0].name:
        return entries
    return [replace(entry, name=entry.name.partition("/")[2]) for entry in entries]


def _is_one_students(path: Path, entries: list[Entry], lab: str) -> bool:
    """An export or a zipped working folder, as against a zip of the class."""
    work = [e.name for e in entries if suffix(e.name) in (".ipynb", ".zip")]
    if sum(not name.startswith(lab) for name in work) > 1:
        return False
    signs = {"__zip_filename__", "requirements.txt", f"{lab}.ipynb"}
    exported = path.stem.startswith(f"{lab}-submission")
    return exported or len(entries) <= 1 or any(entry.name in signs for entry in entries)


def _latest(files: list[Submission]) -> list[Submission]:
    by_student = defaultdict(list)
    for file in files:
        by_student[file.student].append(file)
    chosen = []
    for _, own in sorted(by_student.items()):
        last = max(own, key=lambda s: (s.time.timestamp() if s.time else 0, s.attempt))
        attempt = [s for s in own if s.attempt == last.attempt]
        problem = ""
        if len(attempt) < len(own) and not all(s.time for s in own):
            problem = "there are several attempts, and their dates cannot be read"
        if len({s.aliases for s in own}) > 1:
            problem = "different people submitted under this id"
        chosen.append(
            replace(
                last,
                entries=[entry for s in attempt for entry in s.entries],
                late=any(s.late for s in attempt) or last.late,
                feedback_as=max(s.feedback_as for s in attempt),
                problem=problem,
            )
        )
    return chosen
