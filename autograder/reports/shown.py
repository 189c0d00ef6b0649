"""What students are told, beyond their own grade, and what has to wait."""

from dataclasses import dataclass, replace
from datetime import datetime

from ..course.classroom import Classroom
from ..kit.marks import Mark
from ..model.result import MarkedAnswer


@dataclass(frozen=True)
class Shown:
    dropped: tuple[str, ...]
    scaled_to: float | None  # the gradebook's maximum, if it is not the release's
    withheld_until: datetime | None  # the last known deadline, while it is open

    @classmethod
    def of(cls, room: Classroom, now: datetime) -> "Shown":
        column, last = room.rules.column, room.deadlines.last
        return cls(
            dropped=tuple(room.dropped),
            scaled_to=column.maximum if column and column.maximum != column.possible else None,
            withheld_until=last if last and now < last else None,
        )

    def mark(self, answer: MarkedAnswer) -> Mark:
        """While anyone may still hand in, nothing that came of a hidden case or a secret answer."""
        if self.withheld_until is None or answer.mark.passed:
            return answer.mark
        if not answer.public.passed:
            return answer.public
        later = "It passes the public checks. The rest of this feedback follows the last deadline."
        failed = next(part for part in answer.mark.parts if not part.passed)
        return Mark(name=answer.mark.name, parts=(replace(failed, feedback=later),))
