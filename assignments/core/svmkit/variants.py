"""Which variant of a release a student gets. It follows from the id that they type."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar
from unicodedata import normalize

Version = TypeVar("Version")
ID = "student_id"  # the variable in the notebook's first cell
ASK_FOR_ID = "Type your student id in the first cell, and run that cell."
# In the notebook's text, where a question's own numbers or options would otherwise stand.
SHOWN_BELOW = "*Your own version appears when you run the cell below.*"


def tidy_id(typed: object) -> str:
    """Letter case, spaces around it and leading zeros make no difference."""
    text = normalize("NFC", str(typed)).strip().casefold() if isinstance(typed, str | int) else ""
    return (text.lstrip("0") or "0") if text.isdigit() else text


def variant_of(student_id: str, release_id: str, count: int) -> int:
    drawn = sha256(f"{release_id} {tidy_id(student_id)}".encode(errors="replace"))
    return int.from_bytes(drawn.digest(), "big") % count


def in_turn(versions: Sequence[Version], variant: int) -> Version:
    """There may be fewer versions than variants."""
    return versions[variant % len(versions)]
