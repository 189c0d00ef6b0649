"""CSV files as spreadsheets and people save them, and CSV that a spreadsheet will not run."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from charset_normalizer import from_bytes

from ..errors import UserError

MOST_BYTES = 100 << 20
MOST_TITLE_ROWS = 30
NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)")


@dataclass
class Row:
    line: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        """Trimmed, and without the apostrophe that keeps a cell as text."""
        return "" if column is None else self.cells[column].strip().removeprefix("'")


@dataclass
class Table:
    path: Path
    header: list[str]
    rows: list[Row]
    delimiter: str
    text: str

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

    def error(self, row: Row, message: str) -> UserError:
        return UserError(f"{self.path}, line {row.line}: {message}")


def key(text: str) -> str:
    return re.sub(r"[\W_]", "", normalize("NFC", text).casefold())


def read_table(path: Path, is_header: Callable[[list[str], list[str]], bool], wanted: str) -> Table:
    """`is_header` sees a row's keys and the next row. `wanted` describes the header, for errors."""
    if path.stat().st_size > MOST_BYTES:
        raise UserError(f"{path} is over the limit of {MOST_BYTES >> 20} MB.")
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf")):
        raise UserError(f"{path} is a workbook. Save it as CSV.")
    text = str(
        from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best() or ""
    )
    tables = [t for delimiter in ",;\t|" if (t := _parse(path, text, delimiter, is_header))]
    if not tables:
        raise UserError(f"{path} needs a header row with {wanted}.")
    table = max(tables, key=lambda t: len(t.header))
    width = len(table.header)
    for row in table.rows:
        if len(row.cells) > width and (table.delimiter == "," or any(row.cells[width:])):
            raise table.error(
                row,
                "it has more cells than the header. Put quotes round a cell with a comma in it.",
            )
        row.cells += [""] * (width - len(row.cells))
    table.rows = [row for row in table.rows if row.cells != table.header]
    return table


def _parse(
    path: Path, text: str, delimiter: str, is_header: Callable[[list[str], list[str]], bool]
) -> Table | None:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    header = None
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                rows.append(Row(reader.line_num, cells))
    except csv.Error as error:
        raise UserError(f"{path}, line {reader.line_num}: {error}") from None
    for i, row in enumerate(rows[:MOST_TITLE_ROWS]):
        following = rows[i + 1].cells if rows[i + 1 : i + 2] else []
        if is_header([key(cell) for cell in row.cells], following):
            header = i
            break
    if header is None:
        return None
    table = Table(path, rows[header].cells, rows[header + 1 :], delimiter, text)
    # An open quote would silently swallow every row after it.
    if table.rows and text.count('"') % 2 and any("\n" in cell for cell in table.rows[-1].cells):
        raise table.error(table.rows[-1], "a quotation mark at or above this line is never closed.")
    return table


def number(text: str) -> float | None:
    """With a decimal point or a decimal comma."""
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text.strip()) else None


def to_csv(rows: Iterable[Iterable[object]], delimiter: str = ",", quote_all: bool = False) -> str:
    out = io.StringIO()
    writer = csv.writer(
        out, delimiter=delimiter, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    )
    writer.writerows([_cell(value) for value in row] for row in rows)
    return out.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 4) + 0:.10g}"
    text = "" if value is None else str(value)
    is_formula = re.match(r"\s*[=+\-@].|[\t\r]", text, re.DOTALL) and not NUMBER.fullmatch(text)
    return "'" + text if is_formula else text
