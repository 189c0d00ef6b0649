"""The answers in a student's live kernel, and the code that made them."""

import ast
import inspect
import warnings
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from textwrap import dedent
from typing import Any

from svmkit.notebook.dependencies import last_definition, used_by
from svmkit.notebook.old_numpy import old_idioms
from svmkit.notebook.program import Program

from .answers import Answers
from .causes import has_all_of_numpy
from .checking import Checked, Objection, check_answer
from .edition import Edition
from .plain import encode
from .questions import Autograded
from .receipts import Receipt, fingerprint, loaded_versions
from .usage import usage_of
from .variants import ASK_FOR_ID, ID, tidy_id

AS_A_SCALAR = "Conversion of an array with ndim > 0 to a scalar"  # NumPy's warning, before 2.4


class Kernel(Answers):
    def __init__(self, namespace: dict[str, Any], edition: Edition) -> None:
        super().__init__(namespace)
        self.student_id = tidy_id(namespace.get(ID)) if edition.needs_an_id else ""
        self.edition = edition.for_student(self.student_id)
        self.shell = namespace["get_ipython"]() if "get_ipython" in namespace else None
        self._array_as_scalar = False

    def check(self, question: Autograded) -> Checked:
        self._array_as_scalar = False
        checked = check_answer(question, self, self.edition)
        if self.edition.varies(question.name) and not self.student_id:
            return replace(checked, objection=Objection("there is no student id", ASK_FOR_ID))
        advice = self._old_idioms(question.name)
        if self._array_as_scalar:
            advice.append("use .item() to turn an array of one entry into a number")
        if not advice:
            return checked
        warning = f"This may fail on the grader's NumPy, which is newer: {'; '.join(advice)}."
        return replace(checked, warnings=(*checked.warnings, warning))

    def receipt(self, checked: Checked) -> Receipt:
        question = checked.trial.question
        return Receipt(
            exercise=question.name,
            cases=fingerprint(question),
            passed=checked.passed_parts,
            code=self._code(question.name),
            versions=loaded_versions(),
            value="" if checked.secret is None else encode(checked.secret).decode(),
            student=self.student_id,
        )

    def call(self, function: Any, args: list[Any]) -> Any:
        with warnings.catch_warnings(record=True) as caught:
            warnings.filterwarnings("default", AS_A_SCALAR)
            result = function(*args)
        self._array_as_scalar |= any(AS_A_SCALAR in str(warning.message) for warning in caught)
        return result

    @cached_property
    def _history(self) -> Program:
        """Every cell that has been run, in that order."""
        cells = self.shell.history_manager.input_hist_raw if self.shell else []
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # the student has seen their SyntaxWarnings
            return Program(enumerate(cells))

    def _code(self, name: str) -> dict[str, str]:
        """The answer's definition, and those of the student's functions that it calls."""
        code = {}
        for i in self.definition(name):
            code[name] = self._history.statements[i].source
        for function in usage_of(self.answer(name)).functions:
            if function.__qualname__.isidentifier():
                with suppress(OSError, TypeError):  # it was made by exec, say
                    code[function.__qualname__] = inspect.getsource(function)
        return code

    def definition(self, name: str) -> list[int]:
        found = last_definition(name, self._history)
        return [i for i in found if not self._history.statements[i].names.stub]

    def _old_idioms(self, name: str) -> list[str]:
        statements = used_by(self.definition(name), self._history)
        trees: list[ast.AST] = [self._history.statements[i].node for i in statements]
        for function in usage_of(self.answer(name)).functions:
            with suppress(OSError, TypeError, SyntaxError):
                trees.append(ast.parse(dedent(inspect.getsource(function))))
            if has_all_of_numpy(function.__globals__):
                trees.append(ast.parse("from numpy import *"))
        return old_idioms(trees)
