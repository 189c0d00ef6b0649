"""The files in the results folder that svmlab wrote. It overwrites and deletes no others."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..errors import UserError
from ..files import write
from ..model.result import checksum
from .record import Record

FOLDERS = ("results", "feedback")  # of a file for each student
CLASS_FILES = (
    "grades.csv", "changes.csv", "gradebook.csv", "feedback.zip", "report.html", "written.html",
    "similar.csv", "similar.html", "faults.log",
)  # fmt: skip


class OwnFiles:
    """A class-wide file is known by its contents, and a student's by its name."""

    def __init__(self, record: Record) -> None:
        self.record, self.out = record, record.out
        self.known: dict[str, str] = record.pairs("views")
        self.present = {
            f"{folder}/{name.decode(errors='replace')}"
            for folder in FOLDERS
            if (self.out / folder).is_dir()
            for name in os.listdir(bytes(self.out / folder))
        }

    def path(self, name: str) -> Path:
        """In UTF-8, even where the locale is ASCII."""
        return self.out / os.fsdecode(name.encode())

    def is_foreign(self, name: str) -> bool:
        if "/" in name:
            return name not in self.known and os.path.lexists(self.path(name))
        try:
            return checksum(self.path(name).read_bytes()) not in self.known.get(name, "").split()
        except FileNotFoundError:
            return False

    def is_current(self, name: str, key: str) -> bool:
        """Whether a student's file is there, and was made from what this key stands for."""
        return self.known.get(name) == key and name in self.present

    def require_room(self, names: Iterable[str]) -> None:
        if foreign := [name for name in names if self.is_foreign(name)]:
            raise UserError(
                f"svmlab needs to write {', '.join(foreign[:5])} in {self.out}, but what is there "
                "is not as svmlab left it. Move or rename it, or choose another --out."
            )

    def note(self, digests: Mapping[str, str]) -> None:
        with self.record.transaction():
            self.record.db.executemany("REPLACE INTO views VALUES (?, ?)", digests.items())
        self.known |= digests

    def write(self, files: Mapping[str, str | bytes | None]) -> None:
        """Class-wide files. None means that there should be no such file of ours."""
        wanted = {
            name: content.encode(errors="replace") if isinstance(content, str) else content
            for name, content in files.items()
            if content is not None
        }
        self.require_room(wanted)
        sums = {name: checksum(data) for name, data in wanted.items()}
        new = {name: sum_ for name, sum_ in sums.items() if self.known.get(name) != sum_}
        # Both versions are ours until the new one is in place, whenever a kill comes.
        self.note({name: f"{self.known.get(name, '')} {sum_}" for name, sum_ in new.items()})
        for name in files.keys() - wanted.keys():
            if not self.is_foreign(name):
                self.path(name).unlink(missing_ok=True)
        for name, data in wanted.items():
            write(self.path(name), data)
        self.note(new)

    def adopt(self, files: Iterable[str]) -> None:
        """Where the list is lost or was never kept. `files` are the names of students' files."""
        pages = [name for file in files for name in pages_of(file) if name in self.present]
        found = [name for name in CLASS_FILES if self.path(name).is_file()]
        self.note(dict.fromkeys(pages, "adopted"))
        self.note({name: checksum(self.path(name).read_bytes()) for name in found})

    def remove(self, names: Iterable[str]) -> None:
        """Students' files."""
        names = list(names)
        for name in names:
            self.path(name).unlink(missing_ok=True)
        with self.record.transaction():
            self.record.db.executemany("DELETE FROM views WHERE path = ?", [(n,) for n in names])


def pages_of(file: str) -> tuple[str, str]:
    return f"results/{file}.json", f"feedback/{file}.html"
