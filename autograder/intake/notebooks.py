"""Read a notebook's cells, from any version of the format or from a script."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Struct

from .archives import Refused, base
from .scripts import cells_of

MOST_CELLS = 10_000
MOST_CODE = 2 << 20  # characters; real notebooks have a few thousand
MOST_STATEMENTS = 100_000  # counted as line ends and semicolons
MOST_ITEMS = 10_000_000  # of JSON, each of which takes memory whether or not it is wanted


@dataclass(frozen=True)
class Cell:
    number: int  # from 1, counting cells of every kind
    is_code: bool
    source: str
    # These two are as the file has them, and could be anything.
    attachments: object = None
    outputs: object = None


@dataclass(frozen=True)
class Notebook:
    name: str
    cells: tuple[Cell, ...]
    beside: Mapping[str, bytes] = field(default_factory=dict)  # the student's other files
    script_text: str | None = None  # of an export to .py, with its Markdown recovered

    @cached_property
    def code(self) -> list[tuple[int, str]]:
        return [(cell.number, cell.source) for cell in self.cells if cell.is_code]

    @cached_property
    def text(self) -> str:
        """All the cells in order, for written answers."""
        if self.script_text is not None:
            return self.script_text
        return "\n\n".join(cell.source for cell in self.cells)


class _Cell(Struct):
    cell_type: str
    source: str | list[str] = ""
    input: str | list[str] | None = None  # nbformat 3's name for the source of a code cell
    attachments: Any = None
    outputs: Any = None


class _Sheet(Struct):
    cells: list[_Cell]


class _File(Struct):
    cells: list[_Cell] | None = None
    worksheets: list[_Sheet] | None = None


def read_notebook(name: str, data: bytes) -> Notebook:
    if data.count(b'"cell_type"') > MOST_CELLS:
        raise Refused(f"{base(name)} has more than {MOST_CELLS} cells")
    if len(data) > MOST_ITEMS and sum(map(data.count, (b",", b"[", b"{"))) > MOST_ITEMS:
        raise Refused(f"{base(name)} holds more than {MOST_ITEMS:,} items: clear its outputs")
    try:
        # The same parser as Jupyter's, which lets NaN and half a surrogate pair through.
        file = msgspec.convert(json.loads(data.decode("utf-8-sig", errors="replace")), _File)
        if file.cells is None and file.worksheets is None:
            raise ValueError("it has no cells")
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise Refused(f"{base(name)} {_what_it_is(data, error)}") from None
    stored = file.cells or [cell for sheet in file.worksheets or () for cell in sheet.cells]
    return _checked(Notebook(name, tuple(_cell(n, cell) for n, cell in enumerate(stored, 1))))


def read_script(name: str, data: bytes) -> Notebook:
    if len(data) > 4 * MOST_CODE:
        raise Refused(f"{base(name)} is far too long")
    sources, text = cells_of(_clean(data.decode("utf-8-sig", errors="replace")))
    cells = tuple(Cell(n, is_code=True, source=source) for n, source in enumerate(sources, 1))
    return _checked(Notebook(name, cells, script_text=text))


def _checked(notebook: Notebook) -> Notebook:
    if sum(len(source) for _, source in notebook.code) > MOST_CODE:
        raise Refused(f"{base(notebook.name)} has more than {MOST_CODE >> 20} MB of code")
    if sum(source.count("\n") + source.count(";") for _, source in notebook.code) > MOST_STATEMENTS:
        raise Refused(f"{base(notebook.name)} has more than {MOST_STATEMENTS:,} lines of code")
    if len(notebook.cells) > MOST_CELLS:
        raise Refused(f"{base(notebook.name)} has more than {MOST_CELLS} cells")
    return notebook


def _cell(number: int, stored: _Cell) -> Cell:
    lines = stored.source if stored.input is None else stored.input
    return Cell(
        number,
        is_code=stored.cell_type == "code",
        source=_clean(lines if isinstance(lines, str) else "".join(lines)),
        attachments=stored.attachments,
        outputs=stored.outputs,
    )


def _clean(text: str) -> str:
    whole = text if text.isascii() else text.encode(errors="replace").decode()
    return whole.replace("\r\n", "\n").replace("\r", "\n")


def _what_it_is(data: bytes, error: Exception) -> str:
    start = data[:200].removeprefix(b"\xef\xbb\xbf").lstrip()
    if not start:
        return "is empty"
    for sign, kind in ((b"%PDF", "a PDF"), (b"<", "a web page (HTML)"), (b"PK", "a zip")):
        if start.startswith(sign):
            return f"is {kind}, not a notebook"
    if start.startswith(b"{") and b'"nbformat"' not in data[-200:]:
        return "is truncated: the upload or the save was cut short"
    return f"is not a readable notebook ({error!s:.100})"
