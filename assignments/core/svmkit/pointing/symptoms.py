"""What the judge can tell the search for clues: which cases fail, and which items of the result."""

from itertools import combinations
from typing import Any

from ..judge import Trial
from ..outcomes import Raised, Returned
from ..questions import Frozen
from .clues import Symptoms
from .flow import Key
from .referee import Referee

MOST_ITEMS = 8
MOST_WRONG = 2


def symptoms_of(trial: Trial, cases: list[int], referee: Referee) -> Symptoms:
    """Of these cases, in this order."""
    frozen = trial.question.cases
    judged = [i for i in cases if i in trial.verdicts]
    failed = [i for i in judged if trial.verdicts[i]]
    wrong, right = _items(trial, failed, referee)
    return Symptoms(
        failed=[(i, frozen[i].calls) for i in failed],
        passed=[(i, frozen[i].calls) for i in judged if i not in failed],
        raised=[i for i in failed if isinstance(trial.outcomes[i], Raised)],
        wrong_items=wrong,
        right_items=right,
    )


def _items(trial: Trial, failed: list[int], referee: Referee) -> tuple[list[Key], list[Key]]:
    """The fewest items that pass when the reference's take their place, and the other items."""
    results = []
    for i in failed:
        case, outcome = trial.question.cases[i], trial.outcomes[i]
        if not case.law:  # which has no reference's result
            results.append((case, outcome.value if isinstance(outcome, Returned) else None))
    keys = _keys(results[0][1]) if results else []
    if not all(_is_like_the_reference(case, value, keys) for case, value in results):
        return [], []
    for count in range(1, min(MOST_WRONG + 1, len(keys))):
        for wrong in combinations(keys, count):
            mended = ((case, _mended(value, case.want, wrong)) for case, value in results)
            if not any(referee.objection(case, value) for case, value in mended):
                return list(wrong), [key for key in keys if key not in wrong]
    return [], []


def _keys(value: Any) -> list[Key]:
    if not isinstance(value, list | dict) or len(value) > MOST_ITEMS:
        return []
    return sorted(value) if isinstance(value, dict) else list(range(len(value)))


def _is_like_the_reference(case: Frozen, value: Any, keys: list[Key]) -> bool:
    return len(case.calls) == 1 and _keys(value) == _keys(case.want) == keys


def _mended(value: Any, want: Any, keys: tuple[Key, ...]) -> Any:
    mended = value.copy()
    for key in keys:
        mended[key] = want[key]
    return mended
