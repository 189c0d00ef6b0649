"""What holds of all an answer's results. These hints state what was seen, so they need no author."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .outcomes import Outcome, Returned
from .plain import Array
from .questions import Autograded, FunctionQuestion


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
    """One factor or one offset that takes every right number to the one returned."""
    try:
        pairs = [(_flat(got), _flat(want)) for got, want in _results(question, outcomes)]
    except (TypeError, ValueError):
        return {}
    if len(pairs) < 2 or any(got.shape != want.shape for got, want in pairs):
        return {}
    got, want = map(np.concatenate, zip(*pairs, strict=True))
    if len(np.unique(want)) < 3 or not np.isfinite([got, want]).all() or _agree(got, want):
        return {}
    largest = abs(want).argmax()
    factor, offset = float(got[largest]) / float(want[largest]), float(got[0]) - float(want[0])
    if _agree(got, -want):
        return {"negated": "Every number that you return has the right size and the wrong sign."}
    if abs(factor) > 1e-6 and _agree(got / factor, want):
        hint = f"Every number that you return is {factor:.5g} times the right one."
        return {f"times_{factor:.5g}": hint}
    if _agree(got - offset, want):
        hint = f"Every number that you return is the right one with {offset:.5g} added."
        return {f"plus_{offset:.5g}": hint}
    return {}


def _results(question: Autograded, outcomes: Mapping[int, Outcome]) -> list[tuple[Any, Any]]:
    """Each value beside the reference's, if every call of a function gave one."""
    pairs = [
        (outcome.value, question.cases[i].want)
        for i, outcome in outcomes.items()
        if isinstance(outcome, Returned)
    ]
    return pairs if isinstance(question, FunctionQuestion) and len(pairs) == len(outcomes) else []


def _flat(value: Any) -> Array:
    if isinstance(value, list):
        return np.concatenate([_flat(item) for item in value])
    if not isinstance(value, int | float | np.ndarray):
        raise TypeError("it is not made of numbers")
    return np.ravel(value).astype(float)


def _agree(got: Array, want: Array) -> bool:
    return bool(np.allclose(got, want, rtol=1e-6, atol=1e-6))
