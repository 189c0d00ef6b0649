"""Slow imports that the server takes over once a notebook wants them.

The list is fixed, so that no notebook chooses what the unconfined server runs.
"""

import importlib
from contextlib import suppress

import numpy as np

from .drills import DRILLS

IPYTHON = "IPython.core.inputtransformer2"
FULL_RUN = "autograder.kit.runs.full"
CVXPY_ENGINE = "cvxpy.reductions.solvers.nlp_solvers.diff_engine.cone_program"
LIBRARIES = (
    "cvxpy", "matplotlib.pyplot", "pandas", "scipy.linalg", "scipy.optimize", "scipy.sparse",
    "scipy.spatial.distance", "scipy.special", "scipy.stats", "sklearn.metrics",
    "sklearn.model_selection", "sklearn.preprocessing", "sklearn.svm", "sympy", "tqdm",
)  # fmt: skip
PRELOADS = {name: [name] for name in (IPYTHON, *LIBRARIES)} | {
    "cvxopt": ["cvxopt.coneprog", "cvxopt.misc", "cvxopt.cholmod"],
    # It imports these only when it solves, which would double the cost of a small problem.
    "cvxpy": ["cvxpy", "osqp", "clarabel", "scs", CVXPY_ENGINE],
    FULL_RUN: [FULL_RUN, "IPython.core.magics", "IPython.core.completerlib"],
}
# These fill caches on first use, which each worker would otherwise do again.
DRILLED = {"scipy.optimize": "scipy", "sklearn.svm": "sklearn", "cvxpy": "cvxpy"}


def preload(module: str) -> None:
    """In the server. If it fails, the worker will meet the error again, and report it."""
    for name in PRELOADS[module]:
        with suppress(Exception):
            importlib.import_module(name)
    if module in DRILLED:
        with suppress(Exception):
            exec(DRILLS[DRILLED[module]], {"np": np})


def preloadable(imports: set[str], words: set[str]) -> list[str]:
    """Those that code with these imports, and these names in it, will want."""
    tops = {path.partition(".")[0] for path in imports}
    return [
        module
        for module in (*LIBRARIES, "cvxopt")
        if module.partition(".")[0] in tops and set(module.split(".")) <= words
    ]
