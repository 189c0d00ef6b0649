"""Made-up students' notebooks, for the demo, the tests and the benchmark."""

import copy
import re
from collections.abc import Callable, Mapping
from typing import Any

from nbformat import NotebookNode

from ..kit.plain import plain
from ..stored import Release
from .freeze import value_of
from .lab import Lab
from .pipeline import as_typed
from .source import standalone


def source_of(release: Release, name: str, function: Callable[..., Any]) -> str:
    """A declared right answer or mistake, as the cell that a student would have written."""
    exercise = next(e for e in release.exercises if e.name == name)
    if exercise.is_function:
        return standalone(function, name)
    return f"{name} = {as_typed(plain(value_of(exercise, function)))!r}"


def declared_sources(lab: Lab, release: Release) -> tuple[dict[str, dict[str, str]], ...]:
    """Each exercise's other right answers, and its mistakes, by name."""
    rights, mistakes = {}, {}
    for name in (exercise.name for exercise in release.exercises):
        declared = lab.exercises[name]
        rights[name] = {f.__name__: source_of(release, name, f) for f in declared.rights}
        mistakes[name] = {
            k: source_of(release, name, m.function) for k, m in declared.mistakes.items()
        }
    return rights, mistakes


def answered(solutions: NotebookNode, answers: Mapping[str, str]) -> NotebookNode:
    """The solved notebook, with these sources in place of its own answers."""
    notebook = copy.deepcopy(solutions)
    for cell in notebook.cells:
        if cell.cell_type == "code" and "SOLUTION" in cell.source:
            for name, source in answers.items():
                if re.search(rf"^(def {name}\(|{name} =)", cell.source, re.MULTILINE):
                    cell.source = source
    return notebook
