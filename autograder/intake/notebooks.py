"""Read a notebook's cells, from any version of the format or from a script."""

from dataclasses import dataclass, field

import msgspec
from msgspec import Raw, Struct

from .archives import Refused, base
from .scripts import cells_of

MOST_CELLS = 10_000
MOST_CODE = 2 << 20  # characters; real notebooks have a few thousand
MOST_LINES = 200_000


@dataclass
class Notebook:
    name: str
    code: list[tuple[int, str]]  # numbered from 1, counting cells of every kind
    prose: list[tuple[int, str]]
    text: str  # all the cells in order, for written answers
    beside: dict[str, bytes] = field(default_factory=dict)


# Outputs and metadata have no field here, so they are skipped and never validated.
class _Cell(Struct):
    cell_type: str
    source: Raw = Raw(b'""')
    input: Raw = Raw(b"null")  # nbformat 3's name for the source of a code cell


class _Sheet(Struct):
    cells: list[_Cell]


class _File(Struct):
    cells: list[_Cell] | None = None
    worksheets: list[_Sheet] | None = None


def read_notebook(name: str, data: bytes) -> Notebook:
    data = data.removeprefix(b"\xef\xbb\xbf")
    if data.count(b'"cell_type"') > MOST_CELLS or data.count(b'"cells"') > MOST_CELLS:
        raise Refused(f"{base(name)} has more than {MOST_CELLS} cells")
    try:
        file = msgspec.json.decode(data, type=_File)
        if file.cells is None and file.worksheets is None:
            raise ValueError("it has no cells")
        cells = file.cells or [cell for sheet in file.worksheets or () for cell in sheet.cells]
        return _notebook(name, [(cell.cell_type == "code", _source(cell)) for cell in cells])
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise Refused(f"{base(name)} {_what_it_is(data, error)}") from None


def read_script(name: str, data: bytes) -> Notebook:
    if len(data) > 4 * MOST_CODE:
        raise Refused(f"{base(name)} is far too long")
    cells, text = cells_of(_clean(data.decode("utf-8-sig", errors="replace")))
    notebook = _notebook(name, [(True, cell) for cell in cells])
    notebook.text = text
    return notebook


def _notebook(name: str, cells: list[tuple[bool, str]]) -> Notebook:
    code = [(n, source) for n, (is_code, source) in enumerate(cells, 1) if is_code]
    if sum(len(source) for _, source in code) > MOST_CODE:
        raise Refused(f"{base(name)} has more than {MOST_CODE >> 20} MB of code")
    prose = [(n, source) for n, (is_code, source) in enumerate(cells, 1) if not is_code]
    return Notebook(name, code, prose, "\n\n".join(source for _, source in cells))


def _source(cell: _Cell) -> str:
    raw = bytes(cell.source if bytes(cell.input) == b"null" else cell.input)
    if raw.count(b",") > MOST_LINES and raw.count(b'"') > MOST_LINES:
        raise ValueError("a cell is far too long")
    lines = msgspec.json.decode(raw.decode(errors="replace"), type=str | list[str])
    return _clean("".join(lines))


def _clean(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _what_it_is(data: bytes, error: Exception) -> str:
    start = data[:200].lstrip()
    if not start:
        return "is empty"
    for sign, kind in ((b"%PDF", "a PDF"), (b"<", "a web page (HTML)"), (b"PK", "a zip")):
        if start.startswith(sign):
            return f"is {kind}, not a notebook"
    if "truncated" in str(error):
        return "is truncated: the upload or the save was cut short"
    return f"is not a readable notebook ({error!s:.100})"
