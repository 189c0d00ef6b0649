"""One answer's edits, ready to be tried. It knows no right result, and judges nothing."""

import ast
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from types import CodeType
from typing import Any

from ..marks import Evidence, Pointer
from ..plain import size
from ..runs.run import Run
from .clues import Symptoms, clues
from .edits import CHOSEN, Size, Switch, switches
from .flow import Flow
from .nodes import NUMPY
from .steps import Coverage, Line, OutOfSteps, Steps
from .subject import Subject, quietly
from .survey import survey

MOST_EDITS = 4000  # of one size
MOST_NUMBERS = 100_000  # in the values of one attempt, but for its last


@dataclass(frozen=True)
class Attempt:
    """Try each of these edits on one case. None stands for the code as it is."""

    edits: list[int | None]
    case: int | None  # its number, if random numbers are to be those of grading
    calls: list[list[Any]]
    steps: int  # for each edit
    steps_in_all: int  # after which the rest are left untried


@dataclass(frozen=True)
class Tried:
    value: Any  # None if it raised, or was cut short
    steps: int
    cut_short: bool = False


@dataclass(frozen=True)
class _Edit:
    statement: int
    switch: Switch
    choice: int


class Bench:
    def __init__(self, run: Run, name: str, other_answers: Collection[str] = ()) -> None:
        self.subject = Subject(run, name, other_answers)
        self._namespace = run.namespace
        self._edits: list[_Edit] = []
        self._compiled: dict[Switch, CodeType] = {}
        self._reached: set[Line] = set()  # by the unedited code
        self._harmless: set[ast.AST] = set()  # what goes only into the result's right items
        self._is_surveyed = False

    def edits(self, size: Size, *, reached_only: bool = True) -> list[tuple[int, int]]:
        """The edits of that size, but for those in code that did not run, likeliest first.

        Each is given as its number, and a number that it shares with the others of its line.
        """
        found: list[_Edit] = []
        for i, code in self.subject.codes.items():
            for switch in switches(code, size, partial(self._matters, i, reached_only)):
                if len(found) > MOST_EDITS:
                    break
                found += (_Edit(i, switch, choice) for choice in range(len(switch.choices)))
        found.sort(key=lambda edit: edit.switch.rank + edit.choice)
        first = len(self._edits)
        self._edits += found
        lines = [(edit.statement, edit.switch.at.lineno) for edit in found]
        return [(n, hash(line)) for n, line in enumerate(lines, first)]

    def attempt(self, attempt: Attempt) -> list[Tried]:
        """The results of the first edits, and of all of them if the steps and the room allow."""
        results, left, room = [], attempt.steps_in_all, MOST_NUMBERS
        with quietly():
            for number in attempt.edits:
                if left <= 0 or room <= 0:
                    break
                tried = self._unedited(attempt) if number is None else self._edited(number, attempt)
                results.append(tried)
                left -= tried.steps
                room -= size(tried.value)
        return results

    def clues(self, symptoms: Symptoms) -> list[Pointer]:
        """From then on, `edits` leaves alone whatever goes only into items that are right."""
        if symptoms.wrong_items and (definition := self.subject.definition()):
            nodes = Flow(definition[1]).only_in(symptoms.right_items, symptoms.wrong_items)
            self._harmless = {part for node in nodes for part in ast.walk(node)}
        with quietly():
            return clues(self.subject, symptoms)

    def pointer(self, number: int) -> Pointer:
        edit = self._edits[number]
        evidence = Evidence.TWIN_EDITS if edit.switch.slots[1:] else Evidence.EDIT
        return self.subject.pointer(edit.statement, edit.switch.at, evidence)

    def edited_line(self, number: int) -> str:
        """The first line that the edit changes, as it then reads. Only for an author's eyes."""
        edit = self._edits[number]
        tree = self.subject.codes[edit.statement].tree
        before = ast.unparse(tree).split("\n")
        with edit.switch.made(edit.choice):
            after = ast.unparse(tree).replace(NUMPY, "np").split("\n")
        changed = [new for old, new in zip(before, after, strict=False) if old != new]
        if sorted(map(str.strip, before)) == sorted(map(str.strip, after)):
            return f"{changed[0].strip()}  # moved" if changed else "the same"
        return (changed or after[-1:])[0].strip()

    def _unedited(self, attempt: Attempt) -> Tried:
        if not self._is_surveyed:
            survey(self.subject, attempt.calls)
            self._is_surveyed = True
        coverage = Coverage(self._namespace, attempt.steps)
        tried = self._try(None, attempt, coverage)
        self._reached |= coverage.lines
        if tried.cut_short:  # it may well have gone on to the rest
            self._reached |= self.subject.all_lines()
        return tried

    def _edited(self, number: int, attempt: Attempt) -> Tried:
        return self._try(self._edits[number], attempt, Steps(self._namespace, attempt.steps))

    def _try(self, edit: _Edit | None, attempt: Attempt, steps: Steps) -> Tried:
        try:
            changed = {edit.statement: self._switched_to(edit)} if edit else {}
            value = self.subject.result(attempt.calls, attempt.case, steps, changed)
        except OutOfSteps:
            return Tried(None, steps.taken, cut_short=True)
        except (Exception, SystemExit):
            return Tried(None, steps.taken)
        return Tried(value if size(value) <= 2 * MOST_NUMBERS else None, steps.taken)

    def _switched_to(self, edit: _Edit) -> CodeType:
        if edit.switch not in self._compiled:
            with edit.switch.made():
                self._compiled[edit.switch] = self.subject.compiled(edit.statement)
        self._namespace[CHOSEN] = edit.choice
        return self._compiled[edit.switch]

    def _matters(self, i: int, reached_only: bool, node: ast.expr) -> bool:
        if node in self._harmless:
            return False
        numbers = range(node.lineno - 1, (node.end_lineno or node.lineno) + 1)
        return not reached_only or any(self.subject.line(i, n) in self._reached for n in numbers)
