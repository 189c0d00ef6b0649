"""Add, reword, reprice or remove a rubric item, for everyone who has it."""

from msgspec import Struct
from msgspec.structs import replace

from ..course.record import Record
from ..course.rubrics import Item, rubric_of, save_rubric
from ..errors import UserError
from ..model.release import Written
from .marks import reprice

MOST_ITEMS = 100
LONGEST_ITEM = 2000


class Edit(Struct, frozen=True, kw_only=True):
    """None stands for an item that is not in the rubric."""

    id: str
    position: int = MOST_ITEMS
    was: Item | None
    item: Item | None


class Overtaken(UserError):
    """Someone else changed the item first."""


def edit_rubric(record: Record, question: Written, edit: Edit) -> None:
    """A removed item's id stays in its marks, so putting the item back restores their points."""
    with record.transaction():
        rubric = rubric_of(record, question)
        items = list(rubric.items)
        present = next((item for item in items if item.id == edit.id), None)
        if present == edit.item:
            return
        if present != edit.was:
            raise Overtaken(
                f"An item of {question.name} was changed by someone else, and stays "
                f"{described(present)}. This change would have made it {described(edit.item)}."
            )
        position = items.index(present) if present else edit.position
        if present:
            items.remove(present)
        if edit.item:
            items.insert(position, _checked(replace(edit.item, id=edit.id), len(items)))
        rubric = replace(rubric, items=tuple(items))
        save_rubric(record, question.name, rubric)
        reprice(record, question.name, rubric, edit.id)


def _checked(item: Item, others: int) -> Item:
    if others >= MOST_ITEMS:
        raise UserError(f"A rubric has at most {MOST_ITEMS} items.")
    if not 0 < len(item.text.strip()) <= LONGEST_ITEM or abs(item.points) > 1000:
        raise UserError(f"An item needs up to {LONGEST_ITEM} characters, and at most 1000 points.")
    return item


def described(item: Item | None) -> str:
    return f"“{item.text}” ({item.points:+g})" if item else "removed"
