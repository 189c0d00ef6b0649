"""The two kinds of run, by name."""

from enum import Enum

from .fast import FastRun
from .run import Run

PATIENCE = 12  # times the usual limit, in the full run, for a statement that a failed answer needs


class RunKind(Enum):
    FAST = "fast"
    FULL = "full"


def run_of(kind: RunKind) -> type[Run]:
    if kind is RunKind.FAST:
        return FastRun
    from .full import FullRun  # late, since IPython is slow to import

    return FullRun
