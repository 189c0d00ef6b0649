"""Deal a variant its member of each lab's family, and put that member's texts in the notebook."""

import copy
import re
from dataclasses import replace
from itertools import zip_longest

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..errors import UserError
from ..kit.variants import SHOWN_BELOW
from .assignment import Assignment
from .lab import Lab, Version, slot_for
from .markup import Section, cells_of
from .notebooks import show_cell

ON_ITS_OWN = re.compile(r"^\{\{(\w+)\}\}$", re.MULTILINE)


def turns(assignment: Assignment, lab: Lab) -> int:
    """How many of a lab's members the variants take in turn. It is 1 if all see the same."""
    slots = [slot_for(name) for name in lab.version.texts]
    is_used = any(name in assignment.labs for name in lab.version.exercises) or any(
        slot in cell.source for cell in cells_of(assignment.contents) for slot in slots
    )
    return min(assignment.settings.variants, len(lab.versions)) if is_used else 1


def dealt(assignment: Assignment, seed: int, variant: int) -> Assignment:
    """A text that differs between variants is left for `grader.show`, if students read it."""
    labs = {lab.name: lab for lab in assignment.labs.values() if lab.versions}
    if not labs:
        return assignment
    labs = {name: lab.dealt(seed, variant) for name, lab in labs.items()}
    fixed: dict[str, str] = {}
    varying: dict[str, str] = {}
    for lab in labs.values():
        if twice := lab.version.texts.keys() & {*fixed, *varying}:
            raise UserError(f"Two of the labs have a text named {min(twice)}. Rename one.")
        (varying if turns(assignment, lab) > 1 else fixed).update(lab.version.texts)
    contents: list[NotebookNode | Section] = []
    for item in copy.deepcopy(assignment.contents):
        if isinstance(item, Section):
            contents.append(_with_slots_shown(item, varying))
        else:
            contents += _shown(item, varying)
    shown = {cell.source for cell in cells_of(contents)}
    for cell in cells_of(contents):
        cell.source = Version(texts=fixed | varying).filled(cell.source)
    return replace(
        assignment,
        labs={name: labs.get(lab.name, lab) for name, lab in assignment.labs.items()},
        contents=contents,
        shown={name: text for name, text in varying.items() if show_cell(name) in shown},
        needs_an_id=any(turns(assignment, lab) > 1 for lab in labs.values()),
    )


def _with_slots_shown(section: Section, varying: dict[str, str]) -> Section:
    if section.written_points:
        texts = [cell.source for cell in section.cells]
        if any(Version(texts=varying).filled(text) != text for text in texts):
            raise UserError(
                f"{section.name} is marked by a TA, who has one question and one model answer for "
                "the whole class. With `variants`, it cannot hold a text of the family."
            )
    private = list(map(id, section.reasoning))
    pieces = [[cell] if id(cell) in private else _shown(cell, varying) for cell in section.cells]
    return replace(section, cells=[cell for piece in pieces for cell in piece])


def _shown(cell: NotebookNode, varying: dict[str, str]) -> list[NotebookNode]:
    """The cell, cut after each slot for a cell that shows the student's own text."""
    if cell.cell_type != "markdown":
        return [cell]
    for slot in ON_ITS_OWN.finditer(cell.source):
        if slot[1] in varying:
            above, below = cell.source[: slot.start()], cell.source[slot.end() :].strip("\n")
            rest = new_markdown_cell(below)
            if "attachments" in cell:
                rest.attachments = cell.attachments
            cell.source = above + SHOWN_BELOW
            after = _shown(rest, varying) if below.strip() else []
            return [cell, new_code_cell(show_cell(slot[1])), *after]
    return [cell]


def require_one_download(first: NotebookNode, other: NotebookNode) -> None:
    """The student notebooks of two variants."""
    ours, theirs = ("\n".join(c.source for c in n.cells).split("\n") for n in (first, other))
    for line, rival in zip_longest(ours, theirs):
        if line != rival:
            raise UserError(
                f"One notebook must serve every variant, but one has {line!r} where another has "
                f"{rival!r}. A family's text must stand on a line of its own in Markdown, or "
                "within a solution, and its exercises need the same parts for every member."
            )
