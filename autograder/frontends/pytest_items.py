"""One pytest item for each part of each exercise."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from ..errors import UserError
from ..formats.releases import open_release
from ..model.result import Graded, MarkedAnswer, Result
from .single import grade_one


class Grading:
    def __init__(self, config: pytest.Config) -> None:
        self.folder = Path(config.getoption("svmlab_release"))
        self.path = Path(config.getoption("svmlab_submission"))
        self.unconfined = config.getoption("svmlab_unconfined")
        self.result: Result | None = None
        if not self.path.exists():
            raise pytest.UsageError(f"{self.path} does not exist")
        try:
            self.release = open_release(self.folder)
        except UserError as error:
            raise pytest.UsageError(str(error)) from None

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> bool:
        """In place of the usual search, which would import test files that students sent."""
        lab = Lab.from_parent(
            session, name=self.release.name, nodeid=self.release.name, grading=self
        )
        session.items = list(session.genitems(lab))
        session.testscollected = len(session.items)
        session.config.hook.pytest_collection_modifyitems(
            session=session, config=session.config, items=session.items
        )
        session.config.hook.pytest_collection_finish(session=session)
        return True

    def graded(self) -> Result:
        if self.result is None:
            private = [self.folder / "autograder.zip", self.path]
            try:
                self.result = grade_one(self.release, self.path, private, self.unconfined)
            except UserError as error:
                pytest.exit(str(error), pytest.ExitCode.USAGE_ERROR)
        return self.result

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if not (result := self.result):
            return
        terminalreporter.section("svmlab")
        if not isinstance(result, Graded):
            terminalreporter.line(f"No score. {result.status.capitalize()}: {result.reason}")
            return
        for name, answer in result.answers.items():
            earned = f"{answer.mark.score:g} of {answer.mark.possible:g}"
            terminalreporter.line(f"{name}: {'needs review' if answer.doubt else earned}")
            if not answer.doubt:
                for law, held in answer.mark.laws.items():
                    terminalreporter.line(f"  {law}: {'holds' if held else 'broken'}")
        settled = [answer.mark for answer in result.answers.values() if not answer.doubt]
        score, possible = sum(m.score for m in settled), sum(m.possible for m in settled)
        so_far = " so far" if len(settled) < len(result.answers) else ""
        terminalreporter.line(f"Score{so_far}: {score:g} of {possible:g} autograded points")


class Lab(pytest.Collector):
    def __init__(self, *, grading: Grading, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.grading = grading

    def collect(self) -> Iterator["Part"]:
        for exercise in self.grading.release.exercises:
            for part in exercise.parts:
                name = f"{exercise.name}[{part}]"
                item = Part.from_parent(
                    self, name=name, grading=self.grading, which=(exercise.name, part)
                )
                laws = [law.name for law in exercise.laws if law.part == part]
                item.extra_keyword_matches.update(law.replace(" ", "_") for law in laws)  # for -k
                yield item


class Part(pytest.Item):
    def __init__(self, *, grading: Grading, which: tuple[str, str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.grading, (self.exercise, self.part) = grading, which

    def setup(self) -> None:
        """What is not the student's mark is an error, and not a failure."""
        if doubt := self._answer().doubt:
            pytest.fail(f"needs review: {doubt.reason}", pytrace=False)

    def _answer(self) -> MarkedAnswer:
        result = self.grading.graded()
        if not isinstance(result, Graded):
            pytest.fail(f"{result.status}: {result.reason}", pytrace=False)
        return result.answers[self.exercise]

    def runtest(self) -> None:
        mark = self._answer().mark
        part = next(part for part in mark.parts if part.name == self.part)
        score = part.points if part.passed else 0
        self.user_properties += [("score", score), ("possible", part.points)]
        for law, held in part.laws.items():
            self.user_properties.append((f"law: {law}", "holds" if held else "broken"))
        if not part.passed:
            pytest.fail(mark.only(part).feedback, pytrace=False)

    def reportinfo(self) -> tuple[str, None, str]:
        return self.grading.path.name, None, self.name
