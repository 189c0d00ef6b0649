"""Read a master notebook's Otter Assign markup, and refuse what otter would silently get wrong."""

import keyword
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from string import ascii_lowercase
from typing import Annotated, Any

import msgspec
import nbformat
import yaml
from nbformat import NotebookNode

from ..errors import UserError, unknown
from ..model.release import RubricItem
from .lab import Lab, slot_for

FENCE = re.compile(r"# (?:(?:BEGIN|END) (?:QUESTION|SOLUTION|PROMPT)|ASSIGNMENT CONFIG)")
MARKER = re.compile(
    r"\s*# (BEGIN SOLUTION( NO PROMPT)?|END SOLUTION)|.*\S.* # SOLUTION( NO PROMPT)?"
    r"|.*# (BEGIN|END) PROMPT"
)
LIKE_A_MARKER = re.compile(
    r"#+[\s_-]*((begin|start|end)[\s_-]*(sol|hidden)\w*|solution(\s+no prompt)?\W*$)", re.IGNORECASE
)
LIKE_A_FENCE = re.compile(
    r"\s*#+\s*(begin|end)\s*(question|solution|tests|prompt)\b", re.IGNORECASE
)
LIKE_A_TEST = re.compile(r"#\s*(begin\s*test|hidden\s*$)", re.IGNORECASE | re.MULTILINE)
IGNORED = re.compile(r"\A\s*#+\s*ignore|#\s*(begin\s*)?ignore\s*$|# SEED\s*$", re.I | re.MULTILINE)
OPTION = re.compile(r"^(?:[-*] +)?\**\(([a-z])\)", re.MULTILINE)
KEYS = ("name", "manual", "points", "rubric", "topic", "goal", "minutes", "uses", "defines")
COLUMNS = {"student", "name", "status", "total", "possible", "raw", "penalty", "awaiting", "late"}


class About(msgspec.Struct, frozen=True):
    """What a question says of itself, so that it can be set apart from its lab."""

    topic: str = ""
    goal: str = ""  # it completes "By the end you can"
    minutes: Annotated[float, msgspec.Meta(gt=0, le=10_000)] | None = None
    uses: tuple[str, ...] | None = None  # terms; if not stated, all that are defined above it
    defines: tuple[str, ...] = ()


@dataclass(frozen=True)
class Section:
    """A question's cells in the master notebook, from its BEGIN QUESTION fence to its END."""

    name: str
    written_points: float | None
    rubric: tuple[RubricItem, ...] = ()
    about: About = field(default_factory=About)
    cells: list[NotebookNode] = field(default_factory=list)

    @property
    def reasoning(self) -> list[NotebookNode]:
        """The Markdown within its solution fences. For a written question, the model answer."""
        return self._markdown(in_solution=True)

    @property
    def text(self) -> str:
        """The Markdown that students get."""
        return "\n\n".join(cell.source for cell in self._markdown(in_solution=False))

    @property
    def letters(self) -> list[str]:
        """Of the options that its text offers: in a list, or from (a) on within a paragraph."""
        running = takewhile(lambda letter: f"({letter})" in self.text, ascii_lowercase)
        return sorted({*OPTION.findall(self.text), *running})

    def _markdown(self, *, in_solution: bool) -> list[NotebookNode]:
        found, inside = [], False
        for cell in self.cells:
            inside = fence(cell) == "BEGIN SOLUTION" or (inside and fence(cell) != "END SOLUTION")
            if cell.cell_type == "markdown" and inside == in_solution:
                found.append(cell)
        return found


def read_master(lab: Lab) -> list[NotebookNode | Section]:
    """The notebook's cells, with each question's gathered into one item."""
    try:
        notebook = nbformat.read(lab.master, as_version=4)
    except Exception as error:
        raise UserError(f"The master notebook {lab.master} cannot be read: {error}") from None
    items: list[NotebookNode | Section] = []
    problems: list[str] = []
    open_blocks: list[str] = []
    for number, cell in enumerate(notebook.cells, 1):
        found = _cell_problems(cell, "SOLUTION" in open_blocks)
        edge, _, block = fence(cell).partition(" ")
        if edge == "ASSIGNMENT":
            continue  # the release writes its own
        if edge == "BEGIN":
            if open_blocks != ([] if block == "QUESTION" else ["QUESTION"]):
                found.append(f"BEGIN {block} is out of place. Is a fence missing above it?")
                open_blocks = [] if block == "QUESTION" else open_blocks[:1]
            if block == "QUESTION":
                items.append(_section(cell, lab, items, found))
            open_blocks.append(block)
        in_question = bool(open_blocks and items and isinstance(items[-1], Section))
        (items[-1].cells if in_question else items).append(cell)
        if edge == "END" and open_blocks[-1:] != [block]:
            found.append(f"END {block} closes nothing. Is a fence missing above it?")
        elif edge == "END":
            open_blocks.pop()
        problems += [f"cell {number}: {problem}" for problem in found]
    if open_blocks:
        problems.append(f"the last BEGIN {open_blocks[-1]} is never closed")
    asked = {item.name for item in items if isinstance(item, Section)}
    problems += [f"no question asks for {name}" for name in lab.exercises if name not in asked]
    text = "\n".join(cell.source for cell in notebook.cells)
    slots = map(slot_for, lab.version.texts)
    problems += [f"no cell holds the family's text {slot}" for slot in slots if slot not in text]
    if problems:
        raise UserError("\n".join(f"{lab.master.name}, {problem}" for problem in problems))
    return items


