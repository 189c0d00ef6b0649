"""Hosts our judge in `otter run`. otter's own kernel gets an empty notebook and an empty folder."""

# otter imports this from inside the submission's folder, which may be on the path. So nothing that
# otter has not loaded already may be imported until the student's files have been moved.
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nbformat.v4 import new_notebook
from otter.plugins import AbstractOtterPlugin
from otter.test_files import GradingResults, TestCase
from otter.test_files.abstract_test import TestCaseResult
from otter.test_files.exception_test import ExceptionTestFile

if TYPE_CHECKING:
    from ..kit.marks import Mark

HARMLESS = '{"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}'


class Judge(AbstractOtterPlugin):  # type: ignore[misc]  # otter has no type information
    marks: list["Mark"]

    def before_grading(self, config: Any) -> None:
        """otter's first hook. It unpickles the submitted log next, so move everything now."""
        notebook = Path(self.submission_path)
        folder, source = notebook.parent, notebook.parents[1] / "source"
        aside = Path(tempfile.mkdtemp(dir=folder.parent))
        for path in folder.iterdir():
            path.rename(aside / path.name)
        (folder / "tests").mkdir()
        notebook.write_text(HARMLESS if notebook.suffix == ".ipynb" else "")

        from .single import settled_marks

        self.marks = settled_marks(source, aside)

    def before_execution(self, submission: Any) -> Any:
        return new_notebook()

    def after_grading(self, results: GradingResults) -> None:
        # In place, since otter keeps its own reference.
        GradingResults.__init__(results, list(map(_test_file, self.marks)))


def _test_file(mark: "Mark") -> Any:
    cases = [
        TestCase(
            name=part.name,
            body="",
            hidden=True,
            points=part.points,
            success_message=None,
            failure_message=None,
        )
        for part in mark.parts
    ]
    file = ExceptionTestFile(mark.name, mark.name, cases, all_or_nothing=False)
    file.test_case_results = [
        TestCaseResult(case, "passed" if part.passed else mark.only(part).feedback, part.passed)
        for case, part in zip(cases, mark.parts, strict=True)
    ]
    return file
