"""What can come of asking a notebook for one answer on one case."""

from dataclasses import dataclass
from enum import Enum
from typing import Any


class Cause(Enum):
    """Why something failed, as far as that decides what happens next."""

    ERROR = "an error in the code"
    INTERRUPT = "an interrupt"
    MEMORY = "the limit on memory"
    DISK = "the limit on scratch space"
    TIME_LIMIT = "the time limit"
    BARRED_LIBRARY = "a library that the lab does not permit"
    SYSTEM = "a missing file or a refused system call"
    CRASH = "a crash in a library"
    HELPER_IMPORT = "a failed import in the student's module"
    OLD_NUMPY = "an idiom of an older NumPy"


@dataclass(frozen=True)
class Returned:
    value: Any
    printed: str = ""


@dataclass(frozen=True)
class Raised:
    message: str
    cause: Cause = Cause.ERROR
    printed: str = ""


@dataclass(frozen=True)
class Missing:
    """There was nothing to call."""

    message: str
    cause: Cause = Cause.ERROR


@dataclass(frozen=True)
class TimedOut:
    message: str


@dataclass(frozen=True)
class Stopped:
    """The call ended its process, or broke a limit other than time."""

    message: str
    cause: Cause = Cause.ERROR


Outcome = Returned | Raised | Missing | TimedOut | Stopped
