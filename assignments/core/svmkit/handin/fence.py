"""Refuse in a rehearsal what grading would refuse, and note the files that are read.

It shows an honest student what will go wrong, and protects their files. It confines nobody.
"""

import errno
import os
import sys
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

SYSTEM = ("/usr", "/lib", "/lib64", "/etc", "/proc", "/sys", "/dev", "/System", "/Library")
CHANGES = {"os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.truncate", "shutil.rmtree"}
PROCESSES = {"os.exec", "os.fork", "os.posix_spawn", "os.spawn", "os.system", "subprocess.Popen"}
NETWORK = {"socket.getaddrinfo", "socket.gethostbyname", "urllib.Request"}


class Fence:
    def __init__(self, scratch: Path) -> None:
        self.scratch, self.folder = scratch, Path.cwd()
        self.read: set[str] = set()
        self.read_for_answers: set[str] = set()
        self.for_answers = False  # whether the code in hand is an answer, or behind one
        python = (sys.prefix, sys.base_prefix, os.path.dirname(os.__file__))
        folders = map(Path, (*python, *SYSTEM, os.environ.get("SYSTEMROOT", "/usr")))
        self._installed = [folder for folder in folders if not self.folder.is_relative_to(folder)]

    def on_event(self, event: str, args: tuple[Any, ...]) -> None:
        if event in PROCESSES or event in NETWORK:
            raise PermissionError(errno.EPERM, "Grading has no other processes and no network")
        if event in CHANGES:
            self._admit(args[0], writing=True)
        elif event == "open":
            self._admit(args[0], writing=bool(args[2] & (os.O_WRONLY | os.O_RDWR)))

    def _admit(self, file: Any, *, writing: bool) -> None:
        if isinstance(file, int) or file == os.devnull:
            return
        path = Path(os.path.abspath(os.fsdecode(file)))
        if path.is_relative_to(self.scratch) or (not writing and self._is_installed(path)):
            return
        if writing or not path.is_relative_to(self.folder):
            message = "Grading has only the files in the notebook's folder, by relative path"
            raise PermissionError(errno.EACCES, message, str(path))
        if path.parent.name == "__pycache__":
            path = Path(source_from_cache(str(path)))
        name = path.relative_to(self.folder).as_posix()
        self.read.add(name)
        if self.for_answers:
            self.read_for_answers.add(name)

    def _is_installed(self, path: Path) -> bool:
        if any(part.endswith(("-packages", "matplotlib")) for part in path.parts):
            return True
        return any(map(path.is_relative_to, self._installed))
