"""The part of `autograder.authoring` that judges and pictures use, and so that students get."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import datasets, proof
from .compare import Wrong, array, close, entries, number, numbers, show, truth, unpack, within
from .optimum import require_optimal, shortfall
from .plain import Array, plain
from .qp import rows, same_objective, same_region
from .questions import Frozen

__all__ = [
    "Array", "Frozen", "Wrong", "array", "close", "datasets", "entries", "number", "numbers",
    "plain", "proof", "require_optimal", "rows", "same_objective", "same_region", "shortfall",
    "show", "truth", "unpack", "within",
]  # fmt: skip

if TYPE_CHECKING:
    from . import plots as plots
else:

    def __getattr__(name: str) -> Any:
        """`plots` comes only when asked for, since Matplotlib is slow to import."""
        if name != "plots":
            raise AttributeError(name)
        return import_module(".plots", __package__)
