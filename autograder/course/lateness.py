"""A TA's word on when an attempt came. It holds for that attempt, and for no later one."""

import math
from pathlib import Path

from msgspec.structs import replace

from ..tables import read_limited, read_table
from .attempts import Attempt
from .classroom import Classroom
from .deadlines import WHO, day_count, is_day_count, moment

WHEN = ("submitted", "submittedat", "time", "when")
HOW_LATE = ("days", "dayslate", "late")


def lateness(room: Classroom, who: str, text: str) -> Attempt:
    """The student's attempt, with this time or number of days late. Raises ValueError."""
    id_ = room.who(who)
    if (attempt := room.counting.get(id_)) is None:
        raise ValueError(f"{who} has handed nothing in.")
    if is_day_count(text):
        return replace(attempt, given_days=math.ceil(day_count(text)), given_time=None)
    if room.deadlines.due_for(id_) is None:
        raise ValueError("A time needs a due date to compare with. Set `due` in --config.")
    return replace(attempt, given_days=None, given_time=moment(text, room.deadlines.local))


def read_lateness(room: Classroom, path: Path) -> list[Attempt]:
    table = read_table(
        path,
        read_limited(path),
        lambda keys, _: bool({*WHO} & {*keys} and {*WHEN, *HOW_LATE} & {*keys}),
        "the columns student, and submitted or days",
    )
    student, time, days = (table.column(*names) for names in (WHO, WHEN, HOW_LATE))
    attempts: dict[int, Attempt] = {}
    for row in table.rows:
        try:
            if bool(row[time]) == bool(row[days]):
                raise ValueError("give either a time or a number of days.")
            attempt = lateness(room, row[student], row[time] or row[days])
            if attempts.setdefault(attempt.id, attempt) != attempt:
                raise ValueError(f"{row[student]} has two different rows.")
        except ValueError as error:
            raise table.error(row, str(error)) from None
    return list(attempts.values())
