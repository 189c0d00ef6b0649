"""Tailor the master notebook to a release, and have `otter assign` strip its solutions."""

import copy
import re
import tempfile
import warnings
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from ..errors import UserError
from ..kit.written import PLACEHOLDER, markers
from ..sandbox.program import Program, statements_in, texts_of
from ..sandbox.session import Session
from ..stored import Release
from ..templating import render
from .markup import Question, fence

CONFIG = """# ASSIGNMENT CONFIG
init_cell: false
export_cell: false
generate: false
run_tests: false
suppress_no_tests_warning: true"""
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
NEEDS = re.compile(r"<!-- needs: (.*?) -->\n*")


@dataclass
class Notebooks:
    student: NotebookNode
    solutions: NotebookNode
    release: Release

    @cached_property
    def solved(self) -> Session:
        return self._session(self.solutions)

    @cached_property
    def untouched(self) -> Session:
        return self._session(self.student)

    def _session(self, notebook: NotebookNode) -> Session:
        cells = [(n, c.source) for n, c in enumerate(notebook.cells, 1) if c.cell_type == "code"]
        program = Program(cells, texts_of(self.release.cells))
        session = Session(program, self.release.settings.libraries)
        for i in program.needed([exercise.name for exercise in self.release.exercises]):
            session.run(i)
        return session


def make_notebooks(
    items: list[NotebookNode | Question], release: Release, drawn: dict[str, tuple[str, Any]]
) -> Notebooks:
    """`drawn` has the question and the answer of each exercise whose numbers come from the seed."""
    left_out = {i.name for i in items if isinstance(i, Question)} - release.points.keys()
    cells = []
    for item in copy.deepcopy(items):
        if not isinstance(item, Question):
            cells.append(item)
        elif item.name not in left_out:
            cells += _question_cells(item, release, drawn.get(item.name))
    cells = _without(left_out, cells)
    for cell in cells:
        cell.metadata = {}
        cell.source = NEEDS.sub("", cell.source)
    opening = cells[:1] if cells[0].cell_type == "markdown" else []
    if opening and release.settings.title:
        opening[0].source = f"# {release.title}\n" + re.sub(r"\A# .*\n?", "", opening[0].source)
    cells = [
        new_raw_cell(CONFIG),
        *opening,
        new_markdown_cell(render("notebook/start.md", release=release)),
        new_code_cell(render("notebook/setup.txt", lab=release.lab)),
        *cells[len(opening) :],
        new_markdown_cell(render("notebook/finish.md", release=release)),
        new_code_cell("grader.export()"),
    ]
    student, solutions = _assign(cells)
    release.cells = [cell.source for cell in student.cells if cell.cell_type == "code"]
    return Notebooks(student, solutions, release)


def _question_cells(
    question: Question, release: Release, drawn: tuple[str, Any] | None
) -> list[NotebookNode]:
    name, cells = question.name, question.cells
    cells[0].source = f"# BEGIN QUESTION\nname: {name}"
    fences = [fence(cell) for cell in cells]
    if "BEGIN SOLUTION" not in fences:
        raise UserError(f"The question {name} has no BEGIN SOLUTION fence.")
    first = fences.index("BEGIN SOLUTION")
    last = len(fences) - fences[::-1].index("END SOLUTION")
    points = release.points[name]
    worth = f"{points:g} point{'s' * (points != 1)}"
    if question.written_points:
        start, end = markers(name)
        before = [f"*{worth}, marked by a TA.*\n\n{start}", PLACEHOLDER]
        after = new_markdown_cell(end)
    else:
        parts = next(e.parts for e in release.exercises if e.name == name)
        split = ": " + ", ".join(f"{part} ({p:.3g})" for part, p in parts.items())
        before = [f"**`{name}`** · *{worth}{split * (len(parts) > 1)}*"]
        after = new_code_cell(f'grader.check("{name}")')
    if drawn:
        if not any("{{" + name + "}}" in cell.source for cell in cells):
            raise UserError(f"The question must show its numbers: put {{{{{name}}}}} in its text.")
        for cell in cells:
            cell.source = cell.source.replace("{{" + name + "}}", drawn[0])
            line = f"{name} = {drawn[1]!r}  # SOLUTION"
            pattern = re.compile(rf"^{name} = .*# SOLUTION$", re.MULTILINE)
            cell.source = pattern.sub(line.replace("\\", r"\\"), cell.source)
    return [
        *cells[:first],
        *map(new_markdown_cell, before),
        *cells[first:last],
        after,
        *cells[last:],
    ]


def _without(left_out: set[str], cells: list[NotebookNode]) -> list[NotebookNode]:
    """Drop the cells that need a left-out exercise, and in turn those that need them."""
    kept, gone = [], set(left_out)
    for cell in cells:
        needs = {name for names in NEEDS.findall(cell.source) for name in names.split()}
        binds: set[str] = set()
        if cell.cell_type == "code" and "SOLUTION" not in cell.source:
            for statement in statements_in(cell.source):
                needs |= statement.names.uses - binds if statement.names else set()
                binds |= statement.binds
        if needs & gone:
            gone |= binds
        else:
            gone -= binds
            kept.append(cell)
    return kept


def _assign(cells: list[NotebookNode]) -> tuple[NotebookNode, NotebookNode]:
    from otter.assign import main as assign

    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        master = Path(folder) / "lab.ipynb"
        nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), master)
        try:
            assign(str(master), str(master.parent / "out"), no_pdfs=True, no_run_tests=True)
        except Exception as error:
            raise UserError(f"otter assign stopped: {error}") from error
        student, solutions = (
            nbformat.read(master.parent / "out" / edition / master.name, as_version=4)
            for edition in ("student", "autograder")
        )
    solutions.cells = [cell for cell in solutions.cells if cell.source != PLACEHOLDER]
    for notebook in (student, solutions):
        notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
        for number, cell in enumerate(notebook.cells, 1):
            # No locks, since students learn by changing the demos, and ids that do not vary.
            cell.update(id=f"cell-{number}", metadata={})
    return student, solutions
