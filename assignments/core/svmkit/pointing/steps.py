"""Measure work in steps and not in seconds, so that a loop is cut at the same place everywhere."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any


class OutOfSteps(BaseException):
    pass


class Steps:
    """A step is a line of the notebook's code, or a call of any function written in Python."""

    def __init__(self, namespace: dict[str, Any], most: int, *, in_libraries: bool = True) -> None:
        self.namespace, self.most, self.in_libraries = namespace, most, in_libraries
        self.taken = 0
        self.lines: set[int] = set()  # the numbers of those that ran

    def run(self, function: Callable[..., Any], *args: Any) -> Any:
        before = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            return function(*args)
        finally:
            sys.settrace(before)

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        if frame.f_globals is self.namespace:
            return self._on_line
        self.taken += self.in_libraries
        if self.taken > self.most:
            raise OutOfSteps
        return None

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.taken += 1
        self.lines.add(frame.f_lineno)
        if self.taken > self.most:
            raise OutOfSteps
        return self._on_line
