"""Undo what a few hundred more calls of an answer would leave behind in the notebook."""

import random
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np

from ..usage import usage_of


@contextmanager
def leaving_no_trace(answer: Any, shell: Any) -> Iterator[None]:
    """Put back the random state and the variables that the answer names, and hide its plots."""
    usage = usage_of(answer)
    with ExitStack() as undo:
        for generator in (random, np.random):
            _keep(generator, undo)
        for scope in {id(f.__globals__): f.__globals__ for f in usage.functions}.values():
            for name in usage.words:
                if name in scope:
                    undo.callback(scope.__setitem__, name, scope[name])
                    _keep(scope[name], undo)
                else:
                    undo.callback(scope.pop, name, None)
        if shell:
            from IPython.utils.capture import capture_output

            undo.enter_context(capture_output(stdout=False, stderr=False))
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            undo.callback(_close_figures, pyplot, pyplot.get_fignums())
        yield


def _keep(value: Any, undo: ExitStack) -> None:
    """Arrange to restore, in place, what the value now holds."""
    if value is random or type(value) is random.Random:
        undo.callback(value.setstate, value.getstate())
    elif value is np.random or type(value) is np.random.RandomState:
        undo.callback(value.set_state, value.get_state(legacy=False))
    elif type(value) is np.random.Generator:
        undo.callback(setattr, value.bit_generator, "state", value.bit_generator.state)
    elif type(value) is np.ndarray and value.flags.writeable:
        undo.callback(np.copyto, value, value.copy())
    elif isinstance(value, list):
        undo.callback(value.__setitem__, slice(None), value.copy())
    elif isinstance(value, dict | set) and "__builtins__" not in value:
        undo.callback(value.update, value.copy())
        undo.callback(value.clear)  # callbacks run last to first


def _close_figures(pyplot: Any, kept: list[int]) -> None:
    for number in set(pyplot.get_fignums()) - set(kept):
        pyplot.close(number)
