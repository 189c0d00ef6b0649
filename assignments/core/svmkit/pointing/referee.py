"""Judge what edits return: each distinct value once, and with the judge's own work counted."""

import pickle
from typing import Any

from ..judge import verdict
from ..outcomes import Returned
from ..questions import Autograded, Frozen
from .steps import OutOfSteps, Steps

MOST_CALLS = 200_000
STEPS_A_CALL = 4  # since a judge's lines go uncounted


class Referee:
    def __init__(self, question: Autograded) -> None:
        self.question = question
        self.steps = 0
        self._known: dict[tuple[int, int], str] = {}

    def objection(self, case: Frozen, value: Any) -> str:
        """Empty if the value is right."""
        if value is None:
            return "It gives no result."
        key = id(case), hash(pickle.dumps(value))
        if key not in self._known:
            steps = Steps({}, MOST_CALLS)
            try:
                failure = steps.run(verdict, self.question, case, Returned(value))
                self._known[key] = (failure.message or "That is not right.") if failure else ""
            except (Exception, OutOfSteps) as error:  # no author foresees all that edits return
                self._known[key] = f"The judge raises {error!r}."
            self.steps += STEPS_A_CALL * steps.taken
        return self._known[key]
