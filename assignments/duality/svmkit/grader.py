"""`grader` in a student's notebook: the public checks, and handing in."""

import difflib
import sys
import time
import warnings
from dataclasses import dataclass
from html import escape
from pathlib import Path
from textwrap import indent
from typing import Any

from . import handin
from .calls import Answers, Outcome
from .frozen import Exercise
from .judge import Mark, mark, verdict
from .libraries import is_permitted, used_by
from .plain import decode, plain


@dataclass(repr=False)
class Check:
    """What `grader.check` found. `inputs` holds the arguments of the first failing case."""

    passed_all: bool
    headline: str
    details: str
    inputs: dict[str, Any]

    def __repr__(self) -> str:
        return f"{self.headline}\n{indent(self.details, '  ')}".rstrip()

    def _repr_html_(self) -> str:
        colour = "#0072b2" if self.passed_all else "#d55e00"
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left: 4px solid {colour}; '
            f'padding: 4px 12px"><b>{escape(self.headline)}</b>'
            f'<pre style="white-space: pre-wrap; word-break: normal; margin: 4px 0 0">'
            f"{escape(self.details)}</pre></div>"
        )


class Grader:
    def __init__(self, lab: str) -> None:
        public = decode((Path(__file__).parent / f"{lab}.json").read_bytes())
        self.lab = lab
        self._written: list[str] = public["written"]
        self._libraries: list[str] = [*public["libraries"], "IPython"]
        self._hidden: dict[str, int] = public["hidden"]
        self._exercises = {e["name"]: Exercise.from_fields(e) for e in public["exercises"]}

    def check(self, name: str, global_env: dict[str, Any] | None = None) -> Check:
        """Try the answer called `name` on the public cases."""
        if name not in self._exercises:
            nearest = difflib.get_close_matches(name, self._exercises, n=1, cutoff=0)[0]
            raise ValueError(f"There is no exercise named {name!r}. Did you mean {nearest!r}?")
        return self._check(name, sys._getframe(1).f_globals if global_env is None else global_env)

    def check_all(self) -> Check:
        """One line for each exercise."""
        return self._summary(sys._getframe(1).f_globals)

    def export(self, notebook: str | None = None) -> Check:
        """Say what is answered, and zip the saved notebook for handing in."""
        namespace = sys._getframe(1).f_globals
        summary = self._summary(namespace)
        ready, headline, lines = handin.export(
            self.lab, list(self._exercises), self._written, namespace, notebook
        )
        details = "\n".join([summary.details, *lines, "", summary.headline])
        return Check(ready, headline, details, {})

    def _summary(self, namespace: dict[str, Any]) -> Check:
        checks = [self._check(name, namespace) for name in self._exercises]
        passed = sum(check.passed_all for check in checks)
        headline = f"{passed} of {len(checks)} exercises pass their checks here."
        return Check(passed == len(checks), headline, "\n".join(c.headline for c in checks), {})

    def _check(self, name: str, namespace: dict[str, Any]) -> Check:
        exercise, answers = self._exercises[name], Answers(namespace)
        outcomes, verdicts, slowest, stopped = {}, {}, 0.0, False
        for i, case in enumerate(exercise.cases):
            start = time.perf_counter()
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                outcome = answers.outcome(name, case.calls)
            if stopped := outcome.error.endswith("KeyboardInterrupt"):
                outcome = Outcome(error=outcome.error + "\nYou stopped it there. Does it ever end?")
            outcomes[i], verdicts[i] = outcome, verdict(exercise, case, outcome)
            if stopped:
                break
            if i:  # the first call may be busy importing
                slowest = max(slowest, time.perf_counter() - start)
        result = mark(exercise, outcomes, verdicts, hidden=False)
        if slowest > exercise.seconds / 2:
            result.notes.append(
                f"One call took {slowest:.1f} s. Grading may stop a call at {exercise.seconds:g} s."
            )
        if barred := [m for m in used_by(name, namespace) if not is_permitted(m, self._libraries)]:
            details = f"Grading permits only the standard library and {', '.join(self._libraries)}."
            return Check(False, f"✗ {name}: it uses {', '.join(sorted(barred))}", details, {})
        failed = next((i for i, failure in verdicts.items() if failure), None)
        inputs = {} if failed is None else plain(exercise.cases[failed].arguments)
        return Check(result.passed, *self._words(exercise, result), inputs)

    def _words(self, exercise: Exercise, result: Mark) -> tuple[str, str]:
        name, hidden = exercise.name, self._hidden[exercise.name]
        if not result.answered:
            advice = " If you have written it, is a `return` missing?" * exercise.is_function
            return f"○ {name}: not answered yet", f"Fill it in and run its cell.{advice}"
        if not result.passed:
            good = sum(part.passed for part in result.parts)
            count = f"{good} of {len(result.parts)} parts pass" if good else "not right yet"
            return f"✗ {name}: {count}", result.feedback
        if exercise.format_judge:
            return f"✓ {name}: answered", "Only its form is checked here. It is marked on hand-in."
        remaining = f"{hidden} hidden cases remain: they are run when you hand in."
        details = [remaining] * bool(hidden) + result.notes
        return f"✓ {name}: passes every public check", "\n".join(details)
