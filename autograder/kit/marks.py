"""What one answer earned, and the feedback on it."""

from dataclasses import dataclass, field, replace
from textwrap import indent

UNANSWERED = "Not answered yet."


@dataclass(frozen=True, kw_only=True)
class PartMark:
    name: str
    points: float
    passed: bool
    feedback: str = ""


@dataclass(frozen=True, kw_only=True)
class Mark:
    name: str
    parts: tuple[PartMark, ...]
    hints: dict[str, str] = field(default_factory=dict)  # by the name of each mistake that matched
    answered: bool = True
    notes: tuple[str, ...] = ()
    lines: tuple[
        str, ...
    ] = ()  # of the student's code that the feedback points at, likeliest first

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
        return "\n".join([self.findings, *(f"Hint: {hint}" for hint in self.hints.values())])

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
