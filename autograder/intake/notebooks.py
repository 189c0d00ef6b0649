"""Find this lab's notebook among a student's files, and read its cells."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import PurePosixPath

import msgspec
from msgspec import Raw, Struct

from .archives import Refused, suffix

MOST_CELLS = 10_000
MOST_CODE = 2 << 20  # characters; real notebooks have a few thousand
MOST_LINES = 200_000
MOST_CANDIDATES = 50
MOST_BESIDE = 200
DEFINED = re.compile(r"^[ \t]*(?:def[ \t]+(\w+)|(\w+)[ \t]*(?::[^=\n]{0,80})?=)", re.MULTILINE)
SCRIPT_CELL = re.compile(r"^# ?(?:In\[[\d ]*\]:|%%(?: .*)?)$", re.MULTILINE)


class TwoNotebooks(Refused):
    """Only a TA can say which counts."""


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


def find_notebook(
    files: dict[str, bytes], lab: str, answers: Collection[str], released: Collection[str]
) -> Notebook:
    """`answers` are the names that the lab asks for, and `released` its own code cells."""
    names = [name for name in files if _is_notebook(name, files[name])]
    scripts = [n for n in files if suffix(n) == ".py" and not n.endswith("pictures.py")]
    if len(names) > MOST_CANDIDATES:
        raise Refused(f"it holds more than {MOST_CANDIDATES} notebooks")
    ours, damaged, others = [], [], []
    for name in (*names, *scripts[:MOST_BESIDE]):
        try:
            notebook = (read_script if name in scripts else read_notebook)(name, files[name])
        except Refused as refused:
            damaged += [str(refused)] * (name in names)
            continue
        reason = _why_not_ours(notebook, lab, answers)
        others += [f"{_base(name)} {reason}"] * bool(reason)
        ours += [] if reason else [notebook]
    if not ours:
        held = ", ".join(map(_base, list(files)[:5])) or "no file"
        raise Refused([*damaged, *others, f"there is no notebook, only {held}"][0])
    # A blank copy of the lab often comes along, and a script is usually the notebook's export.
    worked = [nb for nb in ours if any(s.strip() and s not in released for _, s in nb.code)]
    if damaged and not worked:
        raise Refused(damaged[0])
    chosen = [nb for nb in worked if nb.name in names] or worked or ours
    if len({"".join(notebook.text.split()) for notebook in chosen}) > 1:
        raise TwoNotebooks(
            f"more than one notebook for this lab: {', '.join(n.name for n in chosen)}"
        )
    chosen[0].beside = _beside(chosen[0].name, files)
    return chosen[0]


def read_notebook(name: str, data: bytes) -> Notebook:
    data = data.removeprefix(b"\xef\xbb\xbf")
    if data.count(b'"cell_type"') > MOST_CELLS or data.count(b'"cells"') > MOST_CELLS:
        raise Refused(f"{_base(name)} has more than {MOST_CELLS} cells")
    try:
        file = msgspec.json.decode(data, type=_File)
        if file.cells is None and file.worksheets is None:
            raise ValueError("it has no cells")
        cells = file.cells or [cell for sheet in file.worksheets or () for cell in sheet.cells]
        return _notebook(name, [(cell.cell_type == "code", _source(cell)) for cell in cells])
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise Refused(f"{_base(name)} {_what_it_is(data, error)}") from None


def read_script(name: str, data: bytes) -> Notebook:
    text = _clean(data[: MOST_CODE * 4 + 1].decode("utf-8-sig", errors="replace"))
    notebook = _notebook(name, [(True, cell.strip("\n")) for cell in SCRIPT_CELL.split(text)])
    notebook.text = re.sub(r"(?m)^# ?", "", SCRIPT_CELL.sub("", text))  # Markdown became comments
    return notebook


def _notebook(name: str, cells: list[tuple[bool, str]]) -> Notebook:
    code = [(n, source) for n, (is_code, source) in enumerate(cells, 1) if is_code]
    if sum(len(source) for _, source in code) > MOST_CODE:
        raise Refused(f"{_base(name)} has more than {MOST_CODE >> 20} MB of code")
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


def _is_notebook(name: str, data: bytes) -> bool:
    """Browsers sometimes save a notebook as .json or .txt."""
    return suffix(name) == ".ipynb" or (b"{" in data[:10] and b'"nbformat"' in data)


def _why_not_ours(notebook: Notebook, lab: str, answers: Collection[str]) -> str:
    code = "\n".join(source for _, source in notebook.code)
    defined = {a or b for a, b in DEFINED.findall(code)}.intersection(answers)
    labs = re.findall(r'Grader\("([\w-]+)"\)', code)
    if labs and lab not in labs and len(defined) <= len(answers) / 2:
        return f"is the notebook of another lab, {labs[0]}"
    if not defined and lab not in labs:
        return f"is not this lab's notebook: it defines none of the answers of {lab}"
    return ""


def _beside(name: str, files: dict[str, bytes]) -> dict[str, bytes]:
    """The student's modules and data, as the notebook would find them."""
    folder, room, found = PurePosixPath(name).parent, 20 << 20, {}
    for other, data in sorted(files.items(), key=lambda item: len(item[1]))[:MOST_BESIDE]:
        path = PurePosixPath(other)
        if other != name and path.is_relative_to(folder) and suffix(other) != ".ipynb":
            inside = path.relative_to(folder)
            usable = re.fullmatch(r"([^/.\0]{1,60}/){0,3}[^/\0]{1,50}\.\w{1,8}", str(inside))
            if usable and (room := room - len(data)) >= 0:
                found[str(inside)] = data
    return found


def _base(name: str) -> str:
    return PurePosixPath(name).name
