"""Made-up students' notebooks, for the demo, the tests and the benchmark."""

import ast
import copy
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_output

from ..kit.plain import plain
from ..kit.questions import Autograded, FunctionQuestion
from ..kit.receipts import Receipt, fingerprint
from ..model.release import Release
from ..notebook.definitions import defined_in
from .handout import as_student_code
from .lab import Lab
from .markup import is_solution
from .notebooks import as_typed
from .pruning import pruned
from .reasoning import REASONING
from .trials import value_of

Sources = dict[str, dict[str, str]]  # by exercise, then by the name of the answer


def declared_sources(lab: Lab, release: Release) -> tuple[Sources, Sources]:
    """Each exercise's other right answers, and its mistakes."""
    rights, mistakes = {}, {}
    for exercise in release.exercises:
        own = lab.as_member(exercise.member) if exercise.member else lab
        declared = own.exercises[exercise.name]
        rights[exercise.name] = sources_of(exercise, declared.rights)
        mistakes[exercise.name] = sources_of(
            exercise, [known.function for known in declared.mistakes.values()]
        )
    return rights, mistakes


def sources_of(exercise: Autograded, functions: Iterable[Callable[..., Any]]) -> dict[str, str]:
    """By name. A function that another one made, as a family's are, has no source of its own."""
    return {
        function.__name__: source_of(exercise, function)
        for function in functions
        if not isinstance(exercise, FunctionQuestion) or "<locals>" not in function.__qualname__
    }


def source_of(exercise: Autograded, function: Callable[..., Any]) -> str:
    """A declared right answer or mistake, as the cell that a student would have written."""
    if not isinstance(exercise, FunctionQuestion):
        return f"{exercise.name} = {as_typed(plain(value_of(exercise, function)))!r}"
    statements = [node for body in reversed(pruned(function).values()) for node in body]
    renamed = {exercise.name: f"my_{exercise.name}", function.__name__: exercise.name}
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.FunctionDef):
            node.name = renamed.get(node.name, node.name)
        elif isinstance(node, ast.Name):
            node.id = renamed.get(node.id, node.id)
    kept = [node for node in statements if not (isinstance(node, ast.ImportFrom) and node.level)]
    return as_student_code("\n".join(map(ast.unparse, kept)))


def answered(solutions: NotebookNode, answers: Mapping[str, str]) -> NotebookNode:
    """The solved notebook, with these sources in place of its own answers."""
    notebook = copy.deepcopy(solutions)
    notebook.cells = [c for c in notebook.cells if REASONING not in c.metadata.get("tags", ())]
    for cell in notebook.cells:
        if is_solution(cell):
            for name in defined_in(cell.source) & answers.keys():
                cell.source = answers[name]
    return notebook


def save_passing_check(notebook: NotebookNode, exercise: Autograded, source: str) -> None:
    """Leave the output of a check that passed on the student's own computer."""
    receipt = Receipt(
        exercise=exercise.name,
        cases=fingerprint(exercise),
        passed=tuple(exercise.parts),
        code={exercise.name: source},
        versions={"python": "3.12.4", "numpy": "2.2.1"},
    )
    check = next(cell for cell in notebook.cells if f'check("{exercise.name}")' in cell.source)
    check.outputs = [new_output("display_data", {"text/html": f"✓ <!-- {receipt.token} -->"})]
