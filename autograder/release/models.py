"""The model answers as source text: each function with all that it needs, and nothing else."""

from collections.abc import Iterable, Sequence

from nbformat import NotebookNode

from ..kit.questions import Autograded, FunctionQuestion
from ..model.release import model_path
from ..notebook.program import Program
from .notebooks import code_cells


def model_sources(solved: NotebookNode, exercises: Iterable[Autograded]) -> dict[str, str]:
    program = Program(code_cells(solved))
    return {
        e.name: "\n".join(
            program.statements[i].source for i in sorted(program.definitions([e.name]))
        )
        for e in exercises
        if isinstance(e, FunctionQuestion)
    }


def model_files(solved: NotebookNode, exercises: Sequence[Autograded]) -> dict[str, bytes]:
    """For the private half of a release."""
    labels = {exercise.name: exercise.label for exercise in exercises}
    sources = model_sources(solved, exercises)
    return {model_path(labels[name]): source.encode() for name, source in sources.items()}
