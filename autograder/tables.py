"""CSV files as spreadsheets and people save them, and CSV that a spreadsheet will not run."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from .errors import UserError

MOST_BYTES = 100 << 20
MOST_TITLE_ROWS = 30
NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d{1,2})?")
FORMULA = re.compile(r"\s*[=+\-@].|[\t\r]", re.DOTALL)
# Latin-1 takes any bytes, so whatever is read can be written back as it was.
ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
# No file says which Windows code page it is in, and a few words are too few to tell. So only
# these are taken as read: punctuation, and letters within a word, on which the code pages agree.
SHARED = "[ÄÉÓÖÜßäéóöü]"
DOUBTFUL = re.compile(rf"(?!(?<=[A-Za-z]){SHARED}|{SHARED}[A-Za-z])[^\0-\x7f\xa0°±§«»–—‘’“”…]")

IsHeader = Callable[[list[str], list[str]], bool]  # sees a row's keys, and the next row


@dataclass(eq=False)
class Row:
    first_line: int  # counted from 1; a quoted cell may span several
    line: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        return "" if column is None else as_read(self.cells[column])


@dataclass
class Table:
    path: Path
    heading: Row
    rows: list[Row]
    delimiter: str
    lines: list[str]
    encoding: str
    has_bom: bool

    @property
    def header(self) -> list[str]:
        return self.heading.cells

    @property
    def is_unicode(self) -> bool:
        return self.encoding.startswith("utf")

    @cached_property
    def can_take_any_text(self) -> bool:
        """If it is not in Unicode, it can be turned into that with no letter guessed."""
        return self.is_legible("".join(self.lines))

    def is_legible(self, text: str) -> bool:
        """Whether this text of its own is sure to have been read as it was typed."""
        return self.is_unicode or not DOUBTFUL.search(text)

    def column(self, *names: str) -> int | None:
        """The first of these that the header has, however it is cased or spaced."""
        keys = [key(cell) for cell in self.header]
        for name in map(key, names):
            if keys.count(name) > 1:
                raise UserError(
                    f"{self.path} has two columns named {self.header[keys.index(name)]}."
                )
            if name in keys:
                return keys.index(name)
        return None

    def has(self, *names: str) -> bool:
        return all(self.column(name) is not None for name in names)

    def error(self, row: Row, message: str) -> UserError:
        return UserError(f"{self.path}, line {row.line}: {message}")

    def rewritten(self, changed: dict[Row, list[str]], added: list[list[str]]) -> bytes:
        """The file with these rows changed and added. Every other byte stays as it was saved."""
        lines = list(self.lines)
        for row, cells in changed.items():
            lines[row.first_line - 1 : row.line] = [""] * (row.line - row.first_line + 1)
            lines[row.line - 1] = write_rows([cells], self.delimiter)
        text = "".join(lines)
        if added and not text.endswith(("\n", "\r")):
            text += "\r\n"
        text += write_rows(added, self.delimiter)
        if self.can_take_any_text and not self.is_legible(text):
            return text.encode("utf-8-sig", errors="replace")
        # Spreadsheets need the mark to read UTF-8, unless that is how the TA saved it.
        turned_unicode = not text.isascii() and all(line.isascii() for line in self.lines)
        if self.has_bom or turned_unicode:
            text = "\ufeff" + text
        return text.encode(self.encoding, errors="replace")


@lru_cache(1024)
def key(text: str) -> str:
    return re.sub(r"[\W_]", "", normalize("NFKC", text).casefold())


def as_read(cell: str) -> str:
    """Trimmed, and without the apostrophe that keeps a cell as text."""
    return cell.strip().removeprefix("'")


def read_limited(path: Path) -> bytes:
    if path.stat().st_size > MOST_BYTES:
        raise UserError(f"{path} is over the limit of {MOST_BYTES >> 20} MB.")
    return path.read_bytes()


def read_table(path: Path, data: bytes, is_header: IsHeader, wanted: str) -> Table:
    """`path` and `wanted`, which describes the header, are for errors."""
    from bs4 import UnicodeDammit

    if data.startswith((b"PK\x03\x04", b"\xd0\xcf")):
        raise UserError(f"{path} is a workbook. Save it as CSV.")
    decoded = UnicodeDammit(data, user_encodings=ENCODINGS)
    lines = io.StringIO(decoded.unicode_markup, newline="").readlines()
    headings = {d: row for d in ",;\t|" if (row := _heading(_rows(path, lines, d), is_header))}
    if not headings:
        raise UserError(f"{path} needs a header row with {wanted}.")
    delimiter, heading = max(headings.items(), key=lambda item: len(item[1].cells))
    rows = [row for row in _rows(path, lines, delimiter) if row.line > heading.line]
    table = Table(
        path=path,
        heading=heading,
        rows=[row for row in rows if row.cells != heading.cells],
        delimiter=delimiter,
        lines=lines,
        encoding=decoded.original_encoding or "utf-8",
        has_bom=data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)),
    )
    _square(table)
    return table


def _rows(path: Path, lines: list[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    last = 0
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield Row(last + 1, reader.line_num, cells)
            last = reader.line_num
    except csv.Error as error:
        raise UserError(f"{path}, line {reader.line_num}: {error}") from None


def _heading(rows: Iterator[Row], is_header: IsHeader) -> Row | None:
    top = list(islice(rows, MOST_TITLE_ROWS + 1))
    for i, row in enumerate(top[:MOST_TITLE_ROWS]):
        following = top[i + 1].cells if i + 1 < len(top) else []
        if is_header([key(cell) for cell in row.cells], following):
            return row
    return None


def _square(table: Table) -> None:
    """Give every row the header's width, or say why one cannot have it."""
    # An open quote would silently swallow every row after it.
    quotes = sum(line.count('"') for line in table.lines)
    if table.rows and quotes % 2 and any("\n" in cell for cell in table.rows[-1].cells):
        raise table.error(table.rows[-1], "a quotation mark at or above this line is never closed.")
    width = len(table.header)
    for row in table.rows:
        if len(row.cells) > width and (table.delimiter == "," or any(row.cells[width:])):
            raise table.error(
                row,
                "it has more cells than the header. Put quotes round a cell with a comma in it.",
            )
        row.cells = row.cells[:width] + [""] * (width - len(row.cells))


@lru_cache(1024)
def number(text: str) -> float | None:
    """With a decimal point or a decimal comma."""
    text = normalize("NFKC", text).strip()
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def to_csv(rows: Iterable[Iterable[object]], delimiter: str = ",", quote_all: bool = False) -> str:
    return write_rows(([as_cell(value) for value in row] for row in rows), delimiter, quote_all)


def write_rows(rows: Iterable[list[str]], delimiter: str, quote_all: bool = False) -> str:
    """Exactly these cells, even those that a spreadsheet would run."""
    out = io.StringIO()
    writer = csv.writer(
        out, delimiter=delimiter, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    )
    writer.writerows(rows)
    return out.getvalue()


@lru_cache(1024, typed=True)  # most cells of a gradebook hold one of a few numbers
def as_cell(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 4) + 0:.10g}"
    text = "" if value is None else str(value)
    return "'" + text if FORMULA.match(text) and not NUMBER.fullmatch(text) else text
