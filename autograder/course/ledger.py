"""What a results folder remembers between runs. See docs/formats.md."""

from pathlib import Path

import msgspec
from msgspec import Struct

from ..errors import UserError
from ..files import write

FORMAT = 1
STATE = ".svmlab"


class Marked(Struct):
    """A row of the TA's sheet, and the answer that it was about."""

    row: str
    answer: str


class Record(Struct):
    file: str
    submission: str = ""
    scores: dict[str, float] = {}  # the autograder's own
    answers: dict[str, str] = {}  # digests of the answers last shown to the TA
    marked: dict[str, Marked] = {}
    offered: list[str] = []  # questions that have been given a row in the sheet


class Ledger(Struct):
    lab: str
    format: int
    exercises: dict[str, str] = {}  # digests, as last graded
    questions: list[str] = []  # every one that has been graded here
    students: dict[str, Record] = {}
    options: dict[str, str] = {}  # that a later run keeps unless it is told otherwise

    @classmethod
    def open(cls, out: Path, lab: str) -> "Ledger":
        path = out / STATE / "ledger.json"
        if not path.exists():
            return cls(lab, FORMAT)
        try:
            fields = msgspec.json.decode(path.read_bytes(), type=dict)
            if fields.get("format", 0) > FORMAT:
                raise UserError(f"{out} has format {fields['format']}. Upgrade svmlab to open it.")
            ledger = msgspec.convert(fields, cls)
        except msgspec.MsgspecError as error:
            raise UserError(f"{path} is damaged ({error}). Delete it: marks.csv is kept.") from None
        if ledger.lab != lab:
            raise UserError(f"{out} holds the results of {ledger.lab}. Choose another --out.")
        return ledger

    def save(self, out: Path) -> None:
        write(out / STATE / "ledger.json", msgspec.json.encode(self))
