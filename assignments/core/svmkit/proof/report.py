"""What the checker finds."""

from dataclasses import dataclass

Steps = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Line:
    step: tuple[str, ...]
    problem: str = ""  # empty if the step is validly derived
    kind: str = ""


@dataclass(frozen=True)
class Report:
    lines: tuple[Line, ...]
    problem: str = ""  # the first one; empty if every step holds and the last is the goal
    kind: str = ""
    # Milestones. Some valid step's dependence on x·z is...
    exponential: bool = False  # an exponential
    coupling: bool = False  # the same as the goal's