def fence(cell: NotebookNode) -> str:
    """Such as "BEGIN QUESTION", or "" for an ordinary cell."""
    first = cell.source.partition("\n")[0].strip()
    return str(first[2:]) if cell.cell_type == "raw" and FENCE.fullmatch(first) else ""


def is_solution(cell: NotebookNode) -> bool:
    """Whether it is code that holds an answer."""
    return bool(cell.cell_type == "code" and "SOLUTION" in cell.source)


def cells_of(contents: Iterable[NotebookNode | Section]) -> Iterator[NotebookNode]:
    for item in contents:
        yield from item.cells if isinstance(item, Section) else [item]


def _cell_problems(cell: NotebookNode, in_solution: bool) -> list[str]:
    source: str = cell.source
    if LIKE_A_TEST.search(source) and cell.cell_type != "markdown":
        return ["otter test cells are not used here. Put the cases in the exercise's file."]
    if fence(cell):
        return []
    if "```otter" in source or (cell.cell_type != "code" and LIKE_A_FENCE.match(source)):
        return ["a fence must be a raw cell that starts exactly like `# BEGIN QUESTION`."]
    problems = ["otter would drop this cell or a line of it."] if IGNORED.search(source) else []
    if cell.cell_type != "code":
        return problems
    lines = [line.rstrip() for line in source.split("\n")]
    markers = [line for line in lines if MARKER.fullmatch(line)]
    for line in lines:
        if LIKE_A_MARKER.search(line) and line not in markers:
            problems.append(f"otter does not know {line.strip()!r} and would ship the solution.")
    if markers and not in_solution:
        problems.append("a solution outside the raw BEGIN SOLUTION fences would be shipped.")
    if in_solution and not markers:
        problems.append("nothing in this solution cell is marked, so all of it would be shipped.")
    edges = "".join(m.strip()[2] for m in markers if re.match(r"\s*# (BEGIN|END) SOLUTION", m))
    if edges != "BE" * (len(edges) // 2):
        problems.append("each `# BEGIN SOLUTION` needs one `# END SOLUTION` after it.")
    return problems


def _section(cell: NotebookNode, lab: Lab, before: list[Any], problems: list[str]) -> Section:
    try:
        config = dict(yaml.safe_load(cell.source))
    except (yaml.YAMLError, TypeError, ValueError):
        if any(f"{key}:" in cell.source for key in ("rubric", "topic", "goal")):
            problems.append(
                "this is not YAML. Put each text, such as a rubric's, in single quotes."
            )
            return Section("", None)
        problems.append("the question needs a line such as `name: signed_distance`.")
        return Section("", None)
    problems += [unknown("key", str(key), KEYS) for key in config if key not in KEYS]
    name, points = str(config.get("name", "")), config.get("points")
    if not name.isidentifier() or keyword.iskeyword(name) or name in COLUMNS:
        problems.append(f"{name!r} cannot name a question: use a Python name that is no column's.")
    if any(isinstance(item, Section) and item.name == name for item in before):
        problems.append(f"a second question is named {name}.")
    about = _about(config, problems)
    if config.get("manual"):
        if not isinstance(points, int | float) or not points > 0 or name in lab.exercises:
            problems.append("a written question needs `points`, and no exercise file.")
            return Section(name, None)
        return Section(name, points, _rubric(config.get("rubric") or [], points, problems), about)
    if "rubric" in config:
        problems.append("only a written question, with `manual: true`, has a rubric.")
    if name not in lab.exercises:
        problems.append(
            unknown("exercise", name, lab.exercises) + " It needs a file in exercises/."
        )
    if points is not None:
        problems.append("an exercise's points are set in its file, not in the notebook.")
    return Section(name, None, about=about)


def _about(config: dict[Any, Any], problems: list[str]) -> About:
    try:
        return msgspec.convert(config, About)
    except msgspec.ValidationError as error:
        problems.append(str(error).replace("$.", "") + ".")
        return About()


def _rubric(listed: object, points: float, problems: list[str]) -> tuple[RubricItem, ...]:
    try:
        items = msgspec.convert(listed, tuple[RubricItem, ...])
    except msgspec.ValidationError as error:
        problems.append(f"a rubric is a list of items, each with `points` and `text` ({error}).")
        return ()
    texts = [item.text.strip() for item in items]
    if "" in texts or len(set(texts)) < len(texts):
        problems.append("each rubric item needs a text of its own.")
    if not all(math.isfinite(item.points) for item in items):
        problems.append("a rubric item's points must be a number.")
    most = sum(item.points for item in items if item.points > 0)
    if items and most < points - 1e-9:
        problems.append(f"the rubric's items come to {most:g}, short of the {points:g} points.")
    return items
