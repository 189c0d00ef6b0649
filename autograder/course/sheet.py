"""marks.csv, the TA's sheet. A run adds rows to its end, and never changes what is there."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..errors import unknown
from ..files import write
from .tables import Table, key, number, read_table, to_csv

HEADER = ["student", "name", "question", "mark", "out of", "comment", "reason"]
TOTAL = "total"


@dataclass(frozen=True)
class Entry:
    mark: float | None
    comment: str
    reason: str


def read_sheet(
    path: Path,
    points: Mapping[str, float],
    written: Collection[str],
    dropped: Collection[str],
    who: Callable[[str, str], str],
) -> dict[tuple[str, str], Entry]:
    """The filled-in rows, by student and question. `who` names a student or raises ValueError."""
    if not path.exists():
        return {}
    table = _table(path)
    student, full_name, question, mark, comment, reason = map(
        table.column, ("student", "name", "question", "mark", "comment", "reason")
    )
    questions = {key(name): name for name in (*dropped, *points)}
    entries: dict[tuple[str, str], Entry] = {}
    for row in table.rows:
        if not (row[mark] or row[comment]):
            continue
        name = questions.get(key(row[question]))
        try:
            if name is None:
                raise ValueError(unknown("question", row[question], points))
            if name in points:
                entry = Entry(_mark(row[mark], points[name]), row[comment], row[reason])
                if row[mark] and name not in written and not entry.reason:
                    raise ValueError(f"overriding {name} needs a reason.")
                if entries.setdefault((who(row[student], row[full_name]), name), entry) != entry:
                    raise ValueError(f"{row[student]} already has a different row for {name}.")
        except ValueError as error:
            raise table.error(row, str(error)) from None
    return entries


def add_rows(path: Path, rows: list[dict[str, object]]) -> None:
    """In the sheet's own order of columns, and with its separator."""
    if not path.exists():
        write(path, "\ufeff" + to_csv([HEADER, *([row.get(h) for h in HEADER] for row in rows)]))
        return
    table = _table(path)
    student, question = table.column("student"), table.column("question")
    present = {(row[student], row[question]) for row in table.rows}
    if rows := [row for row in rows if (row["student"], row["question"]) not in present]:
        names = {key(name): name for name in HEADER}
        cells = ([row.get(names.get(key(h), "")) for h in table.header] for row in rows)
        ending = "" if table.text.endswith(("\n", "\r")) else "\r\n"
        # Spreadsheets need the mark to read UTF-8, unless that is how the TA saved it.
        mark = "" if path.read_bytes() == table.text.encode() else "\ufeff"
        write(path, mark + table.text + ending + to_csv(cells, table.delimiter))


def _table(path: Path) -> Table:
    needed = {"student", "question", "mark"}
    return read_table(path, lambda keys, _: needed <= {*keys}, "student, question and mark")


def _mark(text: str, most: float) -> float | None:
    value = number(text)
    if text and (value is None or not 0 <= value <= most):
        raise ValueError(f"the mark {text!r} is not a number from 0 to {most:g}.")
    return value
