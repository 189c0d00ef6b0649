"""The way back from a damaged record: its backup, and the journal of marks."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count
from pathlib import Path

import msgspec

from ..errors import UserError
from ..model.grade import ManualMark
from . import migration
from .history import Standings, moves
from .own_files import OwnFiles
from .record import (
    BACKUP,
    FORMAT,
    JOURNAL,
    LEDGER,
    RECORD,
    STATE,
    Damaged,
    Options,
    Record,
    create,
    damage,
    stated_format,
)
from .student import file_names


class Source(Enum):
    BACKUP = auto()
    JOURNAL = auto()  # which has the marks alone
    FORMAT_1_VIEWS = auto()


@dataclass(frozen=True)
class Recovery:
    source: Source
    marks: int = 0


def recover(out: Path) -> Recovery:
    """What was damaged is renamed, and nothing is deleted."""
    folder = out / STATE
    if _is_sound(out):
        raise UserError(f"The record in {out} is not damaged.")
    is_format_1 = not any((folder / name).exists() for name in (BACKUP, JOURNAL, "format-1"))
    if is_format_1 and not any(folder.glob("submissions/*")):
        _set_aside(folder / LEDGER)
        migration.rebuild_ledger(out)
        return Recovery(Source.FORMAT_1_VIEWS)
    for name in (RECORD, f"{RECORD}-journal"):
        _set_aside(folder / name)
    source = Source.JOURNAL if damage(folder / BACKUP) else Source.BACKUP
    if source is Source.BACKUP:
        shutil.copyfile(folder / BACKUP, folder / RECORD)
    else:
        _set_aside(folder / BACKUP)
        create(folder / RECORD)
    with Record(out) as record:
        with record.transaction():
            if source is Source.JOURNAL:
                record.save_options(Options(lost=True))
            for mark in _journalled(folder / JOURNAL):
                record.put("marks", mark)
            files = file_names(record.marks(), record.files())
            record.save_files(files.items())
            pages = (path.stem for path in out.glob("results/*.json"))
            paired = [page for page in pages if (out / f"feedback/{page}.html").exists()]
            OwnFiles(record).adopt(paired)
        record.back_up()
        return Recovery(source, sum(map(len, record.marks().values())))


def _is_sound(out: Path) -> bool:
    try:
        if stated_format(out) not in (FORMAT, None):
            migration.read_ledger(out)
            return True
        with Record.open(out) as record:
            for read in (Record.attempts, Record.marks, Record.files, OwnFiles, moves):
                read(record)
            dict(Standings(record))
    except Damaged:
        return False
    return True


def _journalled(path: Path) -> list[ManualMark]:
    marks = []
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(ValueError, msgspec.MsgspecError):  # blank, or cut short by a kill
            marks.append(msgspec.json.decode(line, type=ManualMark))
    return marks


def _set_aside(path: Path) -> None:
    names = (path.with_name(f"damaged-{number}-{path.name}") for number in count(1))
    with suppress(FileNotFoundError):
        os.rename(path, next(name for name in names if not name.exists()))
