"""The term's record: a SQLite file in the results folder, of which the pages and CSVs are views."""

import json
import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..errors import UserError
from ..files import write
from ..model.grade import ManualMark
from .attempts import Attempt
from .storage import Storage

FORMAT = 2
STATE = ".svmlab"
RECORD, BACKUP, JOURNAL = "record.sqlite", "backup.sqlite", "marks.jsonl"
LEDGER = "ledger.json"  # where every format states its number
PATIENCE = 120  # seconds to wait for another process's transaction

T = TypeVar("T")
sqlite3.register_converter("JSON", msgspec.json.decode)


class Damaged(UserError):
    def __init__(self, out: Path, cause: object) -> None:
        super().__init__(
            f"The record in {out} is damaged ({cause}). Delete nothing: "
            f"`svmlab recover {out}` restores it, with your marks."
        )


class Input(Struct, frozen=True):
    """A file that a TA passed. Its contents are kept, so the file need not be."""

    path: str  # from the results folder, so that the course's folder can move
    content: bytes
    given: datetime


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What is in force. A run keeps each until it is told otherwise."""

    lab: str = ""  # empty until a first run has finished
    release: str = ""  # its name in the storage
    basis: str = ""  # a digest of all that the stored results depend on, the files aside
    questions: tuple[str, ...] = ()  # every one that has been graded here
    roster: Input | None = None
    extensions: Input | None = None
    groups: Input | None = None
    config: Input | None = None
    column: str = ""
    lms: str = ""
    lost: bool = False  # a recovery could not restore them


class Record:
    """Not for two threads at once: open one in each."""

    def __init__(self, out: Path) -> None:
        self.out, self.folder = out, out / STATE
        self.storage = Storage(self.folder)
        self.db = sqlite3.connect(
            self.folder / RECORD,
            timeout=PATIENCE,
            isolation_level=None,
            detect_types=sqlite3.PARSE_DECLTYPES,
            check_same_thread=False,
        )
        self._unjournalled: list[ManualMark] = []
        self._tables: dict[str, tuple[tuple[int, int], list[Any]]] = {}

    @classmethod
    def open(cls, out: Path) -> Self:
        """A results folder that a run has finished in."""
        found = stated_format(out)
        if found == 1 and not (out / STATE / RECORD).exists():
            raise UserError(f"{out} has format 1. Run `svmlab grade RELEASE --out {out}` once.")
        if found is None and not (out / STATE / RECORD).exists():
            raise UserError(f"{out} is not a results folder: `svmlab grade --out` makes one.")
        record = cls.open_or_start(out)
        if not record.options().lab:
            record.close()
            raise UserError(f"Nothing has been graded in {out} yet. Run `svmlab grade`.")
        return record

    @classmethod
    def open_or_start(cls, out: Path) -> Self:
        path = out / STATE / RECORD
        if stated_format(out) == FORMAT and not path.exists():
            raise Damaged(out, f"{RECORD} is gone")
        if not path.exists():
            create(path)
        if problem := damage(path):
            raise Damaged(out, problem)
        return cls(out)

    def close(self) -> None:
        self.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and nobody else writes meanwhile. One inside another joins it."""
        if self.db.in_transaction:
            yield
            return
        try:
            with self.db:
                self.db.execute("BEGIN IMMEDIATE")
                yield
            self._journal()
        except sqlite3.OperationalError as error:
            raise UserError(f"The record in {self.out} cannot be written: {error}.") from None
        finally:
            self._unjournalled.clear()
            self._tables.clear()  # what was read within it may have been rolled back

    def select(self, kind: type[T], query: str, *values: object) -> list[T]:
        with self.reading():
            rows = self.db.execute(query, values)
            names = [column[0] for column in rows.description]
            fields = (dict(zip(names, row, strict=True)) for row in rows)
            return [msgspec.convert(row, kind, strict=False) for row in fields]

    def outside_commits(self) -> int:
        """A number that changes whenever another process or thread has written."""
        with self.reading():
            return int(self.db.execute("PRAGMA data_version").fetchone()[0])

    def _table(self, kind: type[T], name: str) -> list[T]:
        """All its rows. They are read again only if something has been written since."""
        state = self.outside_commits(), self.db.total_changes
        if name not in self._tables or self._tables[name][0] != state:
            self._tables[name] = state, self.select(kind, f"SELECT * FROM {name} ORDER BY id")
        return list(self._tables[name][1])

    def pairs(self, table: str) -> dict[str, Any]:
        """A table of two columns."""
        with self.reading():
            return dict(self.db.execute(f"SELECT * FROM {table}").fetchall())

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Damage within a value shows only when that value is read."""
        try:
            yield
        except (sqlite3.DatabaseError, ValueError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise UserError(f"Another program has locked the record in {self.out}.") from None
            raise Damaged(self.out, error) from None

    def put(self, table: str, item: Struct) -> int:
        """Add or replace a row whose columns are the item's fields. Returns its id."""
        fields: dict[str, Any] = msgspec.to_builtins(item)
        if fields.get("id") == 0:
            del fields["id"]
        values = [
            json.dumps(v) if isinstance(v, tuple | list | dict) else v for v in fields.values()
        ]
        columns, blanks = ", ".join(fields), ", ".join("?" for _ in fields)
        done = self.db.execute(f"REPLACE INTO {table} ({columns}) VALUES ({blanks})", values)
        return done.lastrowid or 0

    def options(self) -> Options:
        with self.reading():
            return msgspec.convert(self.pairs("options"), Options)

    def save_options(self, options: Options) -> None:
        rows = [(name, json.dumps(value)) for name, value in msgspec.to_builtins(options).items()]
        with self.transaction():
            self.db.executemany("REPLACE INTO options VALUES (?, ?)", rows)

    def attempts(self) -> list[Attempt]:
        return self._table(Attempt, "attempts")

    def save_attempts(self, attempts: Iterable[Attempt]) -> None:
        with self.transaction():
            columns = self.db.execute("SELECT name FROM pragma_table_info('attempts')").fetchall()
            if ("origin",) not in columns:
                self.db.execute("ALTER TABLE attempts ADD origin JSON TEXT NOT NULL DEFAULT '{}'")
            for attempt in attempts:
                self.put("attempts", attempt)

    def files(self) -> dict[str, str]:
        """The name of each student's files, by id."""
        return self.pairs("students")

    def save_files(self, files: Iterable[tuple[str, str]]) -> None:
        self.db.executemany("REPLACE INTO students VALUES (?, ?)", files)

    def marking(self, key: str, kind: type[T]) -> T | None:
        """Something that the marking page has kept."""
        row = self.db.execute("SELECT value FROM marking WHERE key = ?", [key]).fetchone()
        return msgspec.json.decode(row[0], type=kind) if row else None

    def save_marking(self, key: str, value: Struct) -> None:
        self.db.execute("REPLACE INTO marking VALUES (?, ?)", [key, msgspec.json.encode(value)])

    def marks(self, students: Sequence[str] | None = None) -> dict[str, list[ManualMark]]:
        """Every mark ever given, by student and oldest first."""
        if students is None:
            marks = self._table(ManualMark, "marks")
        else:
            blanks = ", ".join("?" for _ in students)
            query = f"SELECT * FROM marks WHERE student IN ({blanks}) ORDER BY id"
            marks = self.select(ManualMark, query, *students)
        found = defaultdict(list)
        for mark in marks:
            found[mark.student].append(mark)
        return found

    def save_mark(self, mark: ManualMark) -> ManualMark:
        """It replaces the one before, which stays in the history. Without points, it withdraws."""
        if mark.points is not None and not 0 <= mark.points <= mark.out_of:
            raise UserError(f"The mark {mark.points:g} is not from 0 to {mark.out_of:g}.")
        with self.transaction():
            mark = replace(mark, id=0, given=now())
            mark = replace(mark, id=self.put("marks", mark))
            self._unjournalled.append(mark)
        return mark

    def back_up(self) -> None:
        partial = self.folder / f".{BACKUP}.partial"
        partial.unlink(missing_ok=True)
        try:
            with closing(sqlite3.connect(partial)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                self.db.backup(copy)
        except sqlite3.OperationalError as error:
            partial.unlink(missing_ok=True)
            raise UserError(f"The record in {self.out} cannot be backed up: {error}.") from None
        os.replace(partial, self.folder / BACKUP)
        write(self.folder / LEDGER, json.dumps({"format": FORMAT}))

    def _journal(self) -> None:
        """A second copy of each mark, for those given since the last backup."""
        if self._unjournalled:
            with open(self.folder / JOURNAL, "ab") as journal:
                # The first line break ends a line that a kill may have cut short.
                journal.write(b"\n" + msgspec.json.Encoder().encode_lines(self._unjournalled))


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def stated_format(out: Path) -> int | None:
    class Ledger(Struct):
        format: int

    try:
        found = msgspec.json.decode((out / STATE / LEDGER).read_bytes(), type=Ledger).format
    except (FileNotFoundError, msgspec.MsgspecError):
        if (out / STATE / BACKUP).exists():
            return FORMAT
        was_format_1 = (out / STATE / "results").exists() and (out / "grades.csv").exists()
        if (out / STATE / LEDGER).exists() or was_format_1:
            raise Damaged(out, f"{LEDGER} cannot be read") from None
        return None  # no run has finished here
    _require_known(out, found)
    return found


def create(path: Path) -> None:
    """An empty record."""
    partial = path.with_name(f".{path.name}.partial")
    partial.parent.mkdir(parents=True, exist_ok=True)
    partial.unlink(missing_ok=True)
    schema = Path(__file__).with_name("schema.sql").read_text("utf-8")
    with closing(sqlite3.connect(partial)) as db:
        db.executescript(
            f"PRAGMA journal_mode = OFF; BEGIN; {schema} PRAGMA user_version = {FORMAT}; COMMIT;"
        )
    os.replace(partial, path)


def damage(path: Path) -> str:
    """What is wrong with this record or backup, if anything."""
    if not path.exists():
        return f"{path.name} is gone"
    try:
        with closing(sqlite3.connect(path, timeout=PATIENCE)) as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            _require_known(path.parents[1], version)
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.OperationalError as error:  # locked or unreadable, which is no damage
        raise UserError(f"{path} cannot be opened: {error}.") from None
    except sqlite3.DatabaseError as error:
        return str(error)
    except UnicodeDecodeError:  # SQLite's message quotes the damage
        return "its schema is malformed"
    if version != FORMAT:
        return f"{path.name} is empty"
    return "" if verdict == "ok" else " ".join(verdict.split())


def _require_known(out: Path, found: int) -> None:
    if found > FORMAT:
        raise UserError(f"{out} has format {found}. Upgrade svmlab to open it.")
