"""Run an answer once with a probe round each expression, to learn the shapes of their values."""

import ast
from contextlib import ExitStack, suppress
from typing import Any

import numpy as np

from .nodes import call, located, name
from .steps import OutOfSteps, Steps
from .subject import Subject

PROBE = "__probe__"
MOST_LINES = 600  # a loop's first rounds show all that it has to show


def survey(subject: Subject, calls: list[list[Any]]) -> None:
    """It also gets the answer's imports out of the way, so that they are no part of its cost."""
    sites = [(code, site) for code in subject.codes.values() for site in code.quantities]

    def probe(number: int, value: Any) -> Any:
        code, site = sites[number]
        if isinstance(value, int | float | np.generic | np.ndarray):
            code.shapes.setdefault(site.node, getattr(value, "shape", ()))
        return value

    namespace = subject.run.namespace
    namespace[PROBE] = probe
    with suppress(Exception, SystemExit, OutOfSteps):
        with ExitStack() as stack:
            for number, (_, site) in enumerate(sites):
                probed = call(name(PROBE), ast.Constant(number), site.node)
                stack.enter_context(site.slot.holding(located(probed, site.node)))
            changed = {i: subject.compiled(i) for i in subject.codes}
        subject.result(calls, None, Steps(namespace, MOST_LINES, in_libraries=False), changed)
