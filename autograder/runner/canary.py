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
# Real work for each library, which leaves `right` true. Any other library is only imported.
WORK = {
    "numpy": """
A = np.random.default_rng(0).normal(size=(60, 60))
K = A @ A.T + np.eye(60)
values, vectors = np.linalg.eigh(K)
right = np.allclose(vectors * values @ vectors.T, K)
right &= np.allclose(K @ np.linalg.solve(K, A), A)
right &= np.allclose(np.linalg.pinv(K) @ K, np.eye(60))
""",
    "scipy": """
from scipy import linalg, optimize
found = optimize.minimize(lambda x: (x - 1) @ (x - 1), np.zeros(3), method="SLSQP")
right = np.allclose(found.x, 1, atol=1e-4) and np.allclose(linalg.eigvalsh(np.eye(40)), 1)
""",
    "sklearn": """
from sklearn.metrics import pairwise_distances_argmin
from sklearn.svm import SVC
X = np.array([[0.0], [1], [4], [5]])
right = SVC().fit(X, [0, 0, 1, 1]).score(X, [0, 0, 1, 1]) == 1
right &= list(pairwise_distances_argmin(X, X)) == [0, 1, 2, 3]
""",
    "cvxopt": """
from cvxopt import matrix, solvers
found = solvers.qp(matrix(2.0), matrix(0.0), matrix(-1.0), matrix(-1.0))
right = abs(found["x"][0] - 1) < 1e-4
""",
    "cvxpy": """
import cvxpy
x = cvxpy.Variable(2)
right = abs(cvxpy.Problem(cvxpy.Minimize(cvxpy.sum_squares(x)), [x >= 1]).solve() - 2) < 1e-3
""",
    "pandas": """
import pandas
right = pandas.DataFrame({"a": [1, 2]}).query("a > 1").a.sum() == 2
""",
    "matplotlib": """
import matplotlib.pyplot as plt
right = plt.plot([0, 1]) and not plt.savefig("line.png", dpi=20)
""",
    "sympy": """
import sympy
right = sympy.diff(sympy.Symbol("x") ** 2).subs("x", 1) == 2
""",
}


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
    work = WORK.get(library, f"import {library}\nright = True")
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
