"""`grader` in a student's notebook: the public checks, and handing in."""

import difflib
import os
import sys
from typing import Any

from .checking import Checked
from .display import Check
from .edition import Edition
from .kernel import Kernel
from .plain import plain
from .questions import FunctionQuestion, SecretValue
from .runs.run import RERUNNING

SKIPPED = Check(passed_all=True, headline="Checks are skipped while a saved notebook is run again.")


class Grader:
    def __init__(self, lab: str, release: str = "") -> None:
        self._edition = Edition.of(lab)
        if release not in ("", self._edition.release) and RERUNNING not in os.environ:
            raise ValueError(
                "This notebook and the svmkit folder beside it come from different downloads. "
                "Unzip this term's download into a folder of its own, and work in its notebook."
            )

    def check(self, name: str, global_env: dict[str, Any] | None = None) -> Check:
        """Try the answer called `name` on the public cases."""
        if RERUNNING in os.environ:
            return SKIPPED
        exercises = self._edition.exercises
        if name not in exercises:
            nearest = difflib.get_close_matches(name, exercises, n=1, cutoff=0)[0]
            raise ValueError(f"There is no exercise named {name!r}. Did you mean {nearest!r}?")
        namespace = sys._getframe(1).f_globals if global_env is None else global_env
        kernel = Kernel(namespace, self._edition)
        checked = kernel.check(exercises[name])
        failed = [exercises[name].cases[i] for i, v in checked.trial.verdicts.items() if v]
        return Check(
            passed_all=checked.passed,
            headline=checked.headline,
            details="\n".join([self._details(checked), *_warnings(checked)]).strip(),
            inputs=plain(failed[0].arguments) if failed else {},
            receipts=(kernel.receipt(checked),),
        )

    def check_all(self) -> Check:
        """One line for each exercise."""
        if RERUNNING in os.environ:
            return SKIPPED
        kernel = Kernel(sys._getframe(1).f_globals, self._edition)
        checks = [kernel.check(exercise) for exercise in self._edition.exercises.values()]
        passed = sum(checked.passed for checked in checks)
        return Check(
            passed_all=passed == len(checks),
            headline=f"{passed} of {len(checks)} exercises pass their checks here.",
            details="\n".join(line for c in checks for line in (c.headline, *_warnings(c))),
            receipts=tuple(map(kernel.receipt, checks)),
        )

    def export(self, notebook: str | None = None, *, anyway: bool = False) -> Check:
        """Save the notebook, zip it with the files that it needs, and try that zip afresh.

        With `anyway`, a zip that loses marks replaces an earlier one.
        """
        if RERUNNING in os.environ:
            return SKIPPED
        from .handin.export import export

        return export(Kernel(sys._getframe(1).f_globals, self._edition), notebook, anyway=anyway)

    def _details(self, checked: Checked) -> str:
        question, mark = checked.trial.question, checked.trial.mark()
        if not checked.defined:
            return "Run the cell that defines it. After a restart, run every cell above this one."
        if not mark.answered and isinstance(question, FunctionQuestion):
            return "Fill it in and run its cell. If you have written it, is a `return` missing?"
        if not mark.answered:
            return "Fill it in and run its cell."
        if checked.objection:
            return checked.objection.advice
        if not mark.passed:
            return mark.feedback
        if isinstance(question, SecretValue):
            return "Only its form is checked here. It is marked on hand-in."
        hidden = self._edition.hidden[question.name]
        return f"{hidden} hidden cases remain: they are run when you hand in." if hidden else ""


def _warnings(checked: Checked) -> list[str]:
    return [f"Warning: {warning}" for warning in checked.warnings]
