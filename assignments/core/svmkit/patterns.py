"""Hints that state what holds of all an answer's results, for when no known mistake does."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .outcomes import Outcome, Returned
from .plain import Array
from .questions import Autograded, FunctionQuestion

Change = Callable[[Any], Any]
CHANGES: dict[str, tuple[Change, str]] = {
    "summed": (
        lambda right: _flat(right).sum(keepdims=True),
        "You return the sum of the right numbers. Does a sum need an axis?",
    ),
    "first_only": (
        lambda right: _flat(right)[:1],
        "You return only the first of the right numbers. Does a loop end too soon?",
    ),
    "last_only": (
        lambda right: _flat(right)[-1:],
        "You return only the last of the right numbers. Does a loop overwrite the others?",
    ),
    "transposed": (
        lambda right: right.T if isinstance(right, np.ndarray) else right,
        "You return the transpose of the right matrix.",
    ),
    "in_reverse_order": (
        lambda right: right[::-1] if isinstance(right, list) else right,
        "You return the right items in reverse order.",
    ),
}


def constant_verdicts(question: Autograded, outcomes: Mapping[int, Outcome]) -> dict[str, str]:
    """A result, or an entry of one, that is always True or always False and should not be."""
    pairs = _results(question, outcomes)
    columns = {"The result": pairs}
    if pairs and all(isinstance(got, dict) and isinstance(want, dict) for got, want in pairs):
        columns = {
            repr(key): [(got.get(key), want.get(key)) for got, want in pairs] for key in pairs[0][1]
        }
    stuck: dict[bool, list[str]] = {}
    for what, column in columns.items():
        said = {got if isinstance(got, int | float) else None for got, _ in column}
        right = {want if isinstance(want, bool) else None for _, want in column}
        if right == {True, False} and said in ({True}, {False}):
            stuck.setdefault(True in said, []).append(what)
    return {
        f"always_{verdict}".lower(): (
            f"{' and '.join(names)} came out {verdict} on every case. "
            f"Print each comparison behind it, on a case where it should be {not verdict}."
        )
        for verdict, names in stuck.items()
    }


def relation_to_the_answer(question: Autograded, outcomes: Mapping[int, Outcome]) -> dict[str, str]:
    """One change that takes every right result to the one returned."""
    pairs = _results(question, outcomes)
    try:
        results = [_flat(got) for got, _ in pairs]
        rights = [_flat(want) for _, want in pairs]
    except (TypeError, ValueError):
        return {}
    if len(pairs) < 2 or _agree(results, rights):
        return {}
    seen = np.unique(np.concatenate(results).round(9))
    if len(seen) < 3 or not (abs(seen) < 1e100).all():  # too few to show a pattern, or absurd
        return {}
    changes = dict(CHANGES)
    if results[0].shape == rights[0].shape and rights[0].any():
        at = abs(rights[0]).argmax()
        changes |= _linear_changes(float(results[0][at]), float(rights[0][at]))
    found = {
        name: hint
        for name, (change, hint) in changes.items()
        if _agree(results, [_flat(change(want)) for _, want in pairs])
    }
    return found if len(found) == 1 else {}


def _linear_changes(got: float, want: float) -> dict[str, tuple[Change, str]]:
    factor, offset = got / want, got - want
    scaled = f"Every number that you return is {factor:.5g} times the right one."
    if np.isclose(factor, -1):
        scaled = "Every number that you return has the right size and the wrong sign."
    shifted = f"Every number that you return is the right one with {offset:.5g} added."
    return {
        f"times_{factor:.5g}": (lambda right: _flat(right) * factor, scaled),
        f"plus_{offset:.5g}": (lambda right: _flat(right) + offset, shifted),
    }


def _results(question: Autograded, outcomes: Mapping[int, Outcome]) -> list[tuple[Any, Any]]:
    """Each value beside the reference's, if every call of a function gave one."""
    pairs: list[tuple[Any, Any]] = []
    for i, outcome in outcomes.items():
        case = question.cases[i]
        if not isinstance(question, FunctionQuestion) or not isinstance(outcome, Returned):
            return []
        if len(case.calls) > 1 and isinstance(outcome.value, list) and case.want is not None:
            pairs += zip(outcome.value, case.want, strict=False)
        else:
            pairs.append((outcome.value, case.want))
    return pairs


def _flat(value: Any) -> Array:
    if isinstance(value, list):
        return np.concatenate([_flat(item) for item in value])
    if not isinstance(value, int | float | np.ndarray):
        raise TypeError("it is not made of numbers")
    return np.ravel(value).astype(float)


def _agree(results: list[Array], others: list[Array]) -> bool:
    return all(
        result.shape == other.shape and np.allclose(result, other, rtol=1e-6, atol=1e-9)
        for result, other in zip(results, others, strict=True)
    )
