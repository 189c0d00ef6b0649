"""Where to look when no edit passes, from how the unedited code behaves on each case."""

import ast
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from types import CodeType
from typing import Any

import numpy as np

from ..marks import Evidence, Pointer
from .flow import Flow, Key
from .sites import is_idle
from .steps import Coverage, Line, OutOfSteps
from .subject import Subject

STEPS_IN_ALL = 30_000
MOST_LINES = 3  # any more that share one piece of evidence, and it singles none of them out
SIMPLE = ast.Assign | ast.AugAssign | ast.Expr | ast.Return | ast.Break | ast.Continue

Case = tuple[int, list[list[Any]]]  # its number, and the arguments of its calls


@dataclass(frozen=True, kw_only=True)
class Symptoms:
    """What the judge knows of a failed answer. The smallest cases come first."""

    failed: list[Case]
    passed: list[Case]
    raised: list[int]  # the numbers of the failed cases that ended in an error
    wrong_items: list[Key]  # of a tuple or dict, if the others are right
    right_items: list[Key]


@dataclass(frozen=True)
class _Span:
    lineno: int
    end_lineno: int | None
    col_offset: int
    end_col_offset: int | None


@dataclass
class _Observed:
    """One run of the unedited code."""

    lines: set[Line] = field(default_factory=set)
    not_finite: list[Pointer] = field(default_factory=list)  # in the order in which they came
    error: Pointer | None = None


def clues(subject: Subject, symptoms: Symptoms) -> list[Pointer]:
    """The strongest first."""
    watcher = _Watcher(subject)
    failed = watcher.each(symptoms.failed)
    passed = watcher.each(symptoms.passed)
    found = [seen.error for i, seen in failed.items() if seen.error and i in symptoms.raised][:1]
    if failed and len(passed) == len(symptoms.passed):
        found += islice(_not_finite([*failed.values()], [*passed.values()]), 1)
    if passed and len(failed) + len(passed) == len(symptoms.failed) + len(symptoms.passed):
        found += _only_failures(subject, [*failed.values()], [*passed.values()])
    return [*found, *_wrong_items(subject, symptoms), *_unused(subject)]


class _Watcher:
    def __init__(self, subject: Subject) -> None:
        self.subject, self.left = subject, STEPS_IN_ALL

    def each(self, cases: list[Case]) -> dict[int, _Observed]:
        """As many of them as the steps allow."""
        observed = {}
        try:
            for number, calls in cases:
                observed[number] = self._observe(number, calls)
        except OutOfSteps:
            self.left = 0
        return observed

    def _observe(self, number: int, calls: list[list[Any]]) -> _Observed:
        coverage = Coverage(self.subject.run.namespace, self.left)
        observed = _Observed(coverage.lines)

        def on_float_error(kind: str, flag: int) -> None:
            frame = sys._getframe(1)
            pointer = self._pointer(frame.f_code, frame.f_lasti, Evidence.NOT_FINITE)
            if pointer and pointer not in observed.not_finite:
                observed.not_finite.append(pointer)

        try:
            with np.errstate(call=on_float_error, all="call", under="ignore"):
                self.subject.result(calls, number, coverage, {})
        except (Exception, SystemExit) as error:
            observed.error = self._raised_at(error)
        self.left -= coverage.taken
        return observed

    def _raised_at(self, error: BaseException) -> Pointer | None:
        found, entry = None, error.__traceback__
        while entry:
            found = self._pointer(entry.tb_frame.f_code, entry.tb_lasti, Evidence.ERROR) or found
            entry = entry.tb_next
        return found

    def _pointer(self, code: CodeType, offset: int, evidence: Evidence) -> Pointer | None:
        """At the expression behind that instruction, if it is the answer's own."""
        first, last, start, end = next(islice(code.co_positions(), offset // 2, None))
        i = self.subject.statement_at((code.co_filename, first or 0))
        if i is None or first is None or start is None:
            return None
        return self.subject.pointer(i, _Span(first, last, start, end), evidence)


def _not_finite(failed: list[_Observed], passed: list[_Observed]) -> Iterator[Pointer]:
    harmless = [pointer for seen in passed for pointer in seen.not_finite]
    return (
        pointer for seen in failed for pointer in seen.not_finite[:1] if pointer not in harmless
    )


def _only_failures(
    subject: Subject, failed: list[_Observed], passed: list[_Observed]
) -> list[Pointer]:
    lines = set.intersection(*(seen.lines for seen in failed))
    lines = lines.difference(*(seen.lines for seen in passed))
    found = [
        subject.pointer(i, node, Evidence.ONLY_FAILURES)
        for i, code in subject.codes.items()
        for node in ast.walk(code.tree)
        if isinstance(node, SIMPLE) and not is_idle(node) and subject.line(i, node.lineno) in lines
    ]
    return found[::-1] if len(found) <= MOST_LINES else []


def _wrong_items(subject: Subject, symptoms: Symptoms) -> list[Pointer]:
    if not symptoms.wrong_items or not (definition := subject.definition()):
        return []
    i, function = definition
    nodes = Flow(function).only_in(symptoms.wrong_items, symptoms.right_items)
    # A bare name in the `return` says least, and a helper's `def` line nothing.
    nodes = sorted(nodes, key=lambda node: isinstance(node, ast.Name))
    nodes = [node for node in nodes if not isinstance(node, ast.FunctionDef)]
    return [subject.pointer(i, node, Evidence.WRONG_ITEM) for node in nodes]


def _unused(subject: Subject) -> list[Pointer]:
    if not (definition := subject.definition()):
        return []
    i, function = definition
    required = function.args.args[: len(function.args.args) - len(function.args.defaults)]
    read = subject.codes[i].read
    return [subject.pointer(i, arg, Evidence.UNUSED) for arg in required if arg.arg not in read][:1]
