"""What a notebook's set-up cell says of where the notebook came from, and whose it is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

SETUP = re.compile(r"""Grader\(\s*["']([\w-]+)["'](?:,\s*release=["'](\w+)["'])?""")
TYPED_ID = re.compile(r"""^student_id *= *(?:(["'])(.{0,200}?)\1|(\d{1,50})\b)""", re.MULTILINE)


@dataclass(frozen=True)
class Setup:
    lab: str
    release: str  # empty in a notebook of release format 1


def setups_in(code: str) -> list[Setup]:
    return [Setup(lab, release) for lab, release in SETUP.findall(code)]


def typed_id(cells: Iterable[tuple[int, str]]) -> str:
    """The last id that the code gives to `student_id` in so many words, or ""."""
    typed = [text or digits for _, source in cells for _, text, digits in TYPED_ID.findall(source)]
    return next(filter(None, reversed(typed)), "")
