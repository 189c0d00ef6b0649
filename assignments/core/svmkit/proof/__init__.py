"""Check a derivation that a kernel is positive semidefinite. See docs/proofs.md.

A proof is a list of steps, each (name, formula, rule, what the rule needs...). Checking one takes
bounded time and memory whatever it holds, and its text is never run.
"""

from collections.abc import Mapping
from functools import lru_cache
from threading import Lock
from typing import Any

from ..notation.invalid import Invalid
from .parameters import Parameters, declared
from .reading import read_steps
from .report import Report, Steps
from .writing import as_markdown

__all__ = ["Report", "check", "typeset"]

# One at a time, so that threads with the same proof check it once, and import sympy once.
_LOCK = Lock()


def check(proof: Any, goal: str | None = None, symbols: Mapping[str, str] | None = None) -> Report:
    """The verdict on each step, and on how near the proof comes to the formula `goal`.

    `symbols` gives the kind of each parameter. By default there is one, a positive gamma.
    """
    parameters = declared(symbols)
    try:
        steps = read_steps(proof)
    except Invalid as invalid:
        return Report((), str(invalid), invalid.kind)
    with _LOCK:
        return _checked(steps, goal, parameters)


def typeset(proof: Any, goal: str | None = None, symbols: Mapping[str, str] | None = None) -> str:
    """The proof in words and formulas, as Markdown. It ends in ∎ only if it reaches a `goal`."""
    return as_markdown(check(proof, goal, symbols), declared(symbols), has_goal=goal is not None)


@lru_cache(maxsize=512)
def _checked(steps: Steps, goal: str | None, parameters: Parameters) -> Report:
    from .checker import check_steps  # sympy is slow to import, and most labs never need it

    return check_steps(steps, goal, parameters)
