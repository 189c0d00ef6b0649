"""Try edits on cases and judge what they return, within a budget of steps."""

from typing import Protocol

from ..marks import Pointer
from ..plain import size
from ..questions import Autograded
from .bench import Attempt, Tried
from .clues import Symptoms
from .edits import Size
from .referee import Referee

STEPS_TO_EDIT = 50  # what it costs to make one edit, before any of it runs
STEPS_UNEDITED = 30_000  # beyond these, too few edits would fit in any budget


class Workbench(Protocol):
    """A Bench, here or in another process."""

    def edits(self, size: Size) -> list[tuple[int, int]]: ...
    def attempt(self, attempt: Attempt) -> list[Tried]: ...
    def pointer(self, number: int) -> Pointer: ...
    def clues(self, symptoms: Symptoms) -> list[Pointer]: ...


class Tries:
    def __init__(self, bench: Workbench, question: Autograded, steps: int) -> None:
        self.bench, self.cases, self.referee = bench, question.cases, Referee(question)
        self.left = steps
        self.cut_short: list[int] = []  # the edits that ran out of steps
        self._unedited: dict[int, Tried] = {}

    def unedited(self, case: int) -> Tried:
        if case not in self._unedited:
            attempt = Attempt([None], case, self.cases[case].calls, STEPS_UNEDITED, STEPS_UNEDITED)
            (self._unedited[case],) = self.bench.attempt(attempt)
            self.left -= self._unedited[case].steps
        return self._unedited[case]

    def passing(
        self, edits: list[int], case: int, patience: int = 1, *, seeded: bool = True
    ) -> list[int]:
        """An edit gets a few times the steps of the unedited code, multiplied by `patience`."""
        if self.left <= 0 or not edits:
            return []
        calls, unedited = self.cases[case].calls, self.unedited(case)
        steps = patience * (
            500 + 30 * size(calls) + (0 if unedited.cut_short else 3 * unedited.steps)
        )
        passing = []
        while edits and self.left > 0:
            attempt = Attempt([*edits], case if seeded else None, calls, steps, self.left)
            results = self.bench.attempt(attempt)
            for number, tried in zip(edits, results, strict=False):
                self.left -= STEPS_TO_EDIT + tried.steps + size(tried.value) // 20
                if tried.cut_short:
                    self.cut_short.append(number)
                elif self.passes(case, tried):
                    passing.append(number)
            edits = edits[len(results) :]
        return passing

    def passes(self, case: int, tried: Tried) -> bool:
        before = self.referee.steps
        objection = self.referee.objection(self.cases[case], tried.value)
        self.left -= self.referee.steps - before
        return not objection
