"""How a server is to confine its workers, and which ways this machine offers."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Mode = Literal["landlock", "user", "none"]
# Made by Gradescope's setup.sh and by our container, where no one else's files are about.
OWNED = Path(sys.prefix) / "svmlab-owns-this-machine"
WORLD_WRITABLE = ("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock")


@dataclass(frozen=True, kw_only=True)
class Options:
    mode: Mode
    libraries: tuple[str, ...]
    released: list[str]  # the release's own code cells
    memory: int  # this and the next two in bytes
    scratch: int
    reply: int


def landlock_version() -> int:
    """0 where there is no Landlock."""
    if sys.platform != "linux":
        return 0
    import py_landlock

    try:
        return int(py_landlock.get_abi_version())
    except py_landlock.LandlockError:
        return 0


def best_mode() -> Mode:
    if landlock_version():
        return "landlock"
    return "user" if OWNED.exists() and os.geteuid() == 0 else "none"


def close_shared_folders() -> None:
    """Leave an unprivileged worker nowhere to write but its scratch. The canary checks this."""
    for folder in WORLD_WRITABLE:
        with suppress(OSError):
            os.chmod(folder, 0o711)
