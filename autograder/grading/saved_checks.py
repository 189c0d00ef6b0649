"""Compare what failed here with what the student's own checks showed."""

import platform
from contextlib import suppress
from functools import cache, cached_property
from importlib.metadata import PackageNotFoundError, version

import msgspec
import numpy as np

from ..intake.choosing import own_code
from ..intake.notebooks import Notebook
from ..kit.judge import Trial
from ..kit.libraries import distribution
from ..kit.outcomes import Returned
from ..kit.plain import NotPlainError, decode_untrusted
from ..kit.questions import SecretValue
from ..kit.receipts import LIBRARIES, Receipt, fingerprint, receipts_in
from ..model.doubts import PassedForStudent
from ..model.release import Release
from ..notebook.definitions import defined_in

MOST_FOR_ONE = 5  # receipts, for an exercise
MOST_NAMES = 50  # in a receipt


class SavedChecks:
    """Nothing is read until an answer has failed."""

    def __init__(self, saved: bytes, notebook: Notebook, release: Release) -> None:
        self.saved, self.notebook, self.release = saved, notebook, release

    def promise(self, trial: Trial) -> PassedForStudent | None:
        """A check that passed, on code that was handed in, where that answer fails here."""
        for receipt in self._promising(trial):
            if not self._is_replaced(receipt):
                # Whether a secret value in a receipt is right must not show before the marks do.
                in_public = _broken_promise(receipt, trial)
                return PassedForStudent(receipt, our_versions(), in_public=in_public)
        return None

    def passed_on_other_code(self, trial: Trial) -> bool:
        return any(map(self._is_replaced, self._promising(trial)))

    def ids(self) -> set[str]:
        """The student ids that were in force when something was checked or shown."""
        return {receipt.student[:200] for receipt in self._receipts if receipt.student}

    def had_our_numpy(self) -> bool:
        theirs = {_minor(receipt.versions.get("numpy", "")) for receipt in self._receipts}
        return theirs == {_minor(np.__version__)}

    def _promising(self, trial: Trial) -> list[Receipt]:
        question = trial.question
        own = [receipt for receipt in self._receipts if receipt.exercise == question.name]
        same = [
            receipt for receipt in own[-MOST_FOR_ONE:] if receipt.cases == fingerprint(question)
        ]
        broken = [receipt for receipt in same if _broken_promise(receipt, trial)]
        return broken + [receipt for receipt in same if _shows_a_better_value(receipt, trial)]

    def _is_replaced(self, receipt: Receipt) -> bool:
        """Whether the student has since rewritten some of the code that was checked."""
        return any(
            name in self._defined and _tidied(source) not in self._code
            for name, source in list(receipt.code.items())[:MOST_NAMES]
        )

    @cached_property
    def _receipts(self) -> list[Receipt]:
        return saved_receipts(self.saved)

    @cached_property
    def _code(self) -> str:
        modules = [data for name, data in self.notebook.beside.items() if name.endswith(".py")]
        texts = [data.decode(errors="replace") for data in modules]
        return _tidied("\n".join([own_code(self.notebook, self.release.cells), *texts]))

    @cached_property
    def _defined(self) -> set[str]:
        return defined_in(self._code)


@cache
def our_versions() -> dict[str, str]:
    versions = {"python": platform.python_version()}
    for library in LIBRARIES:
        with suppress(PackageNotFoundError):
            versions[library] = version(distribution(library))
    return versions


def saved_receipts(notebook: bytes) -> list[Receipt]:
    found = []
    for fields in receipts_in(notebook):
        with suppress(msgspec.ValidationError, UnicodeError):
            found.append(msgspec.json.decode(msgspec.json.encode(fields), type=Receipt))
    return found


def _broken_promise(receipt: Receipt, trial: Trial) -> bool:
    parts = trial.mark(hidden=False).parts
    return any(part.name in receipt.passed for part in parts if not part.passed)


def _shows_a_better_value(receipt: Receipt, trial: Trial) -> bool:
    """The check of a secret value passes on any well-formed one, so compare the values."""
    question = trial.question
    if not isinstance(question, SecretValue):
        return False
    try:
        seen = Returned(decode_untrusted(receipt.value.encode()))
    except NotPlainError:
        return False
    theirs = Trial.of(question, dict.fromkeys(range(len(question.cases)), seen))
    return theirs.mark().score > trial.mark().score


def _tidied(code: str) -> str:
    """Without trailing spaces or empty lines."""
    return "".join(f"{line.rstrip()}\n" for line in code.splitlines() if line.strip())


def _minor(number: str) -> tuple[str, ...]:
    return tuple(number.split(".")[:2])
