"""Recognise a known mistake from the way in which an answer fails."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from .questions import Autograded, Mistake

RAISED = {"raised": True}  # the form of every failure that gave no value


@dataclass(frozen=True)
class Failure:
    message: str
    form: Any  # never None; equal forms mean the same wrong answer
    mistake: str = ""  # if the judge knew it from its symptom


Verdicts = Mapping[int, Failure | None]  # by case number; None is a pass


def matching(question: Autograded, verdicts: Verdicts) -> list[Mistake]:
    """Mistakes that behave as this answer does: on every case, or alone on some part."""

    def alike_on(cases: list[int]) -> list[Mistake]:
        return [m for m in question.mistakes if _behaves_as(m, cases, verdicts)]

    if whole := alike_on(list(verdicts)):
        return [m for m in whole if not m.by_pattern] or whole
    found = {}
    for part in question.parts:
        alike = alike_on([i for i in verdicts if question.cases[i].part == part])
        if len(alike := [m for m in alike if not m.by_pattern]) == 1:
            found[alike[0].name] = alike[0]
    return list(found.values())


def _behaves_as(mistake: Mistake, cases: list[int], verdicts: Verdicts) -> bool:
    if any((mistake.forms[i] is None) != (verdicts[i] is None) for i in cases):
        return False
    pairs = [(mistake.forms[i], failure.form) for i in cases if (failure := verdicts[i])]
    if mistake.by_pattern:
        return 0 < len(pairs) < len(cases)
    # Raising an error says little, so some value has to agree too.
    return all(_alike(*pair) for pair in pairs) and any(not _alike(a, RAISED) for a, _ in pairs)


def _alike(known: Any, seen: Any) -> bool:
    if isinstance(known, dict):
        return isinstance(seen, dict) and all(_alike(v, seen.get(k)) for k, v in known.items())
    if isinstance(known, list):
        return (
            isinstance(seen, list | np.ndarray)
            and np.iterable(seen)
            and len(known) == len(seen)
            and all(map(_alike, known, seen))
        )
    if known is None or isinstance(known, str):
        return type(seen) is type(known) and bool(seen == known)
    try:
        a, b = np.ravel(np.asarray(known, float)), np.ravel(np.asarray(seen, float))
    except (ValueError, TypeError, OverflowError):
        return False
    return a.shape == b.shape and bool(np.allclose(a, b, rtol=1e-5, atol=1e-7, equal_nan=True))
