"""The code behind one answer of a loaded notebook, which can be run as it is or with a change.

A change can do anything, so a student's code is put here only in a process made for the purpose.
"""

import __future__

import ast
import copy
import warnings
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from types import CodeType
from typing import Any, Protocol

import numpy as np

from svmkit.notebook.dependencies import last_definition, used_by
from svmkit.notebook.program import Program

from ..answers import Printed
from ..marks import Evidence, Pointer
from ..plain import plain
from ..runs.run import Run
from .nodes import NUMPY
from .sites import Code
from .steps import Line, Steps

MOST_STATEMENTS = 10


class Span(Protocol):
    """A stretch of a cell, as a node of its syntax tree gives it."""

    @property
    def lineno(self) -> int: ...
    @property
    def end_lineno(self) -> int | None: ...
    @property
    def col_offset(self) -> int: ...
    @property
    def end_col_offset(self) -> int | None: ...


class Subject:
    def __init__(self, run: Run, name: str, other_answers: Collection[str]) -> None:
        self.run, self.name = run, name
        statements = run.program.statements
        editable = _editable(run.program, name, other_answers)
        self.codes = {i: Code(_tree(statements[i].node)) for i in editable}
        self._unedited = {i: self.compiled(i) for i in editable}
        run.namespace[NUMPY] = np

    def compiled(self, i: int) -> CodeType:
        """Statement number i, as its tree now stands."""
        module, flags = ast.Module([self.codes[i].tree], []), __future__.annotations.compiler_flag
        code: CodeType = compile(module, self.run.program.statements[i].filename, "exec", flags)
        return code

    def result(
        self,
        calls: list[list[Any]],
        case: int | None,
        steps: Steps,
        changed: Mapping[int, CodeType],
    ) -> Any:
        """With no case number it is not seeded as in grading, which saves time."""
        run = self.run
        # Every statement is run again, since a later one may hold on to what an earlier made.
        for i, code in self._unedited.items():
            steps.run(exec, changed.get(i, code), run.namespace)
        answer = partial(steps.run, _plain_result, run.namespace[self.name])
        if case is not None:
            run.start(f"{self.name} {case}")
        copies = ([plain(argument) for argument in args] for args in calls)
        values = [answer(args) if case is None else run.call(answer, [args]) for args in copies]
        return values if values[1:] else values[0]

    def definition(self) -> tuple[int, ast.FunctionDef] | None:
        """The answer's own statement, if it is a `def`."""
        for i, code in reversed(self.codes.items()):
            if isinstance(code.tree, ast.FunctionDef) and code.tree.name == self.name:
                return i, code.tree
        return None

    def line(self, i: int, number: int) -> Line:
        return self.run.program.statements[i].filename, number

    def all_lines(self) -> set[Line]:
        spans = {i: (code.tree.lineno, code.tree.end_lineno or 0) for i, code in self.codes.items()}
        return {
            self.line(i, n) for i, (first, last) in spans.items() for n in range(first, last + 1)
        }

    def statement_at(self, line: Line) -> int | None:
        for i, code in self.codes.items():
            first, last = code.tree.lineno, code.tree.end_lineno or 0
            if self.line(i, line[1]) == line and first <= line[1] <= last:
                return i
        return None

    def pointer(self, i: int, span: Span, evidence: Evidence) -> Pointer:
        program, line = self.run.program, span.lineno
        text = program.statements[i].cell_lines[line - 1].rstrip()
        last = span.end_col_offset if span.end_lineno == line else None
        # The parser counts bytes.
        start, end = (
            len(text.encode()[:n].decode(errors="ignore")) for n in (span.col_offset, last)
        )
        cell = program.cell_of[i]
        return Pointer(cell=cell, line=line, text=text, start=start, end=end, evidence=evidence)


@contextmanager
def quietly() -> Iterator[None]:
    with redirect_stdout(Printed()), redirect_stderr(Printed()), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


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
