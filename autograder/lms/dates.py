"""A date and time as an LMS writes it, in any language."""

import re
from datetime import datetime, timedelta
from functools import lru_cache

YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
CLOCK = re.compile(r"(?<![\d.:/-])([01]?\d|2[0-3])[:.h]([0-5]\d)(?::([0-5]\d))?(?![.:/-]?\d)")
DAY_OR_MONTH_FIRST = re.compile(r"(?<![\d./-])\d\d?[./-] ?\d\d?[./-] ?\d\d")  # such as 05/10/2026
ENGLISH = [
    f"{day} {hour}"
    for day in ("%A %d %B %Y", "%A %B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%Y-%m-%d")
    for hour in ("%I:%M %p", "%H:%M")
]
MOST_CHARACTERS = 100


def is_like_a_time(text: str) -> bool:
    return len(text) <= MOST_CHARACTERS and bool(YEAR.search(text) and CLOCK.search(text))


def time_in(text: str) -> datetime | None:
    """None if it cannot be read, or could mean two days."""
    if not is_like_a_time(text) or DAY_OR_MONTH_FIRST.search(text):
        return None
    *_, clock = CLOCK.finditer(text)
    hour, minute, second = (int(part or 0) for part in clock.groups())
    # Parsing is slow, so all the times of one morning or afternoon are read as one.
    start = max(first for first in (0, 1, 12, 13) if first <= hour)
    found = _parsed(f"{text[: clock.start()]}{start}:00 {text[clock.end() :]}")
    # Another calendar's year, or a word that was taken for a zone, would give a wrong day.
    if found is None or not 2000 <= found.year < 2200 or found.tzinfo:
        return None
    return found + timedelta(hours=hour - start, minutes=minute, seconds=second)


def time_as(text: str, layout: str) -> datetime | None:
    """None if it does not have this layout, which is strptime's."""
    try:
        return datetime.strptime(text, layout)
    except ValueError:
        return None


@lru_cache(1024)
def _parsed(text: str) -> datetime | None:
    plain = " ".join(text.replace(",", " ").split())
    for layout in ENGLISH:
        if time := time_as(plain, layout):
            return time
    from dateparser.date import DateDataParser  # late, since it takes half a second

    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    found: datetime | None = DateDataParser(settings=settings).get_date_data(text).date_obj
    return found
