"""What one answer earned, and the feedback on it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from textwrap import indent

UNANSWERED = "Not answered yet."


@dataclass(frozen=True, kw_only=True)
class PartMark:
    name: str
    points: float
    passed: bool
    feedback: str = ""
    laws: dict[str, bool] = field(default_factory=dict)  # whether each that was tried held


class Evidence(StrEnum):
    """Why a place is pointed at. The strongest come first."""

    EDIT = "edit"
    TWIN_EDITS = "twin edits"
    ERROR = "error"
    NOT_FINITE = "not finite"
    ONLY_FAILURES = "only failures"
    PARTIAL_EDIT = "partial edit"
    WRONG_ITEM = "wrong item"
    UNUSED = "unused"


# Each claims what was seen, and no more.
REMARKS = {
    Evidence.EDIT: "a small change here would pass",
    Evidence.TWIN_EDITS: "a small change here, and wherever you repeat this, would pass",
    Evidence.PARTIAL_EDIT: "a small change here would pass more of the cases, though not all",
    Evidence.ERROR: "the error is raised here",
    Evidence.NOT_FINITE: "this makes an infinity or a NaN, and only on cases that fail",
    Evidence.ONLY_FAILURES: "this runs on the cases that fail, and on none that pass",
    Evidence.WRONG_ITEM: "this goes only into the part of your result that fails",
    Evidence.UNUSED: "your code never uses this argument",
}


@dataclass(frozen=True, kw_only=True)
class Pointer:
    """A place in the student's code that is worth their attention. It never holds an edit."""

    cell: int  # 0 in a live notebook, whose cells have no numbers
    line: int
    text: str  # of the whole line
    start: int  # with `end`, the part of the text to underline
    end: int
    evidence: Evidence = Evidence.EDIT

    @property
    def remark(self) -> str:
        return REMARKS[self.evidence]

    def __str__(self) -> str:
        place = f"Cell {self.cell}, line {self.line}" if self.cell else f"Line {self.line}"
        margin = len(self.text) - len(self.text.lstrip())
        underline = ("^" * (self.end - self.start)).rjust(self.end - margin)
        return f"{place}: {self.remark}.\n  {self.text[margin:]}\n  {underline}"


@dataclass(frozen=True, kw_only=True)
class Mark:
    name: str
    parts: tuple[PartMark, ...]
    hints: dict[str, str] = field(default_factory=dict)  # by the name of each mistake that matched
    answered: bool = True
    notes: tuple[str, ...] = ()
    pointers: tuple[Pointer, ...] = ()  # likeliest first

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(pointer.text.strip() for pointer in self.pointers)

    @property
    def laws(self) -> dict[str, bool]:
        return {law: held for part in self.parts for law, held in part.laws.items()}

    @property
    def passed(self) -> bool:
        return all(part.passed for part in self.parts)

    @property
    def score(self) -> float:
        return round(sum(part.points for part in self.parts if part.passed), 6)

    @property
    def possible(self) -> float:
        return round(sum(part.points for part in self.parts), 6)

    def only(self, part: PartMark) -> "Mark":
        return replace(self, parts=(part,))

    def noting(self, *notes: str) -> "Mark":
        return replace(self, notes=(*self.notes, *notes))

    @property
    def feedback(self) -> str:
        hints = (f"Hint: {hint}" for hint in self.hints.values())
        return "\n".join([self.findings, *hints, *map(str, self.pointers)])

    @property
    def findings(self) -> str:
        """What failed and why. Parts that failed for one reason share it."""
        if not self.answered:
            return "\n".join([UNANSWERED, *self.notes])
        reasons: dict[str, list[str]] = {}
        for part in self.parts:
            if not part.passed:
                reasons.setdefault(part.feedback, []).append(f"“{part.name}”")
        blocks = [
            f"Failed {', '.join(names)}:\n{indent(reason, '  ')}" if self.parts[1:] else reason
            for reason, names in reasons.items()
        ]
        return "\n".join([*blocks, *self.notes])
