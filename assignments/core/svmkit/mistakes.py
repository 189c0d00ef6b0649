"""Recognise a known mistake from the way in which an answer fails.

An untrue hint is worse than none, so a mistake is named only on evidence that tells it from others.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from .outcomes import Outcome
from .patterns import constant_verdicts, relation_to_the_answer
from .questions import Autograded, Mistake

RAISED = {"raised": True}  # the form of every failure that gave no value
ENOUGH_VERDICTS = 8  # fewer results of True or False agree too often by chance


@dataclass(frozen=True)
class Failure:
    message: str
    form: Any  # never None; equal forms mean the same wrong answer
    mistake: str = ""  # if the judge knew it from its symptom


Verdicts = Mapping[int, Failure | None]  # by case number; None is a pass


def hints_for(
    question: Autograded, outcomes: Mapping[int, Outcome], verdicts: Verdicts
) -> dict[str, str]:
    """The known mistakes that this answer shows or, failing that, a pattern in its results."""
    # Too many mistakes give a verdict that never changes for any of them to be named.
    if constant := constant_verdicts(question, outcomes):
        return constant
    known = {mistake.name: mistake.hint for mistake in _matching(question, verdicts)}
    return known or relation_to_the_answer(question, outcomes)


def lookalikes(question: Autograded, verdicts: Verdicts) -> list[Mistake]:
    """The mistakes that fail just these cases, in just this way."""
    failed = _failed(verdicts)
    return [m for m, cases in _explained(question, verdicts) if cases == failed]


def _matching(question: Autograded, verdicts: Verdicts) -> list[Mistake]:
    if whole := _by_outputs(question, verdicts):
        return whole
    found: dict[str, Mistake] = {}
    for part in question.parts:
        some = {i: verdict for i, verdict in verdicts.items() if question.cases[i].part == part}
        named = _by_symptom(question, some)
        if not named and any(_is_telling(failure.form) for failure in some.values() if failure):
            named = _by_outputs(question, some)
        found |= {mistake.name: mistake for mistake in named}
    return list(found.values()) or _by_pattern(question, verdicts)


def _by_outputs(question: Autograded, verdicts: Verdicts) -> list[Mistake]:
    """The only mistake, or else the only two, with exactly this answer's failures between them."""
    forms = [failure.form for failure in verdicts.values() if failure]
    only_verdicts = all(isinstance(form, bool) or form is RAISED for form in forms)
    if len(verdicts) < ENOUGH_VERDICTS and only_verdicts:
        return []
    explained, failed = _explained(question, verdicts), _failed(verdicts)
    ways = [[m] for m, cases in explained if cases == failed] or [
        [first, second]
        for (first, some), (second, others) in combinations(explained, 2)
        if sorted(some + others) == failed
    ]
    return ways[0] if len(ways) == 1 else []


def _by_symptom(question: Autograded, verdicts: Verdicts) -> list[Mistake]:
    """The judge's commonest symptom. One sighting among unexplained failures may be chance."""
    symptoms = Counter(failure.mistake for failure in verdicts.values() if failure)
    for name, count in symptoms.most_common():
        if name and count >= min(2, symptoms[""]):
            return [mistake for mistake in question.mistakes if mistake.name == name]
    return []


def _by_pattern(question: Autograded, verdicts: Verdicts) -> list[Mistake]:
    """The only mistake that fails these very cases, or else every case of these very parts."""
    failed = _failed(verdicts)
    parts = {question.cases[i].part for i in failed}
    whole_parts = sorted(i for i in verdicts if question.cases[i].part in parts)
    for cases in (failed, whole_parts):
        alike = [m for m in question.mistakes if m.by_pattern and _failed_by(m, verdicts) == cases]
        if alike and 0 < len(cases) < len(verdicts):
            return alike if len(alike) == 1 else []
    return []


def _explained(question: Autograded, verdicts: Verdicts) -> list[tuple[Mistake, list[int]]]:
    """Each mistake whose every failure this answer shares, with the cases that it fails."""
    seen = {i: failure.form for i, failure in verdicts.items() if failure}
    found = []
    for mistake in question.mistakes:
        cases = _failed_by(mistake, verdicts)
        shared = all(i in seen and _alike(mistake.forms[i], seen[i]) for i in cases)
        # Raising an error says little, so some value has to agree too.
        if shared and not mistake.by_pattern and any(seen[i] is not RAISED for i in cases):
            found.append((mistake, cases))
    return found


def _failed(verdicts: Verdicts) -> list[int]:
    return sorted(i for i, failure in verdicts.items() if failure)


def _failed_by(mistake: Mistake, verdicts: Verdicts) -> list[int]:
    return sorted(i for i in verdicts if mistake.forms[i] is not None)


def _is_telling(form: Any) -> bool:
    """Unrelated mistakes often agree on 0 or NaN, so a part of the cases needs more than that."""
    if isinstance(form, list):
        return any(map(_is_telling, form))
    if isinstance(form, float | np.ndarray):
        return bool(np.any(np.isfinite(form) & (form != 0)))
    return True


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
