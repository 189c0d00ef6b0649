"""A written question's rubric: the release's, until marking starts, and then the record's."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from ..model.release import Written
from ..model.result import digest
from .record import Record


class Item(Struct, frozen=True):
    id: str
    text: str
    points: float  # below 0 for a deduction


class Rubric(Struct, frozen=True):
    out_of: float
    items: tuple[Item, ...] = ()

    def applied(self, ids: Collection[str]) -> list[Item]:
        return [item for item in self.items if item.id in ids]

    def price(self, ids: Collection[str], adjustment: float) -> float:
        points = sum(item.points for item in self.applied(ids)) + adjustment
        return round(min(max(points, 0.0), self.out_of), 4)

    def scaled(self, out_of: float) -> "Rubric":
        if out_of == self.out_of or not self.out_of:
            return replace(self, out_of=out_of)
        factor = out_of / self.out_of
        items = (replace(item, points=round(item.points * factor, 6)) for item in self.items)
        return Rubric(out_of, tuple(items))


def rubric_of(record: Record, question: Written) -> Rubric:
    if kept := record.marking(f"rubric/{question.name}", Rubric):
        return kept.scaled(question.points)
    items = (Item(digest(item.text)[:8], item.text, item.points) for item in question.rubric)
    return Rubric(question.points, tuple(items))


def save_rubric(record: Record, question: str, rubric: Rubric) -> None:
    record.save_marking(f"rubric/{question}", rubric)
