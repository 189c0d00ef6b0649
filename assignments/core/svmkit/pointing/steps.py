"""Measure work in steps and not in seconds, so that a loop is cut at the same place everywhere."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

Line = tuple[str, int]  # a file's name, and a number


class OutOfSteps(BaseException):
    pass


class Steps:
    """A step is a line of the notebook's code, or a call of any function written in Python."""

    def __init__(self, namespace: dict[str, Any], most: int, *, in_libraries: bool = True) -> None:
        self.namespace, self.most, self.in_libraries = namespace, most, in_libraries
        self.taken = 0
        self._tracer = self._on_line

    def run(self, function: Callable[..., Any], *args: Any) -> Any:
        before = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            return function(*args)
        finally:
            sys.settrace(before)

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        if frame.f_globals is self.namespace:
            return self._tracer
        self.taken += self.in_libraries
        if self.taken > self.most:
            raise OutOfSteps
        return None

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.taken += 1
        if self.taken > self.most:
            raise OutOfSteps
        return self._tracer


class Coverage(Steps):
    """Also notes the lines that run."""

    def __init__(self, namespace: dict[str, Any], most: int) -> None:
        super().__init__(namespace, most)
        self.lines: set[Line] = set()

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.lines.add((frame.f_code.co_filename, frame.f_lineno))
        return super()._on_line(frame, event, arg)
