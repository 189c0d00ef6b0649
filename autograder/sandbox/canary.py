"""Prove the confinement before a batch: a worker tries what it must not, on harmless stand-ins."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from .client import Sandbox
from .driver import Batch, Driver
from .options import WORLD_WRITABLE
from .watch import SandboxFault

CANARY = """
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
        arguments = [decoy.name, [str(path.resolve()) for path in private], shared, os.getpid()]
        driver = Driver(sandbox, [(1, CANARY)], {"canary": []}, {}, [], 10, 60)
        try:
            ((_, outcomes),) = driver.run([Batch.of("canary", "", {0: [arguments]}, 10)])
        finally:
            driver.close()
    if outcomes[0].error:
        raise SandboxFault(f"the canary did not run: {outcomes[0].error}")
    return dict(outcomes[0].value)


def breaches(found: dict[str, bool]) -> list[str]:
    return [
        f"{'can' if able else 'cannot'} {name}"
        for name, able in found.items()
        if able != (name == NEEDED)
    ]
