"""Try an answer's edits, smallest first, and point at those that pass.

All work is counted in steps, so the same answer always gets the same pointers.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Protocol

from ..judge import Trial
from ..marks import Pointer
from ..outcomes import Outcome, Returned
from ..plain import size
from .bench import Attempt, Tried
from .edits import Size
from .referee import Referee

MOST_POINTERS = 3
STEPS_IN_ALL = 1_200_000  # a step takes about a microsecond
STEPS_IF_NAMED = 300_000  # after the swaps, since the student already has a hint
STEPS_FOR_MORE = 80_000  # to look for a second line, or as many as the first one took
STEPS_TO_EDIT = 200  # what it costs to make one edit, before any of it runs
STEPS_UNEDITED = 30_000  # beyond these, the answer's own cost is no guide to a repair's
COSTLY = 1000  # steps for one case, which make it worth looking for a cheaper one
BATCH = 20
SECOND_CHANCE = 20  # times the steps, for edits that were cut short


class Workbench(Protocol):
    """A Bench, here or in another process."""

    def edits(self, size: Size) -> list[int]: ...
    def attempt(self, attempt: Attempt) -> list[Tried]: ...
    def pointer(self, number: int) -> Pointer: ...


def find_pointers(bench: Workbench, trial: Trial) -> Iterator[Pointer]:
    """One for each line on which some edit passes: the hidden cases too, if the trial had any."""
    if not any(trial.verdicts.values()):  # as when the time ran out before its cases
        return iter(())
    return islice(_Search(bench, trial).pointers(), MOST_POINTERS)


def _size_of(outcome: Outcome | None) -> int:
    return size(outcome.value) if isinstance(outcome, Returned) else 0


class _Search:
    def __init__(self, bench: Workbench, trial: Trial) -> None:
        self.bench, self.question, self.outcomes = bench, trial.question, trial.outcomes
        self.referee = Referee(trial.question)
        cases = trial.question.cases
        hidden = any(not cases[i].public for i in trial.verdicts)
        by_size = sorted(
            (i for i, case in enumerate(cases) if hidden or case.public),
            key=lambda i: size(cases[i].calls) + _size_of(trial.outcomes.get(i)),
        )
        self.smallest = by_size[0]
        self.failed = [i for i in by_size if trial.verdicts.get(i)]
        self.first = self.failed[0]  # the case that every edit meets
        self.others = sorted(by_size, key=lambda i: i not in self.failed)
        hints = trial.mark(hidden=hidden).hints
        self.is_named = any(mistake.name in hints for mistake in trial.question.mistakes)
        self.left = STEPS_IN_ALL
        self.lines: set[tuple[int, int]] = set()
        self.cut_short: list[int] = []
        self._unedited: dict[int, Tried] = {}

    def pointers(self) -> Iterator[Pointer]:
        if self._as_it_is(self.first).steps > COSTLY:
            self.first = min(self.failed[:4], key=lambda i: self._as_it_is(i).steps)
        self.others.remove(self.first)
        if not self._fails_as_before():
            return
        for edit_size in Size:
            if self.left <= 0 or len(self.lines) > 1 or (self.lines and edit_size is Size.TERM):
                return
            self.cut_short = []
            yield from self._among(self.bench.edits(edit_size), patience=1)
            if not self.lines:
                kept, self.left = self.left * 3 // 4, self.left // 4
                yield from self._among([*self.cut_short], SECOND_CHANCE)
                self.left += 0 if self.lines else kept
            if self.is_named and edit_size is Size.SWAP:
                self.left = min(self.left, STEPS_IF_NAMED)

    def _among(self, edits: list[int], patience: int) -> Iterator[Pointer]:
        # Most edits break even a case that passed, so a far cheaper one of those goes first.
        sift = 3 * self._as_it_is(self.smallest).steps < self._as_it_is(self.first).steps > COSTLY
        for start in range(0, len(edits), BATCH):
            batch = edits[start : start + BATCH]
            if sift:
                batch = self._passing(batch, self.smallest, patience)
            for number in self._passing(batch, self.first, patience):
                pointer = self.bench.pointer(number)
                line = pointer.cell, pointer.line
                if line not in self.lines and self._passes_the_others(number, patience):
                    self.lines.add(line)
                    self.left = min(self.left, max(STEPS_FOR_MORE, STEPS_IN_ALL - self.left))
                    yield pointer

    def _passes_the_others(self, number: int, patience: int) -> bool:
        for case in self.others:
            if not self._passing([number], case, patience):
                self.others.sort(key=lambda i: i != case)  # it is likely to stop the next one too
                return False
        return True

    def _passing(self, edits: list[int], case: int, patience: int) -> list[int]:
        if self.left <= 0:
            return []
        calls, unedited = self.question.cases[case].calls, self._as_it_is(case)
        steps = 500 + 30 * size(calls) + (0 if unedited.cut_short else 3 * unedited.steps)
        passing = []
        while edits and self.left > 0:
            results = self.bench.attempt(
                Attempt([*edits], case, calls, patience * steps, self.left)
            )
            for number, tried in zip(edits, results, strict=False):
                self.left -= STEPS_TO_EDIT + tried.steps + size(tried.value) // 10
                if tried.cut_short:
                    self.cut_short.append(number)
                elif self._passes(case, tried):
                    passing.append(number)
            edits = edits[len(results) :]
        return passing

    def _as_it_is(self, case: int) -> Tried:
        if case not in self._unedited:
            calls = self.question.cases[case].calls
            attempt = Attempt([None], case, calls, STEPS_UNEDITED, STEPS_UNEDITED)
            (self._unedited[case],) = self.bench.attempt(attempt)
            self.left -= self._unedited[case].steps
        return self._unedited[case]

    def _passes(self, case: int, tried: Tried) -> bool:
        before = self.referee.steps
        objection = self.referee.objection(self.question.cases[case], tried.value)
        self.left -= self.referee.steps - before
        return not objection

    def _fails_as_before(self) -> bool:
        """If the answer behaves differently here, nothing learnt here would be true."""
        unedited, before = self._as_it_is(self.first), self.outcomes[self.first]
        had_a_value = isinstance(before, Returned) and before.value is not None
        if had_a_value and unedited.value is None and not unedited.cut_short:
            return False
        return not self._passes(self.first, unedited)
