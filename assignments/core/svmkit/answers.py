"""Call a student's answer, and turn whatever happens into an Outcome."""

import io
import linecache
import traceback
import warnings
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from .causes import cause_of
from .libraries import is_own, library_of
from .outcomes import Missing, Outcome, Raised, Returned
from .plain import MOST_NUMBERS, plain, size

MOST_PRINTED = 1000
ADVICE = {
    SystemExit: "\nYour code called exit(). Return a value instead.",
    RecursionError: "\nThe recursion never ends.",
    MemoryError: "\nYour code ran out of memory. Does something grow without end?",
    EOFError: "\nNobody is there to answer input() during grading.",
}


class Printed(io.StringIO):
    """Keeps the start of what is printed."""

    def write(self, text: str) -> int:
        room = MOST_PRINTED - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else text[:room] + "\n… (output cut short)")
        return len(text)


class UngradableError(Exception):
    pass


class Answers:
    """The answers in a notebook's namespace."""

    ON_INTERRUPT = "You stopped it there. Does it ever end?"

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace

    def start(self, label: str) -> None:
        """Begin a case."""

    def is_defined(self, name: str) -> bool:
        return name in self.namespace

    def answer(self, name: str) -> Any:
        """The value of that name, or a Missing."""
        if name not in self.namespace:
            return Missing(f"{name} is not defined. Run the cell that defines it.")
        if library := library_of(self.namespace[name], name):
            return Missing(
                f"{name} is {library}'s here, and only your own counts. Import theirs under "
                f"another name, as in `import {name} as their_{name}`, and run your cell again."
            )
        return self.namespace[name]

    def outcome(self, name: str, calls: list[list[Any]]) -> Outcome:
        """What the function `name` returns for each call, or with no calls, its value.

        The answer may change the arguments, so pass a copy.
        """
        answer, printed = self.answer(name), Printed()
        if isinstance(answer, Missing):
            return answer
        if calls and not callable(answer):
            return Missing(f"{name} should be a function, but it is {answer!r:.80}.")
        try:
            with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
                warnings.simplefilter("ignore")  # whatever the notebook has asked for
                values = [_returned(self.call(answer, args)) for args in calls]
                values = values or [_returned(answer)]
        except BaseException as error:
            raised = self.explain(error)
            return Raised(raised.message, raised.cause, printed.getvalue())
        return Returned(values if len(calls) > 1 else values[0], printed.getvalue())

    def call(self, function: Any, args: list[Any]) -> Any:
        return function(*args)

    def place(self, filename: str, line: int) -> str:
        return f"Line {line} of its cell"

    def explain(self, error: BaseException) -> Raised:
        """The student's own lines of the traceback, and the error."""
        if isinstance(error, UngradableError):
            return Raised(str(error))
        lines = []
        for frame, line in traceback.walk_tb(error.__traceback__):
            filename = frame.f_code.co_filename
            if frame.f_globals is self.namespace:
                place = self.place(filename, line)
            elif is_own(frame.f_globals) and filename.endswith(".py"):
                place = f"{Path(filename).name}, line {line}"
            else:
                continue
            lines.append(f"{place}: {linecache.getline(filename, line).strip():.200}")
        try:
            summary = f"{type(error).__name__}: {error!s:.500}".removesuffix(": ")
        except Exception:
            summary = type(error).__name__
        advice = next((text for kind, text in ADVICE.items() if isinstance(error, kind)), "")
        message = "\n".join([*list(dict.fromkeys(lines))[-4:], summary + advice])
        return Raised(message, cause_of(error))


def _returned(value: Any) -> Any:
    try:
        if size(value := plain(value)) > MOST_NUMBERS:
            raise ValueError("it is far too large")
        return value
    except (ValueError, TypeError, OverflowError) as error:
        raise UngradableError(f"The result cannot be checked: {error!s:.200}.") from None
