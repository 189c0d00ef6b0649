"""Compose an assignment: choose a lab's questions, and keep the cells that go with them."""

import copy
import re
from dataclasses import dataclass, replace

from nbformat import NotebookNode

from ..course.deadlines import Deadlines
from ..errors import UserError, unknown
from ..model.release import Written
from ..notebook.statements import Statement, statements_in
from ..settings import Settings
from .lab import Lab
from .markup import Section, fence, read_master

NEEDS = re.compile(r"<!-- needs: (.*?) -->\n*")


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """What a class will be set, before any number is drawn."""

    name: str
    title: str
    settings: Settings
    lab: Lab
    contents: list[NotebookNode | Section]

    @property
    def sections(self) -> list[Section]:
        return [item for item in self.contents if isinstance(item, Section)]

    @property
    def exercises(self) -> list[str]:
        return [section.name for section in self.sections if not section.written_points]

    @property
    def written(self) -> list[Written]:
        return [
            _written(section, self.settings.points.get(section.name, section.written_points))
            for section in self.sections
            if section.written_points
        ]


def compose(lab: Lab, settings: Settings) -> Assignment:
    Deadlines.of(settings)  # a bad date stops the release now, and not the grading later
    master = read_master(lab)
    sections = [item for item in master if isinstance(item, Section)]
    left_out = {section.name for section in sections} - _chosen(sections, settings)
    return Assignment(
        name=lab.name,
        title=settings.title or _title(master[0]) or lab.name,
        settings=settings,
        lab=lab,
        contents=_without(left_out, master),
    )


def _chosen(sections: list[Section], settings: Settings) -> set[str]:
    names = [section.name for section in sections]
    mentioned = [*(settings.exercises or ()), *settings.drop, *settings.points]
    if problems := [unknown("exercise", name, names) for name in mentioned if name not in names]:
        raise UserError("\n".join(problems))
    wanted = set(names if settings.exercises is None else settings.exercises) - set(settings.drop)
    if all(section.written_points for section in sections if section.name in wanted):
        raise UserError("A release needs at least one autograded exercise.")
    return wanted


def _without(
    left_out: set[str], master: list[NotebookNode | Section]
) -> list[NotebookNode | Section]:
    """Drop those questions, the cells that need them, and in turn the cells that need those."""
    gone = set(left_out)

    def kept(cells: list[NotebookNode]) -> list[NotebookNode]:
        found = []
        for cell in copy.deepcopy(cells):
            needs, binds = _needs_and_binds(cell)
            if needs & gone:
                gone.update(binds)
            else:
                gone.difference_update(binds)
                cell.source = NEEDS.sub("", cell.source)
                found.append(cell)
        return found

    contents: list[NotebookNode | Section] = []
    for item in master:
        if not isinstance(item, Section):
            contents += kept([item])
        elif item.name not in left_out:
            contents.append(replace(item, cells=kept(item.cells)))
    return contents


def _needs_and_binds(cell: NotebookNode) -> tuple[set[str], set[str]]:
    needs = {name for names in NEEDS.findall(cell.source) for name in names.split()}
    binds: set[str] = set()
    if cell.cell_type == "code" and "SOLUTION" not in cell.source:
        for statement in statements_in(cell.source):
            if isinstance(statement, Statement):
                needs |= statement.names.uses - binds
                binds |= statement.names.binds
    return needs, binds


def _written(section: Section, points: float) -> Written:
    """The prompt is the Markdown above the solution's fences, and the model answer that within."""
    blocks: list[list[str]] = [[]]
    for cell in section.cells:
        if fence(cell).endswith("SOLUTION"):
            blocks.append([])
        elif cell.cell_type == "markdown":
            blocks[-1].append(cell.source)
    prompt, model = ("\n\n".join(sources) for sources in [*blocks, []][:2])
    factor = points / (section.written_points or points)
    rubric = tuple(replace(item, points=round(item.points * factor, 6)) for item in section.rubric)
    return Written(name=section.name, points=points, prompt=prompt, model=model, rubric=rubric)


def _title(first: NotebookNode | Section) -> str:
    line = "" if isinstance(first, Section) else first.source.partition("\n")[0]
    return line[2:].strip() if line.startswith("# ") else ""
