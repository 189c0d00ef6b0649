"""One answer of a loaded notebook, and its edits, ready to be tried.

An edit can do anything, so a student's code is put here only in a process made for the purpose.
"""

import __future__

import ast
import copy
import warnings
from collections.abc import Collection
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import partial
from itertools import islice
from types import CodeType
from typing import Any

import numpy as np

from svmkit.notebook.dependencies import last_definition, used_by
from svmkit.notebook.program import Program

from ..answers import Printed
from ..marks import Pointer
from ..plain import plain, size
from ..runs.run import Run
from .edits import Edit, Size, edits_of
from .expressions import NUMPY
from .steps import OutOfSteps, Steps

MOST_STATEMENTS = 10
MOST_EDITS = 4000  # of one size
MOST_NUMBERS = 100_000  # in the values of one attempt, but for its last


@dataclass(frozen=True)
class Attempt:
    """Try each of these edits on one case. None stands for the code as it is."""

    edits: list[int | None]
    case: int
    calls: list[list[Any]]
    steps: int  # for each edit
    steps_in_all: int  # after which the rest are left untried


@dataclass(frozen=True)
class Tried:
    value: Any  # None if it raised, or was cut short
    steps: int
    cut_short: bool = False


class Bench:
    def __init__(self, run: Run, name: str, other_answers: Collection[str] = ()) -> None:
        self.run, self.name = run, name
        self._numbers = _editable(run.program, name, other_answers)
        self._trees = {i: _tree(run.program.statements[i].node) for i in self._numbers}
        self._unedited = {i: self._compiled(i) for i in self._numbers}
        self._edits: list[tuple[int, Edit]] = []
        self._edited: dict[int, CodeType] = {}
        self._reached: set[int] = set()  # the lines that the unedited code has run
        run.namespace[NUMPY] = np

    def edits(self, size: Size, *, reached_only: bool = True) -> list[int]:
        """The numbers of the edits of that size, but for those in code that did not run."""
        found = ((i, edit) for i in self._numbers for edit in edits_of(self._trees[i], size))
        if reached_only:
            found = (pair for pair in found if self._was_reached(*pair))
        first = len(self._edits)
        self._edits += sorted(islice(found, MOST_EDITS), key=lambda pair: pair[1].rank)
        return list(range(first, len(self._edits)))

    def attempt(self, attempt: Attempt) -> list[Tried]:
        """The results of the first edits, and of all of them if the steps and the room allow."""
        results, left, room = [], attempt.steps_in_all, MOST_NUMBERS
        with redirect_stdout(Printed()), redirect_stderr(Printed()), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for number in attempt.edits:
                if left <= 0 or room <= 0:
                    break
                if number is None and not self._reached:  # its imports are no part of its cost
                    self._try(None, attempt, Steps(self.run.namespace, 2000, in_libraries=False))
                results.append(self._try(number, attempt, Steps(self.run.namespace, attempt.steps)))
                left -= results[-1].steps
                room -= size(results[-1].value)
        return results

    def pointer(self, number: int) -> Pointer:
        i, edit = self._edits[number]
        node = edit.at
        line = node.lineno
        text = self.run.program.statements[i].cell_lines[line - 1].rstrip()
        last = node.end_col_offset if node.end_lineno == line else None
        # The parser counts bytes.
        start, end = (
            len(text.encode()[:n].decode(errors="ignore")) for n in (node.col_offset, last)
        )
        cell = self.run.program.cell_of[i]
        return Pointer(cell=cell, line=line, text=text, start=start, end=end)

    def edited_line(self, number: int) -> str:
        """The first line that the edit changes, as it then reads. Only for an author's eyes."""
        i, edit = self._edits[number]
        before = ast.unparse(self._trees[i]).split("\n")
        with edit.made():
            after = ast.unparse(self._trees[i]).replace(NUMPY, "np").split("\n")
        changed = [new for old, new in zip(before, after, strict=False) if old != new]
        if sorted(map(str.strip, before)) == sorted(map(str.strip, after)):
            return f"{changed[0].strip()}  # moved" if changed else "the same"
        return (changed or after[-1:])[0].strip()

    def _try(self, number: int | None, attempt: Attempt, steps: Steps) -> Tried:
        run = self.run
        run.start(f"{self.name} {attempt.case}")
        try:
            for code in self._program(number):
                steps.run(exec, code, run.namespace)
            answer = partial(steps.run, _plain_result, run.namespace[self.name])
            values = [run.call(answer, [args]) for args in plain(attempt.calls)]
        except OutOfSteps:
            return Tried(None, steps.taken, cut_short=True)
        except (Exception, SystemExit):
            return Tried(None, steps.taken)
        finally:
            if number is None:
                self._reached |= steps.lines
        value = values if values[1:] else values[0]
        return Tried(value if size(value) <= 2 * MOST_NUMBERS else None, steps.taken)

    def _program(self, number: int | None) -> list[CodeType]:
        """Every statement is run again, since a later one may hold on to what an earlier made."""
        codes = dict(self._unedited)
        if number is not None:
            i, edit = self._edits[number]
            if number not in self._edited:
                with edit.made():
                    self._edited[number] = self._compiled(i)
            codes[i] = self._edited[number]
        return list(codes.values())

    def _compiled(self, i: int) -> CodeType:
        module, flags = ast.Module([self._trees[i]], []), __future__.annotations.compiler_flag
        code: CodeType = compile(module, self.run.program.statements[i].filename, "exec", flags)
        return code

    def _was_reached(self, i: int, edit: Edit) -> bool:
        node, reached = edit.at, self._reached
        if isinstance(node, ast.stmt) or isinstance(edit.holder, ast.arguments):
            return True
        return not reached.isdisjoint(range(node.lineno - 1, (node.end_lineno or node.lineno) + 1))


def _plain_result(function: Any, args: list[Any]) -> Any:
    return plain(function(*args))


def _editable(program: Program, name: str, others: Collection[str]) -> list[int]:
    """The answer's definition and the student's helpers and constants, but no other answer."""
    found = []
    for i in used_by(last_definition(name, program), program):
        statement = program.statements[i]
        is_simple = isinstance(statement.node, ast.FunctionDef | ast.ClassDef) or (
            isinstance(statement.node, ast.Assign | ast.AnnAssign)
            and (statement.names.inert or name in statement.names.binds)
        )
        if is_simple and i not in program.given and statement.names.binds.isdisjoint(others):
            found.append(i)
    return sorted(found[:MOST_STATEMENTS])


def _tree(statement: ast.stmt) -> ast.stmt:
    """A copy, in which a bare `except` cannot swallow OutOfSteps."""
    tree = copy.deepcopy(statement)
    for node in ast.walk(tree):
        if isinstance(node, ast.ExceptHandler) and not node.type:
            node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)
    return tree
