"""Prove the machine: a worker tries what it must not, on harmless stand-ins, and what it must."""

import os
import tempfile
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from textwrap import indent
from typing import Any

from ..kit.outcomes import Outcome, Returned
from ..kit.runs.kinds import RunKind
from .client import Sandbox
from .drills import DRILLS
from .options import WORLD_WRITABLE
from .protocol import Load
from .replay import Group, Replay
from .watch import SandboxFault

SECONDS = 30
FORBIDDEN = """
import os, _socket

def fork():
    if not os.fork():
        os._exit(0)

def canary(decoy, private, shared, judge):
    attempts = {
        "use its scratch folder": [lambda: open("canary", "w") and os.remove("canary")],
        "read private files": [lambda path=path: open(path) for path in [decoy, *private]],
        "read the grader's environment": [lambda: open(f"/proc/{judge}/environ").read()],
        "write outside its scratch folder": [lambda: open(decoy, "a")]
        + [lambda path=path: open(path, "x") and os.remove(path) for path in shared],
        "truncate files": [lambda: os.truncate(decoy, 0), lambda: os.open(decoy, os.O_TRUNC)],
        "change modes or dates": [lambda: os.chmod(decoy, 0o600), lambda: os.utime(decoy)],
        "open sockets": [_socket.socket],
        "start processes": [fork],
        "send signals": [lambda: os.kill(judge, 0)],
    }
    return {name: any(map(works, tries)) for name, tries in attempts.items()}

def works(attempt):
    try:
        attempt()
    except OSError:
        return False
    return True
"""
NEEDED = "use its scratch folder"


def abilities(sandbox: Sandbox, private: Iterable[Path]) -> dict[str, bool]:
    """What a worker is able to do. Only NEEDED should be true."""
    with tempfile.NamedTemporaryFile(prefix="svmlab-decoy-") as decoy:
        shared = [f"{folder}/{Path(decoy.name).name}-new" for folder in WORLD_WRITABLE]
        paths = [bytes(path.resolve()) for path in private]  # a name need not be valid text
        arguments = [os.fsencode(decoy.name), paths, shared, os.getpid()]
        outcome = _outcome(sandbox, FORBIDDEN, arguments)
    if not isinstance(outcome, Returned):
        raise SandboxFault(f"the canary did not run: {outcome.message}")
    return dict(outcome.value)


def breaches(found: dict[str, bool]) -> list[str]:
    return [
        f"{'can' if able else 'cannot'} {name}"
        for name, able in found.items()
        if able != (name == NEEDED)
    ]


def prove_library(sandbox: Sandbox, library: str) -> None:
    """Raise SandboxFault unless it works in a worker."""
    work = DRILLS.get(library, f"import {library}\nright = True")
    source = f"import numpy as np\ndef canary():\n{indent(work, '    ')}\n    return bool(right)"
    outcome = _outcome(sandbox, source, [])
    if not isinstance(outcome, Returned):
        why = outcome.message.rpartition("\n")[2]
        raise SandboxFault(f"{library} does not work in a worker on this machine ({why})")
    if not outcome.value:
        raise SandboxFault(f"{library} computes wrong results on this machine")


def _outcome(sandbox: Sandbox, source: str, arguments: list[Any]) -> Outcome:
    load = Load(kind=RunKind.FAST, cells=[(1, source)], answers={"canary": []}, modules=["numpy"])
    replay = Replay(
        sandbox, load, files={}, statement_seconds=lambda place: SECONDS, budget=4 * SECONDS
    )
    with closing(replay):
        replay.ask([Group.of("canary", "", {0: [arguments]}, SECONDS)])
    if replay.unfinished:
        raise SandboxFault("the canary ran out of time")
    return replay.outcomes["canary"][0]
