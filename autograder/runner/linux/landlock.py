"""The files that a worker may touch: Python, its libraries, and its own scratch folder."""

import os
import re
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import py_landlock as landlock
from py_landlock import AccessFs
from py_landlock.abi import get_supported_fs, get_supported_scope

READ = AccessFs.READ_FILE | AccessFs.READ_DIR
WRITE = (
    AccessFs.WRITE_FILE | AccessFs.TRUNCATE | AccessFs.MAKE_REG | AccessFs.MAKE_DIR
    | AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR | AccessFs.REFER
)  # fmt: skip
OURS = re.compile(r"autograder|svm_reference|solutions|svmlab.*|(site|dist)-packages")
SYSTEM = (
    "/dev/urandom", "/etc/ld.so.cache", "/etc/localtime", "/proc/cpuinfo", "/proc/meminfo",
    "/proc/stat", "/sys/devices/system/cpu", "/sys/fs/cgroup", "/usr/share/fonts",
    "/usr/share/zoneinfo",
)  # fmt: skip


class Rules:
    """Built in the server, so that a worker only has to apply them."""

    def __init__(self, scratch: Path, readable: list[Path]) -> None:
        self.build = partial(_ruleset, scratch, readable)
        self.fd, self.uses = self.build(), 0

    def refresh(self) -> None:
        """Each worker leaves a dead rule behind, so start afresh now and then."""
        self.uses += 1
        if self.uses % 200 == 0:
            os.close(self.fd)
            self.fd = self.build()

    def apply(self) -> int:
        """Returns a descriptor that must stay open, or the kernel may forget the last rule."""
        maps = os.open("/proc/self/maps", os.O_PATH)  # scikit-learn reads it to find its BLAS
        landlock.add_rule(self.fd, landlock.PathBeneathAttr(AccessFs.READ_FILE, maps))
        landlock.restrict_self(self.fd, None)
        return maps


def _ruleset(scratch: Path, readable: list[Path]) -> landlock.RulesetFd:
    version = landlock.get_abi_version()
    handled = get_supported_fs(version)
    rules = landlock.create_ruleset(
        landlock.RulesetAttr(handled_access_fs=handled, scoped=get_supported_scope(version))
    )
    allowed = [
        (scratch, READ | WRITE),
        (Path(os.devnull), READ | WRITE),
        *((path, READ) for path in [*readable, *map(Path, SYSTEM)]),
        *_libraries(),
    ]
    for path, access in allowed:
        if not os.path.isdir(path):
            access &= AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
        try:
            fd = os.open(path, os.O_PATH)
        except OSError:
            continue
        landlock.add_rule(rules, landlock.PathBeneathAttr(access & handled, fd))
        os.close(fd)
    return rules


def _libraries() -> Iterator[tuple[Path, AccessFs]]:
    """One by one, since the reference and solutions are installed beside NumPy."""
    for folder in filter(Path.is_dir, map(Path, sys.path)):
        yield folder, AccessFs.READ_DIR  # imports list the folder; this opens no file
        yield from ((path, READ) for path in folder.iterdir() if not OURS.fullmatch(path.name))
    shared = (
        "/lib",
        "/lib64",
        "/usr/lib",
        "/usr/lib64",
        "/usr/local/lib",
        f"{sys.base_prefix}/lib",
    )
    for folder in filter(Path.is_dir, {Path(name).resolve() for name in shared}):
        for path in folder.iterdir():
            if ".so" in path.name or "-linux-" in path.name or path.name == "locale":
                yield path, READ
