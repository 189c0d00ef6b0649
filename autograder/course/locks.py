"""Locks on a results folder. SQLite's work on every system, and end with their process."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from ..errors import UserError
from .record import PATIENCE, STATE


def running(out: Path) -> AbstractContextManager[None]:
    """For a whole command that changes attempts or options. Marks can be saved meanwhile."""
    return _locked(out, "run.lock", patience=0)


def publishing(out: Path) -> AbstractContextManager[None]:
    """While the views are brought up to date."""
    return _locked(out, "views.lock", patience=5 * PATIENCE)


@contextmanager
def _locked(out: Path, name: str, patience: float) -> Iterator[None]:
    (out / STATE).mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(out / STATE / name, patience, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise UserError(f"Another svmlab is writing to {out}. Wait for it.") from None
        yield
