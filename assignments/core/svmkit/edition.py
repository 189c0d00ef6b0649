"""What a student's kit knows of its release: the public cases and the rules."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .plain import decode, encode
from .questions import (
    Autograded,
    Frozen,
    FunctionQuestion,
    Judge,
    Law,
    Mistake,
    SecretValue,
    ValueQuestion,
)

KIT = Path(__file__).resolve().parent
# Set while a release runs its model solution. No picture may then wait, and no law draws afresh.
SOLVED = "SVMLAB_SOLVED"
KINDS = {kind.__name__: kind for kind in (FunctionQuestion, ValueQuestion, SecretValue)}


@dataclass(frozen=True, kw_only=True)
class Edition:
    lab: str
    release: str  # its id
    exercises: dict[str, Autograded]
    hidden: dict[str, int]  # how many cases each exercise keeps back
    written: list[str]
    libraries: list[str]
    statement_seconds: float
    cells: list[str]  # the code cells as handed out
    files: list[str]  # the pictures and data beside the notebook
    prompts: dict[str, list[str]]  # for each question that varies, its text in each variant

    def encoded(self) -> bytes:
        return encode(self, _fields)

    @classmethod
    def of(cls, lab: str) -> "Edition":
        return cls.decoded((KIT / f"{lab}.json").read_bytes())

    @classmethod
    def decoded(cls, data: bytes) -> "Edition":
        fields = decode(data)
        exercises = {name: _question(e) for name, e in fields["exercises"].items()}
        return cls(**fields | {"exercises": exercises})


def _fields(record: Any) -> Any:
    if isinstance(record, Judge):
        return [record.module, record.function]
    if isinstance(record, Autograded):
        return vars(record) | {"kind": type(record).__name__}
    return vars(record)


def _question(fields: dict[str, Any]) -> Autograded:
    kind = KINDS[fields.pop("kind")]
    for key in fields.keys() & {"judge", "form"}:
        fields[key] = Judge(str(__package__), *fields[key])
    fields["cases"] = [Frozen(**case) for case in fields["cases"]]
    fields["mistakes"] = [Mistake(**mistake) for mistake in fields["mistakes"]]
    fields["laws"] = [
        Law(**law | {"judge": Judge(str(__package__), *law["judge"])}) for law in fields["laws"]
    ]
    return kind(**fields)
