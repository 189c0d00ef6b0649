"""Due dates, extensions, and how late a submission is."""

import math
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from dateutil.parser import parse

from ..errors import UserError, unknown
from ..settings import Late, Settings
from ..tables import number, read_table
from .attempts import zoned

WHO = ("student", "id", "username", "email", "name")
WHEN = ("due", "duedate", "newdue", "newduedate", "until", "deadline")
HOW_LONG = ("days", "extradays")
DAYS = re.compile(r"\s*days?$", re.IGNORECASE)


@dataclass
class Deadlines:
    policy: Late
    zone: ZoneInfo | None
    due: datetime | None
    extensions: dict[str, datetime | timedelta] = field(default_factory=dict)

    @classmethod
    def of(cls, settings: Settings) -> "Deadlines":
        try:
            zone = ZoneInfo(settings.timezone) if settings.timezone else None
        except (KeyError, ValueError, OSError):
            raise UserError(
                unknown("time zone", str(settings.timezone), available_timezones())
            ) from None
        try:
            return cls(settings.late, zone, moment(settings.due, zone) if settings.due else None)
        except ValueError as error:
            raise UserError(f"due: {error}") from None

    @property
    def local(self) -> tzinfo | None:
        """The zone of a time that states none."""
        return self.zone or (self.due.tzinfo if self.due else None)

    @property
    def charges(self) -> bool:
        """Whether lateness changes a grade here."""
        return bool(self.policy.percent_per_day) and not self.policy.by_lms

    @property
    def last(self) -> datetime | None:
        """When the last known deadline ends."""
        known = [due for due in (self.due, *map(self.due_for, self.extensions)) if due]
        return max(known) + timedelta(minutes=self.policy.grace_minutes) if known else None

    def due_for(self, student: str) -> datetime | None:
        due = self.extensions.get(student, self.due)
        if isinstance(due, timedelta):
            return self.due + due if self.due else None
        return due

    def read_extensions(self, path: Path, data: bytes, who: Callable[[str], str]) -> None:
        """`who` turns what was typed into a student, or raises ValueError."""
        table = read_table(
            path,
            data,
            lambda keys, _: bool({*WHO} & {*keys} and {*WHEN, *HOW_LONG} & {*keys}),
            "the columns student, and due or days",
        )
        student, due, days = (table.column(*names) for names in (WHO, WHEN, HOW_LONG))
        for row in table.rows:
            try:
                name, extension = who(row[student]), self._extension(row[due], row[days])
                if self.extensions.setdefault(name, extension) != extension:
                    raise ValueError(f"{row[student]} has two different extensions.")
            except ValueError as error:
                raise table.error(row, str(error)) from None

    def extend(self, student: str, until: datetime) -> None:
        """As the LMS says. Of two extensions, the later holds."""
        due, until = self.due_for(student), zoned(until, self.local)
        if due is None or until > due:
            self.extensions[student] = until.astimezone(self.local or UTC)

    def days_late(self, student: str, time: datetime) -> int | None:
        """Days begun since the student's deadline, if they have one."""
        if (due := self.due_for(student)) is None:
            return None
        over = (zoned(time, self.local) - zoned(due, None)).total_seconds()
        return math.ceil(over / 86400) if over > 60 * self.policy.grace_minutes else 0

    def _extension(self, due: str, days: str) -> datetime | timedelta:
        if bool(due) == bool(days):
            raise ValueError("give either a new due date or a number of days.")
        if due:
            until = moment(due, self.local)
            if self.due and until < self.due:
                raise ValueError(f"{due!r} is before the due date, so it is no extension.")
            return until
        return timedelta(days=day_count(days))


def is_day_count(text: str) -> bool:
    return number(DAYS.sub("", text)) is not None


def day_count(text: str) -> float:
    count = number(DAYS.sub("", text))
    if count is None or not 0 <= count <= 366:
        raise ValueError(f"{text!r} is not a number of days from 0 to 366.")
    return count


def moment(text: str, zone: tzinfo | None) -> datetime:
    """A date as people write it. Without a time it means the end of that day."""
    orders = [False] if re.match(r"\s*\d{4}\D", text) else [False, True]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")  # such as for a zone abbreviation that it would ignore
            # Two defaults, to notice a missing year, month or day.
            readings = {
                parse(text, default=datetime(year, month, month, 23, 59, 59), dayfirst=order)
                for year, month in ((2000, 1), (2004, 3))
                for order in orders
            }
            start = parse(text, default=datetime(2000, 1, 1))
    except (ValueError, OverflowError, Warning):
        raise ValueError(f"{text!r} is not a date. Write it as 2027-03-05 23:59.") from None
    if len(readings) > 1:
        raise ValueError(f"{text!r} could mean more than one day. Write it as 2027-03-05 23:59.")
    when = readings.pop()
    if start.hour == when.hour:  # "5 pm" is 17:00, and runs to the end of that minute
        when = when.replace(minute=start.minute)
    if when.tzinfo:
        return when
    if zone is None:
        raise ValueError(f'{text!r} needs a time zone. Set one, such as timezone = "Europe/Paris".')
    return when.replace(tzinfo=zone)
