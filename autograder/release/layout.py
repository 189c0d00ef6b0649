"""Lay chosen questions out with what they rest on: as a lab with gaps, or as a homework."""

import copy
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ..templating import render
from . import prose
from .markup import Section, cells_of
from .master import WHOLE_LAB, Cell, Entry, Master, Passage

WORDS_A_MINUTE = 100  # of mathematics, with its pictures


class Page:
    """The notebook so far. Its cells are copies, and each text fits what came before it."""

    def __init__(self, libraries: Iterable[str], questions: Iterable[str] = ()) -> None:
        self.contents: list[NotebookNode | Section] = []
        self.cells: dict[Cell, NotebookNode] = {}  # each with its copy, in order
        self.questions = set(questions)  # that a cell may need
        self.facts = {prose.LIBRARY + name for name in libraries}
        self.minutes = 0.0

    @property
    def code(self) -> dict[Cell, NotebookNode]:
        return {cell: node for cell, node in self.cells.items() if node.cell_type == "code"}

    def has_text_of(self, passage: Passage) -> bool:
        """From another lab, as happens when one began as a copy of the other."""
        first = passage.cells[0]
        return first.node.cell_type == "markdown" and any(
            cell.lab != first.lab and cell.node.source == first.node.source for cell in self.cells
        )

    def write(self, text: str) -> None:
        self.contents.append(new_markdown_cell(text))

    def add_passage(self, passage: Passage) -> list[NotebookNode]:
        nodes = self._copies(passage.cells)
        self.contents += nodes
        self.facts.update(passage.defines)
        self.minutes += sum(len(node.source.split()) for node in nodes) / WORDS_A_MINUTE
        return nodes

    def add_question(self, entry: Entry) -> list[NotebookNode]:
        self.questions.add(entry.name)
        nodes = self._copies(entry.cells)
        self.contents.append(replace(entry.section, cells=nodes))
        self.facts.update([entry.name, *entry.defines])
        self.minutes += entry.minutes
        return nodes

    def _copies(self, cells: list[Cell]) -> list[NotebookNode]:
        """Those that make sense here. Code that they read from elsewhere is added first."""
        kept = [cell for cell in cells if cell.questions <= self.questions]
        for origin in (origin for cell in kept for origin in cell.reads.values()):
            if origin not in kept and origin not in self.cells:
                self.contents += self._copies([origin])
        nodes = []
        for cell in (cell for cell in kept if cell not in self.cells):
            node = self.cells[cell] = copy.deepcopy(cell.node)
            if node.cell_type == "markdown":
                node.source = prose.resolved(node.source, self.facts)
            if node.source or not cell.node.source:
                nodes.append(node)
        return nodes


def lab_page(master: Master, chosen: Sequence[Entry], libraries: Iterable[str]) -> Page:
    """In the lab's own order and parts."""
    page = Page(libraries, [entry.name for entry in chosen])
    is_whole = len(chosen) == len(master.entries)
    if is_whole:
        page.questions.add(WHOLE_LAB)
        page.facts.add(WHOLE_LAB)
    opening = prose.resolved(master.opening, page.facts)
    kept = _kept(master, page.questions)
    part = ""  # a heading, which waits until something stands under it
    for item in master.items:
        text = item.cells[0].node.source if item.cells[0].node.cell_type == "markdown" else ""
        if text.startswith("## "):
            part = text.partition("\n")[0]
        is_bare_part = text.startswith("## ") and isinstance(item, Passage) and item.is_heading
        if item not in kept or is_bare_part:
            continue
        if part and not text.startswith(part):
            page.write(part)
        part = ""
        if isinstance(item, Entry):
            page.add_question(item)
        else:
            page.add_passage(item)
    if not is_whole:
        numbers = count(1)
        for node in _texts(page.contents):
            node.source = prose.renumbered(node.source, numbers)
        opening = prose.GOALS.sub(lambda _: _goals(chosen, page), opening, count=1)
    if opening:
        page.contents.insert(0, new_markdown_cell(opening))
    return page


def _kept(master: Master, questions: set[str]) -> set[Passage | Entry]:
    kept: set[Passage | Entry] = set()
    known: set[str] = set()
    for item in master.items:
        if isinstance(item, Entry):
            stays = item.name in questions
        elif item.defines:
            stays = WHOLE_LAB in questions and not item.is_recap
        else:
            stays = item.follows <= questions
        if stays:
            kept.update([*master.background(item, known), item])
            known.update(item.defines)
    return kept


def homework_page(
    title: str, chosen: Sequence[tuple[Master, Entry]], libraries: Iterable[str]
) -> Page:
    """One numbered problem for each question, in the order given."""
    page = Page(libraries)
    shown: set[Passage] = set()
    met: set[Master] = set()

    def add(passages: Iterable[Passage]) -> None:
        for passage in (passage for passage in passages if passage not in shown):
            shown.add(passage)
            if not passage.is_heading and not page.has_text_of(passage):
                for node in _texts(page.add_passage(passage)):
                    node.source = prose.demoted(node.source)

    for number, (master, entry) in enumerate(chosen, 1):
        page.write(f"## {number}. {entry.topic}")
        start = len(page.contents)
        if master not in met and (preface := _preface(master, page)):
            page.write(preface)
        met.add(master)
        add(_before(master, entry, page))
        if any(prose.HEADING.search(node.source) for node in _texts(page.contents[start:])):
            page.write("### Your task")
        for place, node in enumerate(_texts(page.add_question(entry))):
            node.source = prose.demoted(
                node.source if place else prose.without_heading(node.source)
            )
        for passage in master.passages:
            if entry.name in passage.follows and passage.follows <= page.questions:
                add([*master.background(passage, set(page.facts)), passage])
    goals = _goals([entry for _, entry in chosen], page)
    page.contents.insert(0, new_markdown_cell(f"# {title}\n\n{goals}"))
    return page


def _preface(master: Master, page: Page) -> str:
    """A lab that marks no definitions may have some in its opening."""
    if any(passage.defines for passage in master.passages):
        return ""
    text = prose.without_heading(prose.resolved(master.opening, page.facts))
    return prose.demoted(prose.GOALS.sub("", text, count=1)).strip()


def _before(master: Master, entry: Entry, page: Page) -> list[Passage]:
    """What it uses, and every passage above it that does not say what it is for."""
    above = master.items[: master.items.index(entry)]
    unmarked = [p for p in above if isinstance(p, Passage) and not p.defines and not p.follows]
    known = set(page.facts)
    users: list[Passage | Entry] = [*unmarked, entry]
    needed = {passage for user in users for passage in master.background(user, known)}
    return [passage for passage in master.passages if passage in needed or passage in unmarked]


def _goals(chosen: Sequence[Entry], page: Page) -> str:
    goals = [entry.section.about.goal or f"work through “{entry.topic}”" for entry in chosen]
    time = prose.duration(page.minutes)
    return render("notebook/goals.md", goals=list(dict.fromkeys(goals)), time=time).strip()


def _texts(contents: Iterable[NotebookNode | Section]) -> list[NotebookNode]:
    return [node for node in cells_of(contents) if node.cell_type == "markdown"]
