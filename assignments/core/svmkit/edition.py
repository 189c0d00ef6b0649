"""What a student's kit knows of its release: the public cases and the rules."""

from dataclasses import dataclass, field, replace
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
from .variants import in_turn, variant_of

KIT = Path(__file__).resolve().parent
# Set while a release runs its model solution. No picture may then wait, and no law draws afresh.
SOLVED = "SVMLAB_SOLVED"
KINDS = {kind.__name__: kind for kind in (FunctionQuestion, ValueQuestion, SecretValue)}


@dataclass(frozen=True, kw_only=True)
class Edition:
    lab: str
    release: str  # its id
    exercises: dict[str, Autograded]
    hidden: dict[str, int]  # by label, how many cases each exercise keeps back
    written: list[str]
    libraries: list[str]
    statement_seconds: float
    cells: list[str]  # the code cells as handed out
    files: list[str]  # the pictures and data beside the notebook
    variants: int = 1
    # What the variants take in turn: each text that varies, and each exercise of a family.
    prompts: dict[str, list[str]]
    versions: dict[str, list[Autograded]] = field(default_factory=dict)

    @property
    def needs_an_id(self) -> bool:
        return bool(self.prompts or self.versions)

    def varies(self, name: str) -> bool:
        return name in self.prompts or name in self.versions

    def prompt(self, name: str, student_id: str) -> str:
        return in_turn(self.prompts[name], variant_of(student_id, self.release, self.variants))

    def for_student(self, student_id: str) -> "Edition":
        variant = variant_of(student_id, self.release, self.variants)
        own = {name: in_turn(versions, variant) for name, versions in self.versions.items()}
        return replace(self, exercises=self.exercises | own)

    def encoded(self) -> bytes:
        return encode(self, _fields)

    @classmethod
    def of(cls, lab: str) -> "Edition":
        return cls.decoded((KIT / f"{lab}.json").read_bytes())

    @classmethod
    def decoded(cls, data: bytes) -> "Edition":
        fields = decode(data)
        exercises = {name: _question(e) for name, e in fields["exercises"].items()}
        versions = {name: list(map(_question, own)) for name, own in fields["versions"].items()}
        return cls(**fields | {"exercises": exercises, "versions": versions})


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
