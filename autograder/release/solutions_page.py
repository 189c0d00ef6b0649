"""The worked solutions, as one page to publish after the deadline."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..kit.written import markers
from ..markdown import to_html
from ..model.release import Release
from ..templating import render
from .notebooks import MODEL_ANSWER, NOTEBOOK_ONLY
from .proving.outputs import Html, Output, Picture, Printed, Typeset
from .reasoning import REASONING
from .wrapping import breakable

PROMPT = re.compile(r"^.*# BEGIN PROMPT(?s:.*?)# END PROMPT.*\n?", re.MULTILINE)
MARKER = re.compile(r"^ *# (BEGIN|END) SOLUTION.*\n?| *# SOLUTION( NO PROMPT)? *$", re.MULTILINE)


@dataclass(frozen=True)
class Prose:
    html: Markup
    is_answer: bool = False


@dataclass(frozen=True)
class Code:
    lines: list[tuple[int, Markup]]  # each with its indent, which a wrapped line keeps
    is_answer: bool


def solutions_page(
    release: Release, solutions: NotebookNode, outputs: Mapping[int, Sequence[Output]]
) -> str:
    """`outputs` holds what each cell showed when the solved notebook ran, by its number."""
    blocks = [
        (type(block).__name__, block)
        for number, cell in enumerate(solutions.cells, 1)
        if NOTEBOOK_ONLY not in cell.metadata.get("tags", ())
        for block in _blocks(cell, outputs.get(number, ()), release)
    ]
    return render("solutions.html", release=release, blocks=blocks, was_run=bool(outputs))


def _blocks(
    cell: NotebookNode, outputs: Sequence[Output], release: Release
) -> Iterator[Prose | Code | Picture | Printed]:
    if cell.cell_type == "markdown":
        text = cell.source
        for marker in (m for question in release.written for m in markers(question.name)):
            text = text.replace(marker, "")
        for name, formats in cell.get("attachments", {}).items():
            for kind, data in formats.items():
                text = text.replace(f"attachment:{name}", f"data:{kind};base64,{data}")
        yield _prose(text, bool({REASONING, MODEL_ANSWER} & set(cell.metadata.get("tags", ()))))
    elif cell.cell_type == "code":
        yield _code(cell.source)
    for output in outputs:
        if isinstance(output, Typeset):
            yield _prose(output.markdown)
        elif isinstance(output, Html):
            yield Prose(Markup(output.html))
        else:
            yield output


def _prose(markdown: str, is_answer: bool = False) -> Prose:
    return Prose(Markup(breakable(to_html(markdown, trusted=True))), is_answer)


def _code(source: str) -> Code:
    code = MARKER.sub("", PROMPT.sub("", source)).strip("\n")
    coloured = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    lines = [
        (len(line) - len(line.lstrip()), Markup(html))
        for line, html in zip(code.split("\n"), coloured.split("\n"), strict=False)
    ]
    return Code(lines, is_answer=bool(MARKER.search(source)))
