"""What a check leaves in its saved output: which code it tried, on which versions, and the verdict.

A student can forge one, so a receipt may send an answer to a TA and never earns a mark.
"""

import json
import platform
import re
import sys
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

from .plain import encode
from .questions import Autograded

PREFIX = "svmlab-receipt:"
LIBRARIES = ("numpy", "scipy", "sklearn", "pandas", "cvxopt", "cvxpy")
MOST_RECEIPTS, LONGEST = 1000, 200_000


@dataclass(frozen=True, kw_only=True)
class Receipt:
    exercise: str
    cases: str  # their fingerprint, since a revision may change them
    passed: tuple[str, ...]  # the parts whose public cases passed
    code: dict[str, str]  # by name: the answer's definition, and those of the functions it calls
    versions: dict[str, str]
    value: str = ""  # of a secret answer, encoded
    student: str = ""  # the id that chose the variant

    @property
    def token(self) -> str:
        """One word, which survives being saved by any front end."""
        return PREFIX + b64encode(json.dumps(vars(self)).encode()).decode()


def fingerprint(question: Autograded) -> str:
    public = [[case.calls, case.want] for case in question.cases if case.public]
    return sha256(encode(public)).hexdigest()[:12]


def receipts_in(notebook: bytes) -> list[object]:
    """The fields of each receipt in a saved notebook, unchecked."""
    found = []
    tokens = re.findall(rb"%b([\w+/=]{1,%d})" % (PREFIX.encode(), LONGEST), notebook)
    for token in tokens[:MOST_RECEIPTS]:
        with suppress(ValueError, RecursionError):
            found.append(json.loads(b64decode(token)))
    return found


def loaded_versions() -> dict[str, str]:
    loaded = {name: sys.modules[name] for name in LIBRARIES if sys.modules.get(name)}
    versions = {name: str(getattr(module, "__version__", "")) for name, module in loaded.items()}
    return {"python": platform.python_version()} | versions
