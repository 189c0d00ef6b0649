"""A master notebook as questions and passages, each knowing what it rests on.

docs/homework.md describes the comments that are read here.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from nbformat import NotebookNode

from ..errors import UserError, unknown
from ..notebook.statements import Statement, statements_in
from . import prose
from .lab import Lab
from .markup import Section, is_solution, read_master

WHOLE_LAB = "whole_lab"  # a condition that holds when a lab is set alone, with nothing left out
TAG = re.compile(r"<!-- (needs|defines|recaps|uses): (.*?) -->\n*")
MINUTES_A_POINT = 4  # for a question that does not say


@dataclass(frozen=True, eq=False, kw_only=True)
class Cell:
    node: NotebookNode
    lab: str
    binds: frozenset[str] = frozenset()
    reads: dict[str, "Cell"] = field(default_factory=dict)  # the given code behind each name
    questions: frozenset[str] = frozenset()  # without which it makes no sense

    @property
    def is_given_code(self) -> bool:
        return self.node.cell_type == "code" and not is_solution(self.node)


@dataclass(frozen=True, eq=False, kw_only=True)
class Passage:
    """A cell between questions, with the code cells right below it."""

    cells: list[Cell]
    uses: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    is_recap: bool = False  # it stands in for a question that was left out

    @property
    def is_heading(self) -> bool:
        """And nothing more."""
        node = self.cells[0].node
        is_text = len(self.cells) == 1 and node.cell_type == "markdown"
        return is_text and not prose.without_heading(node.source).strip()

    @property
    def follows(self) -> frozenset[str]:
        """The questions that its text is about."""
        first = self.cells[0]
        return first.questions if first.node.cell_type == "markdown" else frozenset()


@dataclass(frozen=True, eq=False, kw_only=True)
class Entry:
    """A question in the bank."""

    lab: Lab
    section: Section
    cells: list[Cell]
    uses: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.section.name

    @property
    def path(self) -> str:
        return f"{self.lab.name}/{self.name}"

    @property
    def defines(self) -> tuple[str, ...]:
        return self.section.about.defines

    @property
    def topic(self) -> str:
        texts = [cell.node.source for cell in self.cells if cell.node.cell_type == "markdown"]
        heading = prose.heading(texts[0]) if texts else ""
        return self.section.about.topic or heading or self.name.replace("_", " ").capitalize()

    @property
    def points(self) -> float:
        return self.section.written_points or sum(self.lab.exercises[self.name].parts.values())

    @property
    def minutes(self) -> float:
        return self.section.about.minutes or MINUTES_A_POINT * max(self.points, 1)


@dataclass(frozen=True, eq=False, kw_only=True)
class Master:
    lab: Lab
    opening: str  # the first cell, if it is text
    items: list[Passage | Entry]

    @property
    def entries(self) -> dict[str, Entry]:
        return {item.name: item for item in self.items if isinstance(item, Entry)}

    @property
    def passages(self) -> list[Passage]:
        return [item for item in self.items if isinstance(item, Passage)]

    def background(self, item: Passage | Entry, known: set[str]) -> list[Passage]:
        """The passages that define what `item` uses and is not `known`, which it then becomes."""
        found: list[Passage] = []
        for term in item.uses:
            if term not in known:
                defining = [passage for passage in self.passages if term in passage.defines]
                known.update(term for passage in defining for term in passage.defines)
                for passage in defining:
                    found += [*self.background(passage, known), passage]
        return [passage for passage in self.passages if passage in found]


def load_master(lab: Lab) -> Master:
    found = read_master(lab)
    reader = _Reader(lab, {item.name for item in found if isinstance(item, Section)})
    opening = ""
    if found and not isinstance(found[0], Section) and found[0].cell_type == "markdown":
        opening, found = TAG.sub("", found[0].source), found[1:]
    for item in found:
        if isinstance(item, Section):
            reader.add_question(item)
        else:
            reader.add_cell(item)
    master = Master(lab=lab, opening=opening, items=reader.items)
    if problems := list(dict.fromkeys(_problems(master))):
        raise UserError("\n".join(f"{lab.master.name}: {problem}" for problem in problems))
    return master


class _Reader:
    def __init__(self, lab: Lab, questions: Collection[str]) -> None:
        self.lab = lab
        self.items: list[Passage | Entry] = []
        # Where each name comes from: a question, or a cell of given code.
        self.origins: dict[str, str | Cell] = {name: name for name in [*questions, WHOLE_LAB]}

    def add_question(self, section: Section) -> None:
        uses = section.about.uses
        if uses is None:
            above = [item for item in self.items if isinstance(item, Passage)]
            uses = tuple(term for passage in above for term in passage.defines)
        cells = [self._cell(node, section.name) for node in section.cells]
        self.items.append(Entry(lab=self.lab, section=section, cells=cells, uses=uses))

    def add_cell(self, node: NotebookNode) -> None:
        uses, defines, recaps = (_tagged(node, tag) for tag in ("uses", "defines", "recaps"))
        cell = self._cell(node, "")
        last = self.items[-1] if self.items else None
        if node.cell_type == "code" and isinstance(last, Passage):
            last.cells.append(cell)
        else:
            self.items.append(
                Passage(cells=[cell], uses=uses, defines=defines + recaps, is_recap=bool(recaps))
            )

    def _cell(self, node: NotebookNode, question: str) -> Cell:
        needs, binds = set(_tagged(node, "needs")), set[str]()
        node.source = TAG.sub("", node.source)
        for statement in statements_in(node.source) if node.cell_type == "code" else ():
            if isinstance(statement, Statement):
                needs |= statement.names.uses - binds
                binds |= statement.names.binds
        origins = {name: self.origins[name] for name in sorted(needs) if name in self.origins}
        reads = {name: origin for name, origin in origins.items() if isinstance(origin, Cell)}
        questions = {origin for origin in origins.values() if isinstance(origin, str)}
        questions = questions.union(*(origin.questions for origin in reads.values()))
        cell = Cell(
            node=node,
            lab=self.lab.name,
            binds=frozenset(binds),
            reads=reads,
            questions=frozenset(() if is_solution(node) else questions),
        )
        self.origins |= dict.fromkeys(binds, question if is_solution(node) else cell)
        return cell


def _tagged(node: NotebookNode, tag: str) -> tuple[str, ...]:
    listed = [names for kind, names in TAG.findall(node.source) if kind == tag]
    return tuple(" ".join(listed).replace(",", " ").split())


def _problems(master: Master) -> Iterator[str]:
    in_passages = [term for passage in master.passages for term in passage.defines]
    in_questions = [term for entry in master.entries.values() for term in entry.defines]
    for term in (term for item in master.items for term in item.uses):
        if term in in_questions and term not in in_passages:
            yield f"only a question defines {term}. Add a cell with <!-- recaps: {term} -->."
        elif term not in in_passages:
            yield unknown("term", term, in_passages)
    conditions = [*in_passages, *in_questions, *master.entries, WHOLE_LAB]
    nodes = [cell.node for item in master.items for cell in item.cells]
    for text in [master.opening, *(n.source for n in nodes if n.cell_type == "markdown")]:
        yield from prose.condition_problems(text, conditions)
