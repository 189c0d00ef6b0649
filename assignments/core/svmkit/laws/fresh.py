"""Try an answer's laws on fresh draws, and shrink a failure to a case that can be done by hand."""

import _thread
import secrets
import threading
import time
from contextlib import suppress

from ..answers import Answers
from ..judge import describe
from ..outcomes import Cause, Outcome, Raised
from ..plain import plain
from ..questions import Autograded, Frozen, Law
from .drawing import Source
from .findings import Counterexample, Effort, Findings

DRAWS = 100  # for each law, if there is time


class _Stop(BaseException):
    """No Exception, so that Hypothesis does not take it for a failure."""

    def __init__(self, remark: str = "") -> None:
        self.remark = remark


class Search:
    def __init__(
        self, question: Autograded, answers: Answers, effort: Effort, *, call_seconds: float
    ) -> None:
        self.question, self.answers, self.effort = question, answers, effort
        self.call_seconds = call_seconds  # after which a call is taken to be stuck
        self.draws = 0
        self.found: Counterexample | None = None

    def run(self, *, failing: bool, earlier: Frozen | None = None) -> Findings:
        """`failing` says that a frozen case fails. `earlier` failed the last check."""
        remark = ""
        try:
            self._search(failing, earlier)
        except _Stop as stop:
            remark = stop.remark
        except KeyboardInterrupt:
            remark = "You stopped the fresh draws."
        return Findings(draws=self.draws, counterexample=self.found, remark=remark)

    def _search(self, failing: bool, earlier: Frozen | None) -> None:
        # A rare failure must not seem mended just because the next draws missed it.
        if earlier and not failing and self._fails(earlier):
            return
        laws = self.question.laws
        if failing and self._shown_small(laws):
            return
        sources = [Source(self.question, law, secrets.randbits(64)) for law in laws]
        source = self._first_to_fail(sources)
        if not source or (not failing and self._shown_small([source.law])):
            return
        if not source.law.judge.target.small_cases:
            self._shrink(source)

    def _shown_small(self, laws: list[Law]) -> bool:
        """Try the cases that are fit only for an answer which is known to be wrong."""
        sources = [
            Source(self.question, law, secrets.randbits(64), small=True)
            for law in laws
            if law.judge.target.small_cases
        ]
        if source := self._first_to_fail(sources):
            self._shrink(source)
        return source is not None

    def _first_to_fail(self, sources: list[Source]) -> Source | None:
        deadline = time.perf_counter() + self.effort.drawing
        for _ in range(DRAWS):
            for source in sources:
                if self._fails(source.draw()):
                    return source
                self.draws += 1
            if time.perf_counter() > deadline:
                break
        return None

    def _shrink(self, source: Source) -> None:
        deadline = time.perf_counter() + self.effort.shrinking

        def fails(case: Frozen) -> bool:
            if time.perf_counter() > deadline:
                raise _Stop
            return self._fails(case)

        source.shrink(fails)

    def _fails(self, case: Frozen) -> bool:
        found = Counterexample.of(self.question, case, self._outcome(case))
        # A wrong value must not shrink into an error, which may be another fault.
        if not found or (self.found and self.found.returned and not found.returned):
            return False
        self.found = found
        return True

    def _outcome(self, case: Frozen) -> Outcome:
        stuck = threading.Event()

        def interrupt() -> None:
            stuck.set()
            _thread.interrupt_main()

        timer = threading.Timer(self.call_seconds, interrupt)
        outcome: Outcome = Raised("", Cause.INTERRUPT)
        with suppress(KeyboardInterrupt):
            try:
                if threading.current_thread() is threading.main_thread():
                    timer.start()
                outcome = self.answers.outcome(self.question.name, plain(case.calls))
            finally:
                timer.cancel()
                if timer.is_alive():
                    timer.join()
        if stuck.is_set():
            cause = f"The fresh draws stopped at a call that took over {self.call_seconds:.1f} s."
        elif isinstance(outcome, Raised) and outcome.cause is Cause.INTERRUPT:
            cause = "You stopped the fresh draws."
        else:
            return outcome
        raise _Stop("\n".join([f"{cause} Does your code ever end on this?", *describe(case)]))
