"""Call a student's answer, and turn whatever happens into plain data."""

import io
import linecache
import traceback
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

from .plain import MOST_NUMBERS, plain, size

MOST_PRINTED = 1000


@dataclass
class Outcome:
    value: Any = None
    error: str = ""
    printed: str = ""


class Printed(io.StringIO):
    """Keeps the start of what is printed."""

    def write(self, text: str) -> int:
        room = MOST_PRINTED - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else text[:room] + "\n… (output cut short)")
        return len(text)


class Answers:
    """The answers in a notebook's namespace."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace

    def outcome(self, name: str, calls: list[list[Any]]) -> Outcome:
        """What the function `name` returns for each call, or with no calls, its value."""
        if name not in self.namespace:
            return Outcome(error=self.missing(name))
        answer, printed = self.namespace[name], Printed()
        if calls and not callable(answer):
            return Outcome(error=f"{name} should be a function, but it is {answer!r:.80}.")
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                values = [_returned(self.call(answer, args)) for args in calls]
                values = values or [_returned(answer)]
        except BaseException as error:
            return Outcome(error=self.explain(error), printed=printed.getvalue())
        return Outcome(values if len(calls) > 1 else values[0], printed=printed.getvalue())

    def call(self, function: Any, args: list[Any]) -> Any:
        return function(*plain(args))  # a copy, since answers may change their arguments

    def missing(self, name: str) -> str:
        return f"{name} is not defined. Run the cell that defines it."

    def place(self, filename: str, line: int) -> str:
        return f"Line {line} of its cell"

    def explain(self, error: BaseException) -> str:
        """The student's own lines of the traceback, and the error."""
        lines = [
            f"{self.place(frame.f_code.co_filename, line)}: "
            f"{linecache.getline(frame.f_code.co_filename, line).strip():.200}"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_globals is self.namespace
        ]
        if isinstance(error, UngradableError):
            return str(error)
        try:
            summary = f"{type(error).__name__}: {error!s:.500}".removesuffix(": ")
        except Exception:
            summary = type(error).__name__
        advice = next((text for kind, text in ADVICE.items() if isinstance(error, kind)), "")
        return "\n".join([*list(dict.fromkeys(lines))[-4:], summary + advice])


class UngradableError(Exception):
    pass


ADVICE = {
    SystemExit: "\nYour code called exit(). Return a value instead.",
    RecursionError: "\nThe recursion never ends.",
    MemoryError: "\nYour code ran out of memory. Does something grow without end?",
    EOFError: "\nNobody is there to answer input() during grading.",
}


def _returned(value: Any) -> Any:
    try:
        if size(value := plain(value)) > MOST_NUMBERS:
            raise ValueError("it is far too large")
        return value
    except (ValueError, TypeError, OverflowError) as error:
        raise UngradableError(f"The result cannot be checked: {error!s:.200}.") from None
