"""Hosts our judge in `otter run`. otter's own kernel gets an empty notebook and an empty folder."""

import tempfile
from pathlib import Path
from typing import Any

from nbformat.v4 import new_notebook
from otter.plugins import AbstractOtterPlugin
from otter.test_files import GradingResults, TestCase
from otter.test_files.abstract_test import TestCaseResult
from otter.test_files.exception_test import ExceptionTestFile

from ..errors import UserError
from ..grading.result import GRADED, Answer, Result
from ..stored import open_release
from .single import grade_one

HARMLESS = '{"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}'


class Judge(AbstractOtterPlugin):  # type: ignore[misc]  # otter has no type information
    result: Result

    def before_grading(self, config: Any) -> None:
        """otter's first hook. It unpickles the submitted log next, so move everything now."""
        notebook = Path(self.submission_path)
        folder, source = notebook.parent, notebook.parents[1] / "source"
        aside = Path(tempfile.mkdtemp(dir=folder.parent))
        for path in folder.iterdir():
            path.rename(aside / path.name)
        (folder / "tests").mkdir()
        notebook.write_text(HARMLESS if notebook.suffix == ".ipynb" else "")
        self.result = grade_one(open_release(source), aside, [source / "release.json"])
        unsettled = [f"{n}: {a.unsettled}" for n, a in self.result.answers.items() if a.unsettled]
        # otter can only report a score, and its own kind of error is written down as 0.
        if self.result.status != GRADED:
            raise UserError(f"{self.result.status}: {self.result.reason}")
        if unsettled:
            raise UserError(f"needs review, in `svmlab grade`: {'; '.join(unsettled)}")

    def before_execution(self, submission: Any) -> Any:
        return new_notebook()

    def after_grading(self, results: GradingResults) -> None:
        # In place, since otter keeps its own reference.
        GradingResults.__init__(results, [_test_file(a) for a in self.result.answers.values()])


def _test_file(answer: Answer) -> Any:
    mark = answer.mark
    cases = [TestCase(part.name, "", True, part.points, None, None) for part in mark.parts]
    file = ExceptionTestFile(mark.name, mark.name, cases, all_or_nothing=False)
    file.test_case_results = [
        TestCaseResult(case, "passed" if part.passed else mark.only(part).feedback, part.passed)
        for case, part in zip(cases, mark.parts, strict=True)
    ]
    return file
