"""Confinement, as a short list of steps. The server prepares them and each worker takes them."""

import os
import resource
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from .options import Options

PR_SET_PDEATHSIG, PR_SET_NO_NEW_PRIVS = 1, 38
MOST_FILES = 64


def prepare(options: Options, scratch: Path, readable: list[Path]) -> list[Callable[[], object]]:
    steps: list[Callable[[], object]] = [partial(os.chdir, scratch), partial(_limit, options)]
    if options.mode == "none":
        return steps
    from . import landlock, seccomp

    if options.mode == "user":
        user = 20_000 + os.getpid() % 40_000  # its own, so that two workers cannot meet
        os.chown(scratch, user, user)
        steps += [partial(os.setgroups, []), partial(os.setgid, user), partial(os.setuid, user)]
    steps += [
        partial(seccomp.prctl, PR_SET_PDEATHSIG, signal.SIGKILL),
        partial(seccomp.prctl, PR_SET_NO_NEW_PRIVS, 1),
    ]
    if options.mode == "landlock":
        from py_landlock import restrict_self

        steps.append(partial(restrict_self, landlock.ruleset(scratch, readable), None))
    return [*steps, partial(seccomp.load, seccomp.compiled())]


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
