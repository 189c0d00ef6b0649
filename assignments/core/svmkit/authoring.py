"""The part of `svmkit.authoring` that judges, laws and pictures use. Students get it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import datasets, proof
from .cases import Case
from .compare import (
    Wrong,
    array,
    close,
    entries,
    nearest,
    number,
    numbers,
    show,
    truth,
    unpack,
    within,
)
from .laws import planted, small
from .laws.stating import Draw, WrongAt, assume, at_each_point, law, st
from .optimum import require_optimal, shortfall
from .plain import Array, plain
from .programs import QuadraticProgram, Solution, UnsolvableError
from .qp import rows, same_objective, same_region
from .questions import Frozen

__all__ = [
    "Array",
    "Case",
    "Draw",
    "Frozen",
    "QuadraticProgram",
    "Solution",
    "UnsolvableError",
    "Wrong",
    "WrongAt",
    "array",
    "assume",
    "at_each_point",
    "close",
    "datasets",
    "entries",
    "law",
    "nearest",
    "number",
    "numbers",
    "plain",
    "planted",
    "proof",
    "require_optimal",
    "rows",
    "same_objective",
    "same_region",
    "shortfall",
    "show",
    "small",
    "st",
    "truth",
    "unpack",
    "within",
]  # fmt: skip

if TYPE_CHECKING:
    from . import plots as plots
else:

    def __getattr__(name: str) -> Any:
        """`plots` comes only when asked for, since Matplotlib is slow to import."""
        if name != "plots":
            raise AttributeError(name)
        return import_module(".plots", __package__)
