"""`grader` in a student's notebook: the public checks, and handing in."""

import difflib
import os
import sys
import time
from copy import deepcopy
from dataclasses import replace
from textwrap import indent
from typing import Any

from .checking import Checked
from .display import Check, Prompt
from .edition import Edition
from .judge import Trial
from .kernel import Kernel
from .laws.checking import QUICK, THOROUGH, try_laws
from .laws.findings import Counterexample, Effort, Findings
from .marks import Mark
from .outcomes import Returned
from .plain import plain
from .pointing.live import pointing
from .questions import Autograded, Frozen, FunctionQuestion, SecretValue
from .receipts import Receipt, loaded_versions
from .runs.run import RERUNNING
from .variants import ASK_FOR_ID

SKIPPED = Check(passed_all=True, headline="Checks are skipped while a saved notebook is run again.")


class Grader:
    def __init__(self, lab: str, release: str = "") -> None:
        self._edition = Edition.of(lab)
        self._counterexamples: dict[str, Frozen] = {}  # the last that each answer failed on
        if release not in ("", self._edition.release) and RERUNNING not in os.environ:
            raise ValueError(
                "This notebook and the svmkit folder beside it come from different downloads. "
                "Unzip this term's download into a folder of its own, and work in its notebook."
            )

    def check(self, name: str, global_env: dict[str, Any] | None = None) -> Check:
        """Try the answer called `name` on the public cases, and on fresh draws of its laws."""
        if RERUNNING in os.environ:
            return SKIPPED
        namespace = sys._getframe(1).f_globals if global_env is None else global_env
        kernel = Kernel(namespace, self._edition)
        checked, seconds = _timed(kernel, _exercise(kernel, name))
        with pointing(kernel, checked) as wait_for_pointers:
            findings = self._laws(checked, kernel, THOROUGH, seconds)
            found = findings.counterexample
            picture = _picture(found) if found else b""
            pointers = [f"\n{pointer}" for pointer in wait_for_pointers()]
        lines = [self._details(checked, findings), *pointers, findings.remark, *_warnings(checked)]
        return Check(
            passed_all=checked.passed and not found,
            headline=_headline(checked, found),
            details="\n".join(filter(None, lines)).strip(),
            inputs=_inputs(checked.trial, found),
            receipts=(kernel.receipt(checked),),
            picture=picture,
        )

    def show(self, name: str) -> Prompt:
        """Your own version of the question or text called `name`."""
        student = Kernel(sys._getframe(1).f_globals, self._edition).student_id
        if not student:
            return Prompt(f"**{ASK_FOR_ID}** Then run this one again.")
        receipt = Receipt(
            exercise="", cases="", passed=(), code={}, versions=loaded_versions(), student=student
        )
        return Prompt(self._edition.prompt(name, student), receipt)

    def example(self, name: str) -> Frozen | None:
        """The first public case of an exercise, or None while that waits for your student id."""
        kernel = Kernel(sys._getframe(1).f_globals, self._edition)
        case = _exercise(kernel, name).cases[0]
        return None if kernel.edition.varies(name) and not kernel.student_id else deepcopy(case)

    def typeset(self, name: str, *steps: Any) -> Prompt:
        """The derivation called `name` as mathematics, with a verdict on each line.

        While it is unfinished, pass its steps so far. The last of them is shown.
        """
        if RERUNNING in os.environ:
            return Prompt(SKIPPED.headline)
        from .derivation import typeset

        namespace = sys._getframe(1).f_globals
        kernel = Kernel(namespace, self._edition)
        case = _exercise(kernel, name).cases[-1]
        if "derivation" not in case.facts:
            raise ValueError(f"{name} is not a derivation. Try grader.check({name!r}).")
        if kernel.edition.varies(name) and not kernel.student_id:
            return Prompt(f"**{ASK_FOR_ID}** Then run this one again.")
        shown = slice(len(steps) - 1, len(steps)) if steps else slice(None)
        return Prompt(typeset(steps or namespace.get(name), case, shown))

    def check_all(self) -> Check:
        """One line for each exercise."""
        if RERUNNING in os.environ:
            return SKIPPED
        kernel = Kernel(sys._getframe(1).f_globals, self._edition)
        checks, lines, passed = [], [], 0
        for exercise in kernel.edition.exercises.values():
            checked, seconds = _timed(kernel, exercise)
            findings = self._laws(checked, kernel, QUICK, seconds)
            checks.append(checked)
            lines += [_headline(checked, findings.counterexample), *_warnings(checked)]
            passed += checked.passed and not findings.counterexample
        return Check(
            passed_all=passed == len(checks),
            headline=f"{passed} of {len(checks)} exercises pass their checks here.",
            details="\n".join(lines),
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

    def _laws(self, checked: Checked, kernel: Kernel, effort: Effort, seconds: float) -> Findings:
        question = checked.trial.question
        if effort is QUICK and not checked.passed:
            return Findings()
        earlier = self._counterexamples.get(question.label)
        findings = try_laws(checked, kernel, effort, seconds=seconds, earlier=earlier)
        if findings.counterexample and findings.counterexample.is_fair:
            self._counterexamples[question.label] = findings.counterexample.case
        return findings

    def _details(self, checked: Checked, findings: Findings) -> str:
        question, mark = checked.trial.question, checked.trial.mark()
        if not checked.defined:
            return "Run the cell that defines it. After a restart, run every cell above this one."
        if not mark.answered and isinstance(question, FunctionQuestion):
            advice = "Fill it in and run its cell. If you have written it, is a `return` missing?"
            return advice + _printed(checked.trial)
        if not mark.answered:
            return "Fill it in and run its cell."
        if checked.objection:
            return checked.objection.advice
        if findings.counterexample:
            return _with_counterexample(checked.trial, mark, findings.counterexample)
        if not mark.passed:
            return mark.feedback
        if isinstance(question, SecretValue):
            return "Only its form is checked here. It is marked on hand-in."
        lines = []
        if question.laws:
            fresh = f", and {findings.draws} fresh ones" if findings.draws else ""
            frozen = sum(bool(case.law) for case in question.cases)
            lines.append(f"These laws held on {frozen} fixed draws{fresh}:")
            lines += [f"  {law.name}: {law.statement}" for law in question.laws]
        if hidden := self._edition.hidden[question.label]:
            lines.append(f"{hidden} hidden cases remain: they are run when you hand in.")
        return "\n".join(lines)


def _exercise(kernel: Kernel, name: str) -> Autograded:
    exercises = kernel.edition.exercises
    if name not in exercises:
        nearest = difflib.get_close_matches(name, exercises, n=1, cutoff=0)[0]
        raise ValueError(f"There is no exercise named {name!r}. Did you mean {nearest!r}?")
    return exercises[name]


def _timed(kernel: Kernel, question: Autograded) -> tuple[Checked, float]:
    start = time.perf_counter()
    return kernel.check(question), time.perf_counter() - start


def _headline(checked: Checked, found: Counterexample | None) -> str:
    if not (found and checked.passed):
        return checked.headline
    return f"✗ {found.question.name}: fails on a fresh draw of the law “{found.case.law}”"


def _with_counterexample(trial: Trial, mark: Mark, found: Counterexample) -> str:
    """The feedback on the author's cases, and then the one small case for the laws."""
    question = trial.question.keeping_laws(())
    numbers = range(len(question.cases))  # the laws' draws came last
    ordinary = Trial.of(question, {i: trial.outcomes[i] for i in numbers}).mark()
    feedback = replace(mark, parts=ordinary.parts).feedback.strip()
    return f"{feedback}\n\n{found}".strip()


def _inputs(trial: Trial, found: Counterexample | None) -> dict[str, Any]:
    """Of the first failing case that is shown."""
    failed = [trial.question.cases[i] for i, failure in trial.verdicts.items() if failure]
    if found:
        failed = [*(case for case in failed if not case.law), found.case]
    return dict(plain(failed[0].arguments)) if failed else {}


def _picture(found: Counterexample) -> bytes:
    from .laws.picture import png

    return png(found)


def _printed(trial: Trial) -> str:
    outcome = trial.outcomes[0]
    if isinstance(outcome, Returned) and outcome.printed.strip():
        return "\nIt printed:\n" + indent(outcome.printed.rstrip(), "  ")
    return ""


def _warnings(checked: Checked) -> list[str]:
    return [f"Warning: {warning}" for warning in checked.warnings]
