"""Try an answer's edits, smallest first, and point at those that pass, or else at clues.

All work is counted in steps, so the same answer always gets the same pointers.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from ..judge import Trial, gave_a_value
from ..marks import Evidence, Pointer
from ..outcomes import Cause, Missing, Outcome, Raised, Returned
from ..plain import size
from .edits import Size
from .symptoms import symptoms_of
from .trying import Tries, Workbench

MOST_POINTERS = 3
MOST_CLUES = 2
STEPS_IN_ALL = 1_000_000  # a step takes a microsecond or two
# If a mistake has been named, the student has a hint already.
STEPS_IF_NAMED, STEPS_AFTER_SWAPS_IF_NAMED = 400_000, 120_000
STEPS_FOR_MORE = 25_000  # to look for a second line, or for an edit that passes in part
COSTLY = 1000  # steps for one case, which make it worth looking for a cheaper one
BATCH = 4000  # in steps, as far as the unedited code is a guide
SECOND_CHANCE = 20  # times the steps, for edits that were cut short
OUTSIDE_THE_CODE = (Cause.SYSTEM, Cause.HELPER_IMPORT)  # as with a missing file
STRENGTH = list(Evidence).index


def find_pointers(bench: Workbench, trial: Trial) -> Iterator[Pointer]:
    """At most one for each line. An edit has to pass the hidden cases too, if the trial had any."""
    if not any(trial.verdicts.values()):  # as when the time ran out before its cases
        return iter(())
    if any(map(_failed_outside_the_code, trial.outcomes.values())):
        return iter(())
    return islice(_Search(bench, trial).pointers(), MOST_POINTERS)


def _failed_outside_the_code(outcome: Outcome) -> bool:
    return isinstance(outcome, Raised | Missing) and outcome.cause in OUTSIDE_THE_CODE


def _size_of(outcome: Outcome | None) -> int:
    return size(outcome.value) if isinstance(outcome, Returned) else 0


def _one_a_line(pointers: Iterable[Pointer]) -> list[Pointer]:
    first: dict[tuple[int, int], Pointer] = {}
    for pointer in pointers:
        first.setdefault((pointer.cell, pointer.line), pointer)
    return list(first.values())


class _Search:
    def __init__(self, bench: Workbench, trial: Trial) -> None:
        self.bench, self.trial = bench, trial
        question, cases = trial.question, trial.question.cases
        hidden = any(not cases[i].public for i in trial.verdicts)
        self.by_size = sorted(
            (i for i, case in enumerate(cases) if hidden or case.public),
            key=lambda i: size(cases[i].calls) + _size_of(trial.outcomes.get(i)),
        )
        self.failed = [i for i in self.by_size if trial.verdicts.get(i)]
        self.passed = [i for i in self.by_size if i in trial.verdicts and i not in self.failed]
        self.first = self.failed[0]  # the case that every edit meets
        self.all = sorted(self.by_size, key=lambda i: i not in self.failed)
        mark = trial.mark(hidden=hidden)
        self.is_answered = mark.answered
        self.is_named = any(mistake.name in mark.hints for mistake in question.mistakes)
        self.tries = Tries(bench, question, STEPS_IF_NAMED if self.is_named else STEPS_IN_ALL)
        self.line_of: dict[int, int] = {}  # by edit
        self.lines: set[int] = set()  # on which an edit has passed
        self.near_misses: list[int] = []  # the edits that pass the first case, but not all

    def pointers(self) -> Iterator[Pointer]:
        tries = self.tries
        if tries.unedited(self.first).steps > COSTLY and not self._is_too_costly():
            self.first = min(self.failed[:4], key=lambda i: tries.unedited(i).steps)
        if not self._fails_as_before():
            return
        if self._is_too_costly():
            tries.left = 0
        yield from self._of_size(Size.SWAP)
        if self.lines:
            return
        clues = []
        if self.is_answered:
            clues = self.bench.clues(symptoms_of(self.trial, self.by_size, tries.referee))
        if self.is_named:
            tries.left = min(tries.left, STEPS_AFTER_SWAPS_IF_NAMED)
        for edit_size in list(Size)[1:]:
            yield from self._of_size(edit_size)
            if self.lines:
                return
        found = sorted(chain(clues, self._partial()), key=lambda clue: STRENGTH(clue.evidence))
        yield from _one_a_line(found)[:MOST_CLUES]

    def _of_size(self, edit_size: Size) -> Iterator[Pointer]:
        tries = self.tries
        if tries.left <= 0:
            return
        edits = dict(self.bench.edits(edit_size))
        self.line_of |= edits
        tries.cut_short = []
        yield from self._among([*edits], patience=1)
        if not self.lines:
            kept, tries.left = tries.left * 3 // 4, tries.left // 4
            yield from self._among([*tries.cut_short], SECOND_CHANCE)
            tries.left += 0 if self.lines else kept

    def _among(self, edits: list[int], patience: int) -> Iterator[Pointer]:
        tries = self.tries
        # Most edits break even a case that passed, so a far cheaper one of those goes first.
        smallest, cost = self.by_size[0], tries.unedited(self.first).steps
        sift = cost > COSTLY and 3 * tries.unedited(smallest).steps < cost
        count = max(BATCH // (patience * (cost + 100)), 2)
        for start in range(0, len(edits), count):
            batch = [n for n in edits[start : start + count] if self.line_of[n] not in self.lines]
            if sift:
                batch = tries.passing(batch, smallest, patience, seeded=False)
            for number in tries.passing(batch, self.first, patience, seeded=False):
                if self.line_of[number] not in self.lines and self._passes_all(number, patience):
                    self.lines.add(self.line_of[number])
                    tries.left = min(tries.left, STEPS_FOR_MORE)
                    yield self.bench.pointer(number)

    def _passes_all(self, number: int, patience: int) -> bool:
        for case in self.all:
            if not self.tries.passing([number], case, patience):
                self.all.sort(key=lambda i: i != case)  # it is likely to stop the next one too
                self.near_misses.append(number)
                return False
        return True

    def _partial(self) -> Iterator[Pointer]:
        """An edit that mends half of the failures, and breaks nothing. Less may well be chance."""
        tries = self.tries
        tries.left = STEPS_FOR_MORE
        for number in self.near_misses if self.passed[1:] else ():
            if all(tries.passing([number], case) for case in self.passed):
                mended = sum(len(tries.passing([number], case)) for case in self.failed)
                if tries.left > 0 and len(self.failed) / 2 <= mended < len(self.failed):
                    pointer = self.bench.pointer(number)
                    if pointer.evidence is Evidence.EDIT:
                        yield replace(pointer, evidence=Evidence.PARTIAL_EDIT)
                        return

    def _is_too_costly(self) -> bool:
        """As opposed to endless, which an edit may cure."""
        return self._had_a_value() and self.tries.unedited(self.first).cut_short

    def _had_a_value(self) -> bool:
        return gave_a_value(self.tries.cases[self.first], self.trial.outcomes[self.first])

    def _fails_as_before(self) -> bool:
        """If the answer behaves differently here, nothing learnt here would be true."""
        unedited = self.tries.unedited(self.first)
        if self._had_a_value() and unedited.value is None and not unedited.cut_short:
            return False
        return not self.tries.passes(self.first, unedited)
