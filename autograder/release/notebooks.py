"""Turn an assignment's cells into the student's notebook and the solved one."""

import copy
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..errors import UserError
from ..kit.questions import Autograded
from ..kit.variants import ID, SHOWN_BELOW
from ..kit.written import PLACEHOLDER, markers
from ..model.release import Written
from ..notebook.definitions import defined_in
from ..templating import render
from . import otter
from .assignment import Assignment
from .handout import as_student_code
from .lab import slot_for
from .markup import Section, cells_of, fence
from .reasoning import REASONING
from .variants import OPTIONS

SOLUTIONS_ID = "solutions"
# Tags in the solved notebook, for the worked solutions.
MODEL_ANSWER, NOTEBOOK_ONLY = "model-answer", "notebook-only"
ID_CELL = ID + ' = "{}"  # Type your student id between the quotes. It decides your own questions.'


@dataclass(frozen=True)
class Notebooks:
    student: NotebookNode
    solutions: NotebookNode


@dataclass(frozen=True)
class Drawn:
    """A question whose numbers, or whose order of options, come from the seed."""

    prompt: str
    answer: Any
    varies: bool  # between students, so that only the solved notebook can state it


def sources(notebook: NotebookNode, cell_type: str) -> tuple[str, ...]:
    return tuple(cell.source for cell in notebook.cells if cell.cell_type == cell_type)


def code_cells(notebook: NotebookNode) -> list[tuple[int, str]]:
    """Numbered as a Program takes them."""
    return [(n, c.source) for n, c in enumerate(notebook.cells, 1) if c.cell_type == "code"]


def make_notebooks(
    assignment: Assignment,
    questions: Mapping[str, Autograded | Written],
    drawn: Mapping[str, Drawn],
    release_id: str,
) -> Notebooks:
    contents = copy.deepcopy(assignment.contents)
    for cell in cells_of(contents):
        cell.update(metadata={}, source=as_student_code(cell.source))
    cells = []
    for item in contents:
        if isinstance(item, Section):
            cells += _section_cells(item, questions[item.name], drawn.get(item.name))
        else:
            cells.append(item)
    opening = cells[:1] if cells[0].cell_type == "markdown" else []
    if opening and assignment.settings.title:
        opening[0].source = f"# {assignment.title}\n" + re.sub(r"\A# .*\n?", "", opening[0].source)
    facts = {
        "lab": assignment.name,
        "kind": assignment.kind,
        "release": release_id,
        "settings": assignment.settings,
        "possible": sum(question.points for question in questions.values()),
    }
    varied = {name: own.prompt for name, own in drawn.items() if own.varies}
    varied |= assignment.shown
    student, solutions = otter.assign(
        [
            *opening,
            _ours(new_markdown_cell(render("notebook/start.md", **facts))),
            *([new_code_cell(ID_CELL.format(""))] if varied or assignment.needs_an_id else []),
            _ours(new_code_cell(render("notebook/setup.txt", **facts))),
            *cells[len(opening) :],
            _ours(new_markdown_cell(render("notebook/finish.md", **facts))),
            _ours(new_code_cell("grader.export()")),
        ]
    )
    solutions.cells = _as_solved(solutions.cells, varied)
    for notebook in (student, solutions):
        notebook.metadata = {"kernelspec": otter.KERNEL, "language_info": {"name": "python"}}
        for number, cell in enumerate(notebook.cells, 1):
            # No locks, since students learn by changing the demos, and ids that do not vary.
            tags = {MODEL_ANSWER, NOTEBOOK_ONLY, REASONING} & set(cell.metadata.get("tags", ()))
            kept = {"tags": sorted(tags)} if tags and notebook is solutions else {}
            cell.update(id=f"cell-{number}", metadata=kept)
    return Notebooks(student, solutions)


def _ours(cell: NotebookNode) -> NotebookNode:
    cell.metadata["tags"] = [NOTEBOOK_ONLY]
    return cell


def _section_cells(
    section: Section, question: Autograded | Written, drawn: Drawn | None
) -> list[NotebookNode]:
    """With the points before the answer, and the check or the closing marker after it."""
    name, cells = section.name, section.cells
    cells[0].source = f"# BEGIN QUESTION\nname: {name}"
    fences = [fence(cell) for cell in cells]
    if "BEGIN SOLUTION" not in fences:
        raise UserError(f"The question {name} has no BEGIN SOLUTION fence.")
    first = fences.index("BEGIN SOLUTION")
    last = len(fences) - fences[::-1].index("END SOLUTION")
    worth = "1 point" if question.points == 1 else f"{question.points:g} points"
    if isinstance(question, Written):
        start, end = markers(name)
        before = [f"*{worth}, marked by a TA.*\n\n{start}", PLACEHOLDER]
        after = new_markdown_cell(end)
    else:
        if len(question.parts) > 1:
            worth += ": " + ", ".join(f"{part} ({p:.3g})" for part, p in question.parts.items())
        before = [f"**`{name}`** · *{worth}*"]
        after = _ours(new_code_cell(f'grader.check("{name}")'))
    for cell in section.reasoning:
        cell.metadata["tags"] = [MODEL_ANSWER if isinstance(question, Written) else REASONING]
    if drawn:
        _fill_in([cell for cell in cells if cell not in section.reasoning], name, drawn)
    shown = [new_code_cell(show_cell(name))] if drawn and drawn.varies else []
    return [
        *cells[:first],
        *shown,
        *map(new_markdown_cell, before),
        *cells[first:last],
        after,
        *cells[last:],
    ]


def show_cell(name: str) -> str:
    return f'grader.show("{name}")'


def _as_solved(cells: list[NotebookNode], varied: Mapping[str, str]) -> list[NotebookNode]:
    """With one student's id, and that student's questions in the text itself."""
    prompts = {show_cell(name): prompt for name, prompt in varied.items()}
    kept: list[NotebookNode] = []
    for cell in cells:
        if cell.source in prompts:
            question = next(above for above in reversed(kept) if SHOWN_BELOW in above.source)
            question.source = question.source.replace(SHOWN_BELOW, prompts[cell.source])
        elif cell.source == ID_CELL.format(""):
            kept.append(_ours(new_code_cell(ID_CELL.format(SOLUTIONS_ID))))
        elif cell.source != PLACEHOLDER:
            kept.append(cell)
    return kept


def _fill_in(cells: list[NotebookNode], name: str, drawn: Drawn) -> None:
    slot = slot_for(name)
    if drawn.varies and not any(slot in cell.source for cell in cells):
        for cell in cells:
            cell.source = OPTIONS.sub(f"{slot}\n", cell.source)
    if not any(slot in cell.source for cell in cells):
        raise UserError(f"The question must show its numbers: put {slot} in its text.")
    solved = f"{name} = {as_typed(drawn.answer)!r}  # SOLUTION"
    for cell in cells:
        lines = cell.source.replace(slot, SHOWN_BELOW if drawn.varies else drawn.prompt).split("\n")
        cell.source = "\n".join(
            solved if line.endswith("# SOLUTION") and name in defined_in(line) else line
            for line in lines
        )


def as_typed(value: Any) -> Any:
    """A plain value as a person would type it."""
    if isinstance(value, list | np.ndarray):
        return [as_typed(item) for item in value]
    return round(float(value), 10) + 0 if isinstance(value, float | np.number) else value
