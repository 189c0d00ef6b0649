"""Draw a law's cases with Hypothesis, and shrink one that fails.

Cases come from random bytes, by `fuzz_one_input`. Hypothesis's own generator mixes in constants
from whichever modules are loaded, so a seed would not fix its draws.
"""

import inspect
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import hypothesis
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.errors import Flaky

from ..cases import frozen
from ..questions import Autograded, Frozen, Law

BYTES = 4096  # for one draw
MOST_REJECTED = 300  # in a row


class NoDrawsError(ValueError):
    pass


class _FailedError(Exception):
    pass


class Source:
    """One law's cases. `small` asks for those that it keeps for showing a failure."""

    _case: Frozen  # the last that was drawn

    def __init__(self, question: Autograded, law: Law, seed: Any, *, small: bool = False) -> None:
        stated, parameters = law.judge.target, question.cases[0].names
        drawer = stated.small_cases if small else stated.cases
        if "example" in inspect.signature(drawer).parameters:
            drawer = partial(drawer, example=question.cases[0])

        @st.composite
        def cases(draw: st.DrawFn) -> Frozen:
            return replace(frozen(drawer(draw), law.part, parameters), public=True, law=law.name)

        @hypothesis.settings(
            database=InMemoryExampleDatabase(),
            phases=[hypothesis.Phase.reuse, hypothesis.Phase.shrink],
            deadline=None,
            derandomize=False,
            print_blob=False,
            report_multiple_bugs=False,
            suppress_health_check=list(hypothesis.HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        @hypothesis.given(cases())
        def test(case: Frozen) -> None:
            self._case = case
            if self._fails(case):
                raise _FailedError

        self.law = law
        self._test: Any = test
        self._random = Random(seed)
        self._bytes = b""
        self._fails: Callable[[Frozen], bool] = lambda case: False

    def draw(self) -> Frozen:
        for _ in range(MOST_REJECTED):
            self._bytes = self._random.randbytes(BYTES)
            if self._test.hypothesis.fuzz_one_input(self._bytes) is not None:
                return self._case
        raise NoDrawsError(f"the law {self.law.name} rejects nearly every draw")

    def shrink(self, fails: Callable[[Frozen], bool]) -> None:
        """Call `fails` on ever simpler versions of the last draw. The last to fail is simplest."""
        self._fails = fails
        with tempfile.TemporaryDirectory() as folder:
            set_hypothesis_home_dir(folder)  # for its caches, which would go beside the notebook
            try:
                try:
                    self._test.hypothesis.fuzz_one_input(self._bytes)
                except _FailedError:  # and so it is in the database, where the test starts from
                    with suppress(_FailedError, Flaky):
                        self._test()
            finally:
                set_hypothesis_home_dir(None)
                self._fails = lambda case: False


def draws(question: Autograded, law: Law, seed: Any) -> Iterator[Frozen]:
    """Cases without end. The same number, string or bytes as `seed` gives the same ones."""
    source = Source(question, law, seed)
    while True:
        yield source.draw()
