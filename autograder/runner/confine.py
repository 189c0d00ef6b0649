"""Confinement, as a short list of steps. The server prepares them and each worker takes them."""

import importlib
import os
import resource
import signal
import stat
import sys
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from .options import Options

if sys.platform == "linux":
    from .linux import landlock, seccomp

PR_SET_PDEATHSIG, PR_SET_NO_NEW_PRIVS = 1, 38
MOST_FILES = 64


class Confinement:
    def __init__(self, options: Options, scratch: Path, readable: list[Path]) -> None:
        self.options, self.scratch = options, scratch
        self.user = 20_000 + os.getpid() % 40_000  # its own, so that two workers cannot meet
        self.rules = landlock.Rules(scratch, readable) if options.mode == "landlock" else None
        self.filter = b"" if options.mode == "none" else seccomp.compiled()
        if options.mode == "user":
            os.chown(scratch, self.user, self.user)
            _close_an_open_proc(self.user)

    def before_fork(self) -> None:
        if self.rules:
            self.rules.refresh()

    def enter(self, channel: int) -> None:
        """In the worker. Of the open files, only `channel` survives."""
        keep = [channel]
        os.chdir(self.scratch)
        _limit(self.options)
        if self.options.mode == "user":
            os.setgroups([])
            os.setgid(self.user)
            os.setuid(self.user)
        if self.filter:
            seccomp.prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
            seccomp.prctl(PR_SET_NO_NEW_PRIVS, 1)
            if self.rules:
                keep.append(self.rules.apply())
            seccomp.load(self.filter)
        os.dup2(1, 2)  # the server's log is not the worker's to fill
        for below, above in pairwise([2, *sorted(keep), MOST_FILES]):
            os.closerange(below + 1, above)


def _close_an_open_proc(user: int) -> None:
    """Older versions of gVisor let any user read any process's environment."""
    with suppress(OSError, ImportError):  # the canary will tell
        if os.stat("/proc/self/environ").st_mode & stat.S_IROTH:
            os.chmod("/proc", 0o700)
            os.seteuid(user)
            try:  # scikit-learn's helper decides on import whether it can use /proc
                importlib.import_module("threadpoolctl")
            finally:
                os.seteuid(0)


def _limit(options: Options) -> None:
    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: options.scratch,
        resource.RLIMIT_NOFILE: MOST_FILES,
    }
    if sys.platform == "linux":
        # On top of what is mapped already, so that preloading takes nothing from the student.
        with open("/proc/self/statm", "rb") as statm:
            mapped = int(statm.read().split()[0]) * resource.getpagesize()
        limits[resource.RLIMIT_AS] = mapped + options.memory
        with suppress(OSError), open("/proc/self/oom_score_adj", "wb", 0) as score:
            score.write(b"1000")  # if the machine runs short, the worker goes and not the judge
    for kind, value in limits.items():
        ceiling = resource.getrlimit(kind)[1]
        value = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        resource.setrlimit(kind, (value, value))
